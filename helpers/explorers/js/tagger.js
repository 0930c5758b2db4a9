// A one-way and a two-way tagger label the reader's sentence.
import { h } from "./lib/dom.js";
import { readOut, softmax, sweep, unpack } from "./lib/network.js";
import { explorer } from "./lib/shell.js";
import { fixed, readouts } from "./lib/text.js";
import { UNKNOWN, clues, passage, piece, splitWords, tint, unknownCount, vocabulary } from "./lib/tokens.js";

const wordsOf = ({ sentence, lower }) => splitWords(lower ? sentence.toLowerCase() : sentence);

function tag(packed, tokens) {
  const network = unpack(packed), [forwards, backwards] = network.cells;
  const xs = tokens.map((three) => Array.from(network.embed[0], (_, k) =>
    three.reduce((sum, token) => sum + network.embed[token][k], 0)));
  const behind = backwards && sweep(backwards, xs.toReversed()).toReversed();
  return sweep(forwards, xs).map((step, t) =>
    softmax(readOut(network, [...step.hidden, ...(behind?.[t].hidden ?? [])])));
}

function compute(values, data) {
  const tokens = wordsOf(values).map((word) => clues(word).map(vocabulary(data).number));
  return { tokens, one: tag(data.one, tokens), two: tag(data.two, tokens) };
}

function view({ tokens, one, two }, values, { data }) {
  const best = (chances) => chances.indexOf(Math.max(...chances));
  const differ = one.map((chances, t) => best(chances) !== best(two[t]));
  const answer = (arrow, chances, colour) => {
    const k = best(chances), tag = data.labels[k];
    return h("span", { style: tint(colour, chances[k]), title: `${tag}, probability ${fixed(chances[k])}` },
      `${arrow} ${data.meanings[tag] ?? tag}`);
  };
  return [
    passage("cards", "Each word with its two tags", wordsOf(values).map((word, t) =>
      h("div", { class: differ[t] ? "card disputed" : "card" },
        h("b", {}, piece(word, { unknown: tokens[t][0] === UNKNOWN })),
        answer("→", one[t], "hidden"), answer("↔", two[t], "cell")))),
    readouts([
      { label: "disputed (framed)", value: `${differ.filter(Boolean).length}` },
      unknownCount(tokens.map(([word]) => word)),
    ]),
  ];
}

export const render = explorer(compute, view);
