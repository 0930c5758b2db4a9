// @ts-check
// One unit under a steady input, h = tanh(U h + x), and where it comes to rest.
import { chart, panels } from "../js/drawing/chart.js";
import { key } from "../js/drawing/key.js";
import { fixed, paint, readouts, scientific } from "../js/drawing/text.js";
import { h } from "../js/engine/dom.js";
import { tr } from "../js/engine/language.js";
import { explorer } from "../js/engine/shell.js";
import { range } from "../js/nets/maths.js";

/** @typedef {{ U: number, x: number, start: number, t: number }} Values */
/** @typedef {(value: number) => number} Scale */

const STATES = range(81).map((k) => k / 40 - 1);
const WEIGHTS = range(61).map((k) => k / 20);

/** The fixed points, lowest first. Between the places where the curve's slope
 * is 1 it can cross the diagonal only once, so bisection finds them all.
 * @param {number} U @param {number} x */
function fixedPoints(U, x) {
  /** @param {number} state */
  const rises = (state) => Math.tanh(U * state + x) > state;
  const bends = U > 1 ? [-1, 1].map((side) => (side * Math.acosh(Math.sqrt(U)) - x) / U) : [];
  const ends = [-1, ...bends.filter((state) => Math.abs(state) < 1), 1];
  return ends.slice(1).flatMap((high, k) => {
    let low = ends[k];
    const below = rises(low);
    if (below === rises(high)) return [];
    for (let halving = 0; halving < 45; halving++) {
      const middle = (low + high) / 2;
      if (rises(middle) === below) low = middle;
      else high = middle;
    }
    return [low];
  });
}

/** @param {Values} values */
export function compute({ U, x, start, t }) {
  const path = [start];
  let gradient = 1;
  for (let step = 0; step < t; step++) {
    path.push(Math.tanh(U * path[step] + x));
    gradient *= U * (1 - path[step + 1] ** 2);
  }
  return { path, gradient, rests: fixedPoints(U, x) };
}

/** Of three fixed points, the middle one repels.
 * @param {number[]} rests @param {(rest: number) => number[]} place */
const dots = (rests, place) =>
  rests.map((rest, k) => {
    const [cx, cy] = place(rest);
    const fill = k === 1 ? "var(--paper)" : paint("hidden");
    return h("circle", { cx, cy, r: 6.5, fill, stroke: paint("hidden"), "stroke-width": 2 });
  });

/** The lowest, middle and highest fixed point at every weight. @param {number} x */
function branches(x) {
  const rows = WEIGHTS.map((U) => {
    const rests = fixedPoints(U, x);
    if (rests.length === 3) return rests;
    return [x <= 0 ? rests[0] : NaN, x === 0 && U === 1 ? 0 : NaN, x >= 0 ? rests[0] : NaN];
  });
  return range(3).map((k) => ({
    x: WEIGHTS,
    y: rows.map((row) => row[k]),
    colour: "hidden",
    dash: k === 1,
  }));
}

/** @param {ReturnType<typeof compute>} numbers @param {Values} values
 * @param {{ width: number, narrow: boolean, set: (changes: object) => void }} room */
function view({ path, gradient, rests }, { U, x, t }, { width, narrow, set }) {
  const states = { domain: [-1.1, 1.1], ticks: [-1, 0, 1] };
  const corners = path.flatMap((state) => [state, state]);
  /** @param {number} each */
  const cobweb = (each) =>
    chart({
      width: each,
      height: narrow ? 200 : 330,
      x: { label: tr("old state"), ...states },
      y: { label: tr("new state"), ...states },
      drag: (/** @type {number} */ start) => set({ start }),
      right: 14,
      lines: [
        { x: [-1, 1], y: [-1, 1], faint: true },
        { x: STATES, y: STATES.map((state) => Math.tanh(U * state + x)), colour: "hidden" },
        { x: corners.slice(0, -1), y: corners.slice(1), colour: "candidate" },
        { x: [path[t]], y: [path[t]], colour: "candidate", dots: true },
      ],
      marks: (/** @type {Scale} */ sx, /** @type {Scale} */ sy) =>
        dots(rests, (rest) => [sx(rest), sy(rest)]),
    });
  /** @param {number} each */
  const fork = (each) =>
    chart({
      width: each,
      height: narrow ? 125 : 330,
      x: { label: narrow ? "U" : tr("weight U"), domain: [0, 3], ticks: [0, 1, 2, 3] },
      y: { label: tr("fixed points, at this input"), ...states },
      cursor: U,
      drag: (/** @type {number} */ U) => set({ U }),
      right: 14,
      lines: branches(x),
      marks: (/** @type {Scale} */ sx, /** @type {Scale} */ sy) =>
        dots(rests, (rest) => [sx(U), sy(rest)]),
    });
  return [
    panels(width, cobweb, fork),
    key(tr("● attracts"), tr("○ repels"), tr("Drag to set the first state, or U")),
    readouts([
      { label: tr("fixed points"), value: `${rests.length}`, colour: "hidden" },
      { label: tr("state now"), value: fixed(path[t]), colour: "candidate" },
      { label: tr("gradient"), value: scientific(gradient) },
    ]),
  ];
}

export const render = explorer(compute, view);
