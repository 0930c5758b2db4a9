// @ts-check
// Pairs of a letter and a digit, written into one matrix and read back.
import { steady } from "../js/drawing/alignment.js";
import { key, ramp } from "../js/drawing/key.js";
import { fixed, paint } from "../js/drawing/text.js";
import { say } from "../js/drawing/typed.js";
import { h } from "../js/engine/dom.js";
import { tr } from "../js/engine/language.js";
import { explorer } from "../js/engine/shell.js";
import { matvec, norm, range } from "../js/nets/maths.js";

/** @typedef {{ pairs: string, t: number, D: number, f: number, delta: boolean, read: string }} Values */
/** @typedef {{ vectors: Record<string, number[]> }} Data */

const DIGITS = range(10), MOST = 26, SHADES = 12;

/** @param {string} text */
function parse(text) {
  const words = text.toLowerCase().split(/[\s,]+/).filter(Boolean);
  const sound = (/** @type {string} */ word) => /^[a-z][0-9]$/.test(word);
  return { pairs: words.filter(sound), others: words.filter((word) => !sound(word)) };
}

/** @param {number[]} vector @param {number} D */
function keyFrom(vector, D) {
  const kept = vector.slice(0, D), length = norm(kept);
  return kept.map((entry) => entry / length);
}

/** `heard` is what each letter reads, in the order of their first writing.
 * @param {Values} values @param {Data} data */
export function compute({ pairs, t, D, f, delta, read }, { vectors }) {
  const keyOf = (/** @type {string} */ letter) => keyFrom(vectors[letter], D);
  const written = parse(pairs).pairs.slice(0, t);
  let C = DIGITS.map(() => range(D).map(() => 0));
  for (const [letter, digit] of written) {
    const k = keyOf(letter), old = matvec(C, k);
    C = C.map((row, d) => {
      const change = Number(d === Number(digit)) - (delta ? f * old[d] : 0);
      return row.map((entry, j) => f * entry + change * k[j]);
    });
  }
  const letters = [...new Set(written.map(([letter]) => letter))];
  /** @type {(letter: string) => number[]} */
  const hear = (letter) => matvec(C, keyOf(letter));
  return { C, answer: hear(read), heard: letters.map(hear) };
}

/** The digit that is clearly strongest, or else "?". @param {number[]} scores */
function strongest(scores) {
  const [first, second] = scores.toSorted((a, b) => b - a);
  return first - second > 1e-9 ? `${scores.indexOf(first)}` : "?";
}

/** @param {ReturnType<typeof compute>} numbers @param {Values} values
 * @param {{ data: Data, width: number, narrow: boolean, set: (changes: object) => void }} room */
