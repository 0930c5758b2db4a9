// A sentiment model's verdict after each word, and how far a gate opened.
import { h } from "../js/engine/dom.js";
import { tr } from "../js/engine/language.js";
import { key, ramp } from "../js/drawing/key.js";
import { LETTER } from "../js/nets/cells.js";
import { readOut, softmax, sweep, unpack } from "../js/nets/network.js";
import { explorer } from "../js/engine/shell.js";
import { fixed, paint, readouts } from "../js/drawing/text.js";
import { UNKNOWN, passage, piece, tint, unknownCount, vocabulary } from "../js/drawing/tokens.js";
import { isWord, splitPhrase } from "../js/nets/words.js";

export function compute({ phrase, gate }, data) {
  const network = unpack(data), words = splitPhrase(phrase), tokens = words.map(vocabulary(data).number);
  const steps = sweep(network.cells[0], tokens.map((token) => network.embed[token]));
  // Until a known word has been read, the odds say nothing about the phrase.
  const first = words.findIndex((word, k) => isWord(word) && tokens[k] !== UNKNOWN);
  return {
    tokens,
    judged: tokens.map((_, k) => first >= 0 && k >= first),
    pro: steps.map(({ h: hidden }) => softmax(readOut(network, hidden))[data.labels.indexOf("pro")]),
    gates: steps.map((step) => step[LETTER[gate]].reduce((sum, value) => sum + value) / step[LETTER[gate]].length),
  };
}

function view({ tokens, judged, pro, gates }, { phrase, gate }, { narrow }) {
  const side = (p) => (p < 0.5 ? tr("con {0}%", fixed(100 - 100 * p, 0)) : tr("pro {0}%", fixed(100 * p, 0)));
  const verdict = (k) => (judged[k] ? side(pro[k]) : "–");
  const lost = phrase.trim() !== "" && !judged.at(-1);
  // The bars take whatever height the words leave.
  const size = narrow ? 16 : tokens.length <= 6 ? 26 : 18;
  const bar = (p) => h("div", {
    style: `background:${paint(p < 0.5 ? "hidden" : "cell")};bottom:${100 * Math.min(p, 0.5)}%;top:${100 - 100 * Math.max(p, 0.5)}%`,
  });
  const cards = splitPhrase(phrase).map((word, k) =>
    h("div.card", {},
      h("b", {}, piece(word, { unknown: tokens[k] === UNKNOWN })),
      h("div.lean", {}, judged[k] && bar(pro[k])),
      h("span", { style: judged[k] && tint(pro[k] < 0.5 ? "hidden" : "cell", Math.abs(2 * pro[k] - 1)) }, verdict(k)),
      h("span", { style: tint(gate, gates[k]) }, `${gate[0]} = ${fixed(gates[k])}`)));
  return [
    key(ramp("hidden", 0.62, tr("con 50"), "100%"), ramp("cell", 0.62, tr("pro 50"), "100%"), ramp(gate, 0.62, `${gate[0]} 0`, "1")),
    passage("cards bars", tr("The verdict and the gate at each word"), [
      h("p", { role: "status" }, lost && tr("There is no word that the network knows.")),
      h("div", {}, cards),
    ], { style: `height:${narrow ? 310 : 350}px;font-size:${size}px` }),
    readouts([{ label: tr("verdict"), value: verdict(tokens.length - 1), colour: pro.at(-1) < 0.5 ? "hidden" : "cell" }, unknownCount(tokens)]),
  ];
}

export const render = explorer(compute, view);
