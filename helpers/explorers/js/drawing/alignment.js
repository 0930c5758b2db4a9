// @ts-check
// Where a decoder looked, and what was wrong with the text that it was given.
import { h } from "../engine/dom.js";
import { breadth, tr } from "../engine/language.js";
import { key, ramp } from "./key.js";
import { paint } from "./text.js";
import { say } from "./typed.js";

/** A row for each token written, and a column for each token read. Tokens are
 * the reader's own, so they do not go through `label`.
 * @param {{ width: number, height: number, left: number, reads: string[],
 *   writes: string[], weights: number[][], glosses?: { word: string, from: number, to: number }[] }} picture */
export function alignment({ width, height, left, reads, writes, weights, glosses }) {
  const top = glosses ? 62 : 26, across = Math.min(96, (width - left - 2) / reads.length);
  const down = Math.min(64, (height - top) / writes.length);
  const size = Math.min(20, left / 5, across - 1, down - 1),
    style = `font-size:${Math.max(10, size)}px`;
  const x = (/** @type {number} */ j) => left + j * across;
  const y = (/** @type {number} */ t) => top + t * down;
  /** @param {number} weight @param {number} t @param {number} j */
  const square = (weight, t, j) => [
    h("rect", {
      x: x(j),
      y: y(t),
      width: across - 1,
      height: down - 1,
      fill: paint("output"),
      "fill-opacity": (0.04 + 0.58 * weight).toFixed(2),
    }),
    across >= 22 && down >= 16 && weight >= 0.1 &&
    h("text.number", { x: x(j + 0.5), y: y(t + 0.5) + 4 }, Math.round(100 * weight)),
  ];
  return [
    h(
      "svg",
      {
        width,
        height,
        role: "img",
        "aria-label": tr("The weight of each token read, by token written"),
      },
      say(left - 6, top - 13, tr("reads →"), { anchor: "end", class: "ticks" }),
      glosses && say(left - 6, top - 41, tr("roughly"), { anchor: "end", class: "ticks" }),
      glosses?.map(({ word, from, to }, k) => {
        const raised = across < 40 && k % 2,
          middle = x((from + to) / 2),
          half = 3.3 * breadth(word);
        const crossed = [glosses[k - 1], glosses[k + 1]].some((low) =>
          low && Math.abs(x((low.from + low.to) / 2) - middle) < 3.3 * breadth(low.word)
        );
        return [
          h("path.axis", {
            d: `M${x(from) + 3},${top - 27}v-3H${x(to) - 4}v3M${middle},${top - 30}v${
              raised && !crossed ? -15 : 0
            }`,
          }),
          h("text.ticks", {
            x: Math.min(middle, width - half),
            y: top - (raised ? 49 : 35),
            "text-anchor": "middle",
          }, word),
        ];
      }),
      reads.map((token, j) =>
        h("text", { x: x(j + 0.5), y: top - 7, "text-anchor": "middle", style }, token)
      ),
      writes.map((token, t) =>
        h("text", { x: left - 6, y: y(t + 0.5) + 4, "text-anchor": "end", style }, token)
      ),
      weights.map((row, t) => row.map((weight, j) => square(weight, t, j))),
    ),
    key(tr("A row for each token written"), ramp("output", 0.62, tr("weight 0"), "100%")),
  ];
}

/** Text in a box of fixed height, so that the page holds still while it changes.
 * @param {number} lines @param {string} style @param {unknown[]} children */
export const steady = (lines, style, ...children) =>
  h("p.steady", {
    role: "status",
    style: `height:${1.3 * lines}em;overflow:auto;overflow-wrap:anywhere;${style}`,
  }, children);

/** Names the typed tokens that are unknown, or past the first `most`.
 * @param {string[]} typed @param {number[]} numbers @param {number} most */
export function complaints(typed, numbers, most, heading = `${tr("Unknown to it:")} `) {
  const unknown = new Set(typed.filter((_, j) => numbers[j] === 1));
  return steady(
    2,
    "font-weight:600",
    typed.length > most &&
      `${tr("Too long: it read the first {0} of {1} characters.", most, typed.length)} `,
    unknown.size > 0 && heading + [...unknown].join(" "),
  );
}

/** A word's characters, in lower case and without spaces. @param {string} word */
export const lettersOf = (word) => [...word.toLowerCase().replace(/\s/g, "")];