function view({ C, answer, heard }, { pairs: typed, t, D, read }, { data, width, narrow, set }) {
  const { pairs, others } = parse(typed), written = pairs.slice(0, t), latest = written.at(-1);
  const wanted = new Map(written.map(([letter, digit]) => [letter, digit]));
  const right = [...wanted.values()].map((digit, k) => strongest(heard[k]) === digit);
  const pitch = narrow ? 12 : 26,
    left = narrow ? 50 : 78,
    bars = narrow ? 100 : 190,
    top = pitch + 26;
  const across = (width - left - bars) / D, reach = (bars - 44) / 2, zero = width - 36 - reach;
  const y = (/** @type {number} */ digit) => top + digit * pitch;
  const largest = Math.max(1, ...C.flat().map(Math.abs)),
    full = Math.max(1, ...answer.map(Math.abs));

  /** One path for each shade is far quicker to draw than a square for each entry.
   * @param {number[][]} rows @param {number} from @param {number} most @param {string} colour */
  function squares(rows, from, most, colour) {
    /** @type {string[]} */
    const paths = range(2 * SHADES + 1).map(() => "");
    rows.forEach((row, d) =>
      row.forEach((entry, j) => {
        const [x, wide] = [left + j * across, across - 1].map((size) => size.toFixed(1));
        paths[SHADES + Math.round((SHADES * entry) / most)] += `M${x},${from + d * pitch}h${wide}v${
          pitch - 1
        }h-${wide}z`;
      })
    );
    return paths.map((d, k) =>
      h("path", {
        d,
        fill: paint(k <= SHADES ? "ink" : colour),
        "fill-opacity": 0.05 + (0.9 * Math.abs(k - SHADES)) / SHADES,
      })
    );
  }

  /** @param {string} letter @param {number} from @param {string} name @param {string} colour */
  const keyRow = (letter, from, name, colour) =>
    h(
      "g",
      {},
      say(left - 6, from + pitch / 2, name, { anchor: "end", class: "title", colour }),
      squares([keyFrom(data.vectors[letter], D)], from, largest, colour),
    );

  const memory = h(
    "svg",
    {
      width,
      height: y(11) + 8,
      role: "img",
      "aria-label": tr("A key, the matrix, and one reading"),
    },
    say(left, 8, tr("the matrix C, between two keys"), { anchor: "start", class: "ticks" }),
    latest ? keyRow(latest[0], 20, tr("write {0}", latest[0]), "input") : null,
    h("g", {}, squares(C, top, largest, "cell")),
    latest
      ? h("rect.frame", {
        x: left - 1,
        y: y(Number(latest[1])) - 1,
        width: D * across + 1,
        height: pitch + 1,
      })
      : null,
    keyRow(read, y(10) + 6, tr("read {0}", read), "output"),
    say(width, top - 12, tr("C × key of {0}", read), {
      anchor: "end",
      class: "title",
      colour: "output",
    }),
    h("path.axis", { d: `M${zero},${top}V${y(10)}` }),
    answer.map((/** @type {number} */ score, /** @type {number} */ d) => [
      say(left - 6, y(d + 0.5), narrow ? d : tr("digit {0}", d), { anchor: "end", class: "ticks" }),
      h("path", {
        d: `M${zero},${y(d + 0.5)}h${(reach * score) / full}`,
        stroke: paint("output"),
        "stroke-width": 0.7 * pitch,
      }),
      say(width, y(d + 0.5), fixed(score), { anchor: "end", class: "ticks" }),
    ]),
  );

  const columns = narrow ? 9 : 13, each = width / columns, down = narrow ? 19 : 26;
  const counts = [written.length, pairs.length, right.filter(Boolean).length, right.length];
  const title = tr("{0} of {1} pairs written, and {2} of {3} letters right", ...counts);
  const recall = h(
    "svg",
    { width, height: 24 + Math.ceil(MOST / columns) * down, role: "img", "aria-label": title },
    say(0, 12, title, { anchor: "start", class: "title" }),
    [...wanted.keys()].map((letter, k) => {
      const x = (k % columns) * each, at = 24 + Math.floor(k / columns) * down;
      const box = { x, y: at, width: each - 3, height: down - 3, rx: 4 };
      return [
        h("rect", {
          ...box,
          fill: paint(right[k] ? "ink" : "forget"),
          opacity: right[k] ? 0.12 : 0.3,
        }),
        say(
          x + each / 2 - 1,
          at + down / 2 - 2,
          `${letter}${strongest(heard[k])}${right[k] ? "" : " ✗"}`,
        ),
        h("rect.pad", {
          ...box,
          onclick: () => set({ read: letter.charCodeAt(0) - "a".charCodeAt(0) }),
        }),
      ];
    }),
  );

  return [
    memory,
    recall,
    key(ramp("cell", 0.9, tr("negative"), tr("positive"), true), tr("✗ not the latest digit")),
    steady(
      1,
      "font-weight:600",
      pairs.length > MOST && `${tr("Only the first {0} pairs are written.", MOST)} `,
      others.length > 0 && tr("Not a letter and a digit: {0}", others.join(" ")),
    ),
  ];
}

/** Whatever is typed is written. @param {string} text */
const writeAll = (text) => ({ t: parse(text).pairs.length });

export const render = explorer(compute, view, undefined, writeAll);
