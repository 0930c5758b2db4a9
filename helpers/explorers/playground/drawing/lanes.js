// @ts-check
// The playground's example and the gates that it meets, one above another on one axis of time.
import { h } from "../../js/engine/dom.js";
import { dragging } from "../../js/engine/gestures.js";
import { tr } from "../../js/engine/language.js";
import { fixed, paint } from "../../js/drawing/text.js";
import { say } from "../../js/drawing/typed.js";

/** @typedef {import("../../js/engine/keep.js").Keep} Keep */
/** @typedef {import("../training/tasks.js").Sequence} Sequence */
/** @typedef {{ title: string, colour: string, names: string[], gates: number[][][] }} Lane */

/** @type {Record<string, string>} */
const NAMES = {
  hidden: tr("state h"),
  forget: tr("forget f"),
  input: tr("input i"),
  reset: tr("reset r"),
  update: tr("update z"),
};

/** One gate of every unit, in whole pixels. A unit that rests adds no points, so there is little
 * to write out and to read back.
 * @param {number[][]} units @param {number[]} xs @param {(value: number) => number} y */
function trails(units, xs, y) {
  return units.map((unit) => {
    const heights = unit.map(y), points = [];
    for (let t = 0; t < unit.length; t++) {
      const level = heights[t - 1] === heights[t] && heights[t] === heights[t + 1];
      if (!level) points.push(xs[t], heights[t]);
    }
    return `M${points.join(" ")}`;
  }).join("");
}

/** `move` is told which dot is held and the step that it is at, both counted from 0.
 * @param {{ width: number, tall: number, title: string, lanes: Lane[],
 *   move: (dot: number, t: number) => void, keep: Keep,
 *   example: Sequence, chosen: number[] }} picture */
export function lanes({ width, tall, title, lanes, example, chosen, move, keep }) {
  const left = 30, T = example.symbols.length, across = (width - left - 8) / T, head = 21;
  const x = (/** @type {number} */ t) => Math.round(left + (t + 0.5) * across);
  const xs = example.symbols.map((_, t) => x(t));
  const tape = tall / 2, top = (/** @type {number} */ n) => 2 * head + tape + n * (tall + head + 2);
  const bottom = top(lanes.length) - head, most = Math.max(1, ...example.symbols);
  const heading = { anchor: "start", class: "title" }, tick = { anchor: "end", class: "ticks" };

  /** @param {Lane} lane @param {number} n */
  function lane({ title, colour, names, gates }, n) {
    const ungated = names[0] === "hidden", floor = top(n) + tall;
    let [low, high] = [0, 1];
    for (const unit of ungated ? gates[0] : []) {
      for (let t = 0; t < T; t++) {
        if (unit[t] < 0) low = -1;
        else if (unit[t] > high && unit[t] < Infinity) high = unit[t];
      }
    }
    /** @param {number} value */
    const y = (value) =>
      Math.round(floor - tall * (Number.isFinite(value) ? (value - low) / (high - low) : 1));
    const ink = (/** @type {string} */ name) => (ungated ? colour : name);
    return [
      say(0, top(n) - 11, title, { ...heading, colour }),
      names.map((name, k) =>
        say(width - 8 - 66 * k, top(n) - 11, NAMES[name], {
          anchor: "end",
          colour: ink(name),
        })
      ),
      h("path.grid", { d: `M${left},${y(low)}H${width - 8}M${left},${y(high)}H${width - 8}` }),
      say(left - 4, top(n) + 5, high < 100 ? fixed(high, 0) : ">99", tick),
      say(left - 4, floor - 5, fixed(low, 0), tick),
      gates.map((units, k) =>
        h("path.line", {
          d: trails(units, xs, y),
          stroke: paint(ink(names[k])),
          "stroke-opacity": ungated ? 0.35 : 0.6,
        })
      ),
    ];
  }

  /** The dot that is nearer at first is the one that follows. @param {number} from */
  function grab(from) {
    const gaps = chosen.map((t) => Math.abs(x(t) - from)), dot = gaps.indexOf(Math.min(...gaps));
    return (/** @type {number} */ to) =>
      move(dot, Math.max(0, Math.min(T - 1, Math.floor((to - left) / across))));
  }

  return h(
    "svg",
    {
      width,
      height: bottom + 17,
      role: "img",
      "aria-label": tr("Every unit's gates, at each step"),
    },
    say(0, 9, title, heading),
    say(left - 4, head + tape / 2, "x", tick),
    h("path", {
      d: example.symbols.map((s, t) =>
        `M${x(t)},${head + tape}v${Math.round(-1 - (s * (tape - 1)) / most)}`
      ).join(""),
      stroke: paint("ink"),
      "stroke-opacity": 0.55,
      "stroke-width": Math.min(8, 0.6 * across),
    }),
    lanes.map((each, n) =>
      keep(`lane ${n}`, [each.gates, width, tall], () => h("g", {}, lane(each, n)))
    ),
    chosen.map((t) => [
      [head, ...lanes.map((_, n) => top(n))].map((from, n) =>
        h("path.cursor", { d: `M${x(t)},${from}v${n ? tall : tape}` })
      ),
      h("circle.knob", {
        cx: x(t),
        cy: head + Math.max(3, tape - (example.symbols[t] * tape) / most),
        r: 5.5,
      }),
    ]),
    say(0, bottom + 8, tr("step"), { anchor: "start", class: "ticks" }),
    [T >> 1, T].map((t) => say(x(t - 1) + 6, bottom + 8, t, tick)),
    h("rect.pad.across", { x: left, width: T * across, height: bottom, ...dragging(grab) }),
  );
}
