// A one-way and a two-way tagger label the reader's sentence.
import { h } from "../js/engine/dom.js";
import { tr } from "../js/engine/language.js";
import { key, ramp } from "../js/drawing/key.js";
import { readOut, softmax, sweep, unpack } from "../js/nets/network.js";
import { explorer } from "../js/engine/shell.js";
import { fixed, readouts } from "../js/drawing/text.js";
import { UNKNOWN, clues, passage, piece, tint, unknownCount, vocabulary } from "../js/drawing/tokens.js";
import { isWord, splitSentence } from "../js/nets/words.js";

// Split first: only its capital tells that the stop of "Mr." belongs to it.
const wordsOf = ({ sentence, lower }) => splitSentence(sentence).map((word) => (lower ? word.toLowerCase() : word));

function tag(packed, tokens) {
  const network = unpack(packed), [forwards, backwards] = network.cells;
  const xs = tokens.map((three) => Array.from(network.embed[0], (_, k) =>
    three.reduce((sum, token) => sum + network.embed[token][k], 0)));
  const behind = backwards && sweep(backwards, xs.toReversed()).toReversed();
  return sweep(forwards, xs).map((step, t) =>
    softmax(readOut(network, [...step.h, ...(behind?.[t].h ?? [])])));
}

export function compute(values, data) {
  const tokens = wordsOf(values).map((word) => clues(word).map(vocabulary(data).number));
  return { tokens, one: tag(data.one, tokens), two: tag(data.two, tokens) };
}

function view({ tokens, one, two }, values, { data, narrow }) {
  const words = wordsOf(values), unknown = tokens.map(([word]) => word === UNKNOWN);
  const lost = words.length > 0 && words.every((word, t) => unknown[t] || !isWord(word));
  const best = (chances) => chances.indexOf(Math.max(...chances));
  const differ = one.map((chances, t) => best(chances) !== best(two[t]));
  const answer = (arrow, chances, colour) => {
    const k = best(chances), tag = data.labels[k];
    return h("span", { style: tint(colour, chances[k]) },
      `${arrow} ${data.meanings[tag] ?? tag} ${fixed(100 * chances[k], 0)}%`);
  };
  const cards = words.map((word, t) =>
    h("div", { class: differ[t] ? "card disputed" : "card" },
      h("b", {}, piece(word, { unknown: unknown[t] })),
      answer("→", one[t], "hidden"), answer("↔", two[t], "cell")));
  return [
    key(ramp("hidden", 0.62, tr("→ one-way: 0"), "100%"), ramp("cell", 0.62, "↔ BiLSTM: 0", "100%")),
    passage("cards", tr("Each word with its two tags"), [
      h("p", { role: "status" }, lost && tr("There is no word that the networks know. They have only endings and shapes to go by.")),
      h("div", {}, cards),
    ], { style: `height:${narrow ? 392 : 330}px;font-size:${narrow ? 16.5 : words.length > 15 ? 17 : 21}px` }),
    readouts([
      { label: tr("disputed (framed)"), value: `${differ.filter(Boolean).length}` },
      unknownCount(tokens.map(([word]) => word)),
    ]),
  ];
}

export const render = explorer(compute, view);
