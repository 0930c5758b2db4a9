// A character model continues the reader's prompt, a few letters at a time.
import { panels } from "../js/drawing/chart.js";
import { h } from "../js/engine/dom.js";
import { tr } from "../js/engine/language.js";
import { key, ramp } from "../js/drawing/key.js";
import { advance, readOut, softmax, sweep, unpack } from "../js/nets/network.js";
import { picker, visible } from "../js/drawing/picker.js";
import { explorer } from "../js/engine/shell.js";
import { fixed, paint, readouts } from "../js/drawing/text.js";
import { NONE_KNOWN, UNKNOWN, allUnknown, passage, piece, tint, unknownCount, vocabulary } from "../js/drawing/tokens.js";
import { asInAusten, curlQuotes } from "../js/nets/words.js";

const LENGTH = 200, SLICE = 20, SHOWN = 6;

function chances(network, step, temperature) {
  const scores = readOut(network, step.h).fill(-Infinity, 0, UNKNOWN + 1);
  return softmax(scores, temperature);
}

const asTrained = (prompt, { austen }) => (austen ? curlQuotes(asInAusten(prompt)) : prompt);

// The prompt is read as the start of a new line.
function readPrompt(prompt, data) {
  const network = unpack(data), tokens = [..."\n", ...asTrained(prompt, data)].map(vocabulary(data).number);
  const step = sweep(network.cells[0], tokens.map((token) => network.embed[token])).at(-1);
  return { network, tokens: tokens.slice(1), step };
}

export function compute({ prompt, temperature }, data) {
  const { network, tokens, step } = readPrompt(prompt, data);
  return { tokens, next: chances(network, step, temperature) };
}

// What has been written so far. The rest follows between frames.
function written(values, { data, local: job, redraw }) {
  const settings = JSON.stringify(values);
  if (job.settings === settings) return job.letters;
  clearTimeout(job.timer);
  let { network, step } = readPrompt(values.prompt, data), seed = 48271 * values.draw;
  function write() {
    for (let k = 0; k < SLICE; k++) {
      const p = chances(network, step, values.temperature);
      let roll = (seed = (seed * 48271) % 2147483647) / 2147483647;
      const token = p.findIndex((chance) => (roll -= chance) < 0);
      job.letters.push({ token, chance: p[token] });
      step = advance(network.cells[0], network.embed[token], step);
    }
    if (job.letters.length < LENGTH) job.timer = setTimeout(write);
    redraw();
  }
  return Object.assign(job, { settings, letters: [], timer: setTimeout(write, 40) }).letters;
}

function view({ tokens, next }, values, context) {
  const { list } = vocabulary(context.data), letters = written(values, context);
  const prompt = [...asTrained(values.prompt, context.data)];
  const chosen = picker(context, letters.length, 0, ".written .piece"), letter = letters[chosen.at];
  const likeliest = next.map((p, token) => ({ p, token })).filter(({ p }) => p > 0)
    .sort((a, b) => b.p - a.p).slice(0, SHOWN);
  const bits = next.reduce((sum, p) => sum - (p && p * Math.log2(p)), 0);
  const text = () => [
    passage("tall", tr("The prompt and its continuation"), [
      h("p", { role: "status" }, allUnknown(prompt, tokens) && NONE_KNOWN),
      h("b", {}, prompt.map((letter, k) => piece(letter, { unknown: tokens[k] === UNKNOWN }))),
      h("span.written", {}, letters.map(({ token, chance }, k) =>
        piece(list[token], { picked: k === chosen.at, style: tint("candidate", 1 - chance) }))),
    ], { ...chosen.passage, "aria-busy": letters.length < LENGTH && "true" }),
    key(ramp("candidate", 0.62, tr("chance 1"), "0"), tr("Press a letter to read it")),
    h("p.picked-value", { role: "status" },
      letter ? tr("“{0}” had a chance of {1}", visible(list[letter.token]), fixed(letter.chance, 3)) : "–"),
  ];
  const odds = () => [
    h("p.name", {}, tr("The first character after the prompt")),
    h("div.odds", {}, likeliest.map(({ p, token }) =>
      h("div", {}, h("b", {}, visible(list[token])),
        h("i", { style: `width:${(100 * p).toFixed(1)}%;background:${paint("cell")}` }),
        h("span", {}, fixed(p))))),
    readouts([{ label: tr("uncertainty, in bits"), value: fixed(bits) }, unknownCount(tokens)]),
  ];
  return panels(context.width, text, odds);
}

export const render = explorer(compute, view);
