// @ts-check
// One query and five keys in a plane, and the weights that come of them.
import { panels } from "../js/drawing/chart.js";
import { key, swatch } from "../js/drawing/key.js";
import { fixed, paint } from "../js/drawing/text.js";
import { say } from "../js/drawing/typed.js";
import { h } from "../js/engine/dom.js";
import { dragging } from "../js/engine/gestures.js";
import { tr } from "../js/engine/language.js";
import { explorer } from "../js/engine/shell.js";
import { softmax } from "../js/nets/network.js";

/** @typedef {Record<string, number>} Values The toggle `causal` counts as 0 or 1. */
/** @typedef {{ words: string[] }} Data */
/** @typedef {{ data: Data, width: number, narrow: boolean, set: (changes: Values) => void }} Room */

const radians = (/** @type {number} */ degrees) => (Math.PI * degrees) / 180;

/** Keys have length 1. @param {Values} values @param {Data} data */
export function compute(values, { words }) {
  const { angle, length, t, slope, causal } = values;
  const matches = words.map((_, j) =>
    (length * Math.cos(radians(angle - values[`k_${j + 1}`]))) / Math.SQRT2
  );
  const scores = matches.map((match, j) =>
    causal && j + 1 > t ? -Infinity : match - slope * Math.abs(t - j - 1)
  );
  /** @type {number[]} */
  const weights = softmax(scores);
  return { matches, weights };
}

/** @param {Values} values @param {number[]} weights @param {number} width @param {number} height
 * @param {Room} room */
function plane(values, weights, width, height, { data: { words }, set }) {
  const radius = Math.min(height / 2 - 24, width / 2 - 52), reach = 0.74 * radius;
  /** @param {number} degrees @param {number} length */
  const at = (degrees, length) => [
    width / 2 + length * Math.cos(radians(degrees)),
    height / 2 - length * Math.sin(radians(degrees)),
  ];
  /** @param {number} degrees @param {number} length @param {string} colour @param {number} thick */
  const arrow = (degrees, length, colour, thick) => {
    const back = Math.max(0, length - 8 - 1.5 * thick),
      spread = (180 / Math.PI) * Math.atan2(3 + thick, back);
    const head = [at(degrees, length), at(degrees - spread, back), at(degrees + spread, back)];
    return [
      h("path", {
        d: `M${at(0, 0)}L${at(degrees, back)}`,
        stroke: paint(colour),
        "stroke-width": thick,
      }),
      h("path", { d: `M${head.join("L")}z`, fill: paint(colour) }),
    ];
  };
  /** A press near the tip of a key takes that key. Any other takes the query.
   * @param {number} x0 @param {number} y0 */
  function grab(x0, y0) {
    const held = words.findLastIndex((_, j) => {
      const [x, y] = at(values[`k_${j + 1}`], radius);
      return Math.hypot(x - x0, y - y0) < 0.2 * radius;
    });
    return (/** @type {number} */ x, /** @type {number} */ y) => {
      const [dx, dy] = [x - width / 2, height / 2 - y],
        angle = (180 * Math.atan2(dy, dx)) / Math.PI;
      set(
        held < 0
          ? { angle, length: (12 * Math.hypot(dx, dy)) / reach }
          : { [`k_${held + 1}`]: angle },
      );
    };
  }
  const long = (reach * values.length) / 12, [tipX, tipY] = at(values.angle, long);
  return h(
    "svg",
    { width, height, role: "img", "aria-label": tr("The query and the keys, as arrows") },
    h("circle.grid", { cx: width / 2, cy: height / 2, r: radius }),
    words.map((word, j) => {
      const degrees = values[`k_${j + 1}`];
      const alike = words.flatMap((_, k) => (values[`k_${k + 1}`] === degrees ? [k] : []));
      const [x, y] = at(degrees, radius + 9), side = Math.cos(radians(degrees));
      const anchor = side > 0.3 ? "start" : side < -0.3 ? "end" : "middle";
      const half = 8 * (alike.length - 1), middle = y - (half + 4) * Math.sin(radians(degrees));
      const first = Math.max(8, Math.min(height - 8 - 2 * half, middle - half));
      return [
        arrow(degrees, radius, "input", 1.5),
        say(x, first + 16 * alike.indexOf(j), word, {
          colour: "input",
          anchor,
          class: weights[j] > 0.3 && "title",
        }),
      ];
    }),
    h("circle", { cx: tipX, cy: tipY, r: 15, fill: paint("output"), "fill-opacity": 0.18 }),
    arrow(values.angle, long, "output", 6),
    say(tipX, tipY + (tipY > height / 2 + 20 ? -26 : 26), tr("query"), {
      colour: "output",
      class: "title",
    }),
    h("rect.pad", { width, height, ...dragging(grab) }),
  );
}

/** @param {ReturnType<typeof compute>} numbers @param {Values} values
 * @param {Room} room */
function view({ matches, weights }, values, room) {
  const { data, width, narrow } = room;
  const pitch = narrow ? 23 : 64, end = { anchor: "end" }, start = { anchor: "start" };
  /** @param {number} each */
  const table = (each) =>
    h(
      "svg",
      {
        width: each,
        height: 6 * pitch,
        role: "img",
        "aria-label": tr("Each word's score and weight"),
      },
      h(
        "g.ticks",
        {},
        say(0, pitch / 2, tr("step"), start),
        say(116, pitch / 2, tr("match"), end),
        say(166, pitch / 2, tr("mask"), end),
        say(180, pitch / 2, tr("weight"), start),
      ),
      data.words.map((word, j) => {
        const y = (j + 1.5) * pitch, lag = values.t - j - 1, long = weights[j] * (each - 222);
        const mask = values.causal && lag < 0 ? "−∞" : fixed(-values.slope * Math.abs(lag), 1);
        return [
          lag === 0 && h("rect.slot", { x: -2, y: y - pitch / 2, width: each, height: pitch }),
          say(0, y, `${j + 1} ${word}`, { ...start, class: lag === 0 && "title" }),
          say(116, y, fixed(matches[j], 1), end),
          say(166, y, mask, { ...end, colour: "forget" }),
          h("rect", { x: 180, y: y - 7, width: long, height: 14, fill: paint("output") }),
          say(185 + long, y, `${fixed(100 * weights[j], 0)}%`, start),
        ];
      }),
    );
  return [
    panels(
      width,
      (/** @type {number} */ each) => plane(values, weights, each, narrow ? 220 : 400, room),
      table,
    ),
    key(
      swatch("input", 1, tr("keys")),
      swatch("output", 1, tr("the query of step t")),
      tr("Drag an arrow"),
    ),
  ];
}

export const render = explorer(compute, view);
