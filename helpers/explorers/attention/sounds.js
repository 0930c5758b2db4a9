// @ts-check
// The reader's word, sounded out from one vector and with attention.
import { alignment, complaints, lettersOf, steady } from "../js/drawing/alignment.js";
import { key } from "../js/drawing/key.js";
import { lettering } from "../js/drawing/text.js";
import { h } from "../js/engine/dom.js";
import { tr } from "../js/engine/language.js";
import { explorer } from "../js/engine/shell.js";
import { decoderOf, greedy, numbered } from "../js/nets/seq2seq.js";

/** @typedef {Record<"plain" | "attentive", import("../js/nets/seq2seq.js").Packed>} Data */
/** @typedef {{ word: string }} Values */

const MOST = 20;

/** @param {Values} values @param {Data} data */
export function compute({ word }, data) {
  const source = numbered(decoderOf(data.plain), lettersOf(word).slice(0, MOST));
  const known = source.some((n) => n > 1) ? source : [];
  const plain = greedy(decoderOf(data.plain), known, MOST + 2).tokens;
  return { source, plain, ...greedy(decoderOf(data.attentive), known, MOST + 2) };
}

/** The places in `sounds` of a longest run, with gaps, that `rival` has too.
 * @param {number[]} sounds @param {number[]} rival */
function inCommon(sounds, rival) {
  /** @type {number[][]} */
  let above = [[], ...rival.map(() => [])];
  sounds.forEach((sound, k) => {
    /** @type {number[][]} */
    const row = [[]];
    rival.forEach((other, j) => {
      const longer = row[j].length > above[j + 1].length ? row[j] : above[j + 1];
      row.push(sound === other && longer.length <= above[j].length ? [...above[j], k] : longer);
    });
    above = row;
  });
  return above[rival.length];
}

/** @param {ReturnType<typeof compute>} numbers @param {Values} values
 * @param {{ data: Data, width: number, narrow: boolean }} room */
function view({ source, plain, tokens, weights }, { word }, { data, width, narrow }) {
  const { writes, stop } = decoderOf(data.plain), typed = lettersOf(word);
  const [one, other] = [plain, tokens].map((sounds) => sounds.filter((n) => n !== stop));
  /** @param {string} name @param {string} colour @param {number[]} sounds @param {number[]} rival */
  const line = (name, colour, sounds, rival) => {
    const shared = inCommon(sounds, rival);
    return steady(
      narrow ? 2.2 : 1.2,
      `font-size:${narrow ? 15.5 : 19}px;color:${lettering(colour)}`,
      h("b", { style: "display:inline-block;min-width:5.6em" }, name),
      sounds.map((
        n,
        k,
      ) => [h(shared.includes(k) ? "span.sound" : "span.sound.differs", {}, writes[n]), " "]),
    );
  };
  return [
    line(tr("One vector:"), "update", one, other),
    line(tr("Attention:"), "output", other, one),
    key(tr("A framed sound is not in that place in the other row")),
    complaints(typed, source, MOST),
    alignment({
      width,
      height: narrow ? 290 : 370,
      left: narrow ? 76 : 100,
      reads: typed.slice(0, MOST),
      writes: tokens.map((n) => writes[n]),
      weights,
    }),
  ];
}

export const render = explorer(compute, view);
