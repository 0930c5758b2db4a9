// @ts-check
// Two taggers, one with a CRF and one without, find the names in the reader's sentence.
import { key, swatch } from "../js/drawing/key.js";
import { lettering, paint } from "../js/drawing/text.js";
import { passage, tint, UNKNOWN, vocabulary } from "../js/drawing/tokens.js";
import { h } from "../js/engine/dom.js";
import { tr } from "../js/engine/language.js";
import { explorer } from "../js/engine/shell.js";
import { add, range } from "../js/nets/maths.js";
import { once } from "../js/nets/network.js";
import { hiddenStates, partsOf } from "../js/nets/weights.js";
import { splitSentence } from "../js/nets/words.js";

/**
 * @typedef {import("../js/nets/weights.js").Weights} Weights
 * @typedef {{ tokens: string, separator: string }} Known
 * @typedef {{ crf: Weights, plain: Weights, words: Known, letters: Known }} Data
 * @typedef {{ sentence: string, lower: boolean }} Values
 */

const SPELLED = 10; // characters, from each end of a word
const TAGS = ["O", "B-PER", "I-PER", "B-LOC", "I-LOC", "B-ORG", "I-ORG"];
/** @type {Record<string, { name: string, colour: string }>} */
const KINDS = {
  PER: { name: tr("person"), colour: "hidden" },
  LOC: { name: tr("place"), colour: "input" },
  ORG: { name: tr("organisation"), colour: "cell" },
};

/** @param {string} before @param {string} tag */
const stray = (before, tag) => tag[0] === "I" && before.slice(2) !== tag.slice(2);
const argmax = (/** @type {number[]} */ row) => row.indexOf(Math.max(...row));

/** @param {Values} values */
const wordsOf = ({ sentence, lower }) =>
  splitSentence(sentence).map((word) => (lower ? word.toLowerCase() : word));

const taggerOf = once((/** @type {Weights} */ weights) => {
  const { rows, cell, linear } = partsOf(weights);
  return {
    words: rows("embed.weight"),
    letters: rows("speller.embed.weight"),
    forwards: cell("speller.forwards"),
    backwards: cell("speller.backwards"),
    layer: [cell("layer"), cell("layer", "_reverse")],
    head: linear("head"),
    described: new Map(),
    A: rows("transitions").map((row, j) =>
      TAGS.map((tag, k) => (stray(TAGS[j], tag) ? -Infinity : row[k]))
    ),
  };
});

/** @param {Weights} weights @param {string[]} words @param {Data} data @returns {number[][]} */
function scores(weights, words, data) {
  const tagger = taggerOf(weights);
  /** @param {import("../js/nets/cells.js").Weights} cell @param {string[]} letters */
  function read(cell, letters) {
    const last = [...Array(SPELLED).fill(" "), ...letters].slice(-SPELLED);
    const embedded = last.map((letter) => tagger.letters[vocabulary(data.letters).number(letter)]);
    return hiddenStates([cell], embedded)[SPELLED - 1];
  }
  const describe = (/** @type {string} */ word) => [
    ...tagger.words[vocabulary(data.words).number(word.toLowerCase())],
    ...read(tagger.forwards, [...word]),
    ...read(tagger.backwards, [...word].reverse()),
    +/^\p{Uppercase}/u.test(word),
    +(/\p{Uppercase}/u.test(word) && !/[\p{Lowercase}\p{Lt}]/u.test(word)),
  ];
  const { described } = tagger; // a keystroke changes one word, and the others are kept
  if (described.size > 500) described.clear();
  const xs = words.map((word) =>
    described.get(word) ?? described.set(word, describe(word)).get(word)
  );
  return hiddenStates(tagger.layer, xs).map(tagger.head);
}

/** @param {number[][]} s @param {number[][]} A */
function viterbi(s, A) {
  if (!s.length) return [];
  let best = add(A[0], s[0]);
  const cameFrom = s.slice(1).map((own) => {
    const arriving = range(TAGS.length).map((k) => A.map((row, j) => best[j] + row[k]));
    best = arriving.map((ways, k) => Math.max(...ways) + own[k]);
    return arriving.map(argmax);
  });
  return cameFrom.reduceRight((path, before) => [before[path[0]], ...path], [argmax(best)]);
}

/** @param {Values} values @param {Data} data */
export function compute(values, data) {
  const words = wordsOf(values), s = scores(data.crf, words, data);
  return {
    s,
    joint: viterbi(s, taggerOf(data.crf).A),
    alone: scores(data.plain, words, data).map(argmax),
  };
}

/** The sentence, with each entity marked. @param {string[]} words @param {string[]} tags */
function marked(words, tags) {
  const starts = range(words.length).filter((t) => tags[t][0] !== "I");
  return starts.map((t, n) => {
    const text = words.slice(t, starts[n + 1]).join(" "), kind = KINDS[tags[t].slice(2)];
    const space = t && !/^([.,;:!?%)]|n't|'\w+)$/.test(text) ? " " : "";
    if (!kind) return space + text;
    const style = `${tint(kind.colour, 0.3)};border-color:${paint(kind.colour)}`;
    const name = h("small", { style: `color:${lettering(kind.colour)}` }, kind.name);
    return [space, h("span.name-tag", { style }, text, name)];
  });
}

/** @param {ReturnType<typeof compute>} found @param {Values} values
 * @param {{ data: Data, narrow: boolean }} context */
function view({ joint, alone }, values, { data, narrow }) {
  const words = wordsOf(values), [ours, theirs] = [joint, alone].map((y) => y.map((k) => TAGS[k]));
  /** @param {string} tag @param {boolean} wrong */
  function chip(tag, wrong) {
    const kind = KINDS[tag.slice(2)];
    return h("span", { style: kind && tint(kind.colour, 0.55) }, wrong ? `${tag} ✗` : tag);
  }
  const cards = words.map((word, t) => {
    const unknown = vocabulary(data.words).number(word.toLowerCase()) === UNKNOWN;
    return h(
      ours[t] === theirs[t] ? "div.card" : "div.card.disputed",
      {},
      h("b", {}, h(unknown ? "span.piece.unknown" : "span.piece", {}, word)),
      chip(ours[t], false),
      chip(theirs[t], stray(theirs[t - 1] ?? "O", theirs[t])),
    );
  });
  const large = narrow ? 18 : words.length > 20 ? 20 : 25;
  return [
    passage("named", tr("The sentence, with the names that the CRF found"), [
      words.length ? marked(words, ours) : tr("Type a sentence."),
    ], { style: `height:${narrow ? 122 : 140}px;font-size:${large}px;line-height:1.7` }),
    key(
      Object.entries(KINDS).map(([id, { name, colour }]) => swatch(colour, 0.4, `${id} ${name}`)),
    ),
    passage("cards", tr("Each word with its two tags"), [h("div", {}, cards)], {
      style: `height:${narrow ? 226 : 222}px;font-size:${narrow ? 16.5 : 18}px`,
    }),
    key(
      tr("Upper tag: with the CRF. Lower: without."),
      tr("Dotted: unknown word. ✗: a stray I- tag."),
    ),
  ];
}

export const render = explorer(compute, view);
