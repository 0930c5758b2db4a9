// @ts-check
// The reader's Chinese sentence, its English, and where each word looked.
import { alignment, complaints, steady } from "../js/drawing/alignment.js";
import { tr } from "../js/engine/language.js";
import { explorer } from "../js/engine/shell.js";
import { decoderOf, greedy, numbered } from "../js/nets/seq2seq.js";

/** @typedef {import("../js/nets/seq2seq.js").Packed & { glosses: Record<string, string> }} Packed */
/** @typedef {{ sentence: string }} Values */

const MOST = 20;

/** @param {Values} values */
const characters = ({ sentence }) => [...sentence.normalize("NFKC").replace(/\s/g, "")];

/** A sentence is translated only if the network knows over half of its letters, as Chinese.
 * @param {Values} values @param {Packed} data */
export function compute(values, data) {
  const network = decoderOf(data),
    read = characters(values).slice(0, MOST),
    source = numbered(network, read);
  const letters = read.filter((character) => /\p{L}/u.test(character));
  const known = read.filter((character, j) => source[j] > 1 && /\p{Script=Han}/u.test(character));
  return { source, ...greedy(network, 2 * known.length > letters.length ? source : [], MOST) };
}

/** From the left, the longest run of characters that has a gloss.
 * @param {string[]} read @param {Packed} data */
function glossed(read, { glosses }) {
  const found = [];
  for (let from = 0; from < read.length; from++) {
    const ends = [3, 2, 1].map((length) => Math.min(read.length, from + length));
    const to = ends.find((end) => Object.hasOwn(glosses, read.slice(from, end).join("")));
    if (to === undefined) continue;
    found.push({ word: glosses[read.slice(from, to).join("")], from, to });
    from = to - 1;
  }
  return found;
}

/** @param {ReturnType<typeof compute>} numbers @param {Values} values
 * @param {{ data: Packed, width: number, narrow: boolean }} room */
function view({ source, tokens, weights }, values, { data, width, narrow }) {
  const network = decoderOf(data), typed = characters(values);
  const writes = tokens.map((n) => (n === 1 ? "[?]" : network.writes[n]));
  const english = writes.filter((_, t) => tokens[t] !== network.stop).join(" ");
  const cut = tokens.length > 0 && tokens.at(-1) !== network.stop;
  return [
    steady(
      narrow ? 2 : 1.2,
      `font-size:${narrow ? 19 : 24}px;font-weight:600`,
      english.replace(/ (?=[,.?!:%])/g, "") || tr("Type a sentence in simplified Chinese."),
      cut && ` ${tr("(cut off at {0} words)", MOST)}`,
    ),
    complaints(typed, source, MOST, `${tr("It reads simplified Chinese, and does not know:")} `),
    alignment({
      width,
      height: narrow ? 330 : 400,
      left: narrow ? 84 : 120,
      reads: typed.slice(0, MOST),
      glosses: glossed(typed.slice(0, MOST), data),
      writes,
      weights,
    }),
  ];
}

export const render = explorer(compute, view);
