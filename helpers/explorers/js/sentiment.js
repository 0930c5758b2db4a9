// A sentiment model's verdict after each word, and how far a gate opened.
import { h } from "./lib/dom.js";
import { readOut, softmax, sweep, unpack } from "./lib/network.js";
import { explorer } from "./lib/shell.js";
import { fixed, readouts } from "./lib/text.js";
import { UNKNOWN, passage, piece, splitWords, tint, unknownCount, vocabulary } from "./lib/tokens.js";

function compute({ phrase, gate }, data) {
  const network = unpack(data), tokens = splitWords(phrase.toLowerCase()).map(vocabulary(data).number);
  const steps = sweep(network.cells[0], tokens.map((token) => network.embed[token]));
  return {
    tokens,
    pro: steps.map(({ hidden }) => softmax(readOut(network, hidden))[data.labels.indexOf("pro")]),
    gates: steps.map((step) => step[gate].reduce((sum, value) => sum + value) / step[gate].length),
  };
}

function view({ tokens, pro, gates }, { phrase, gate }) {
  const last = pro.at(-1);
  const side = (p) => (p < 0.5 ? `con ${fixed(100 - 100 * p, 0)}%` : `pro ${fixed(100 * p, 0)}%`);
  return [
    passage("cards", "The verdict and the gate at each word", splitWords(phrase.toLowerCase()).map((word, k) =>
      h("div.card", {},
        h("b", {}, piece(word, { unknown: tokens[k] === UNKNOWN })),
        h("span", { style: tint("cell", 2 * pro[k] - 1) }, side(pro[k])),
        h("span", { style: tint(gate, gates[k]) }, `${gate[0]} = ${fixed(gates[k])}`)))),
    readouts([{ label: "verdict", value: tokens.length ? side(last) : "–", colour: "cell" }, unknownCount(tokens)]),
  ];
}

export const render = explorer(compute, view);
