// @ts-check
// Two units, and a U that rotates them: gate then turn, or turn then gate?
import { key, swatch } from "../js/drawing/key.js";
import { fixed, paint, readouts } from "../js/drawing/text.js";
import { say } from "../js/drawing/typed.js";
import { h } from "../js/engine/dom.js";
import { tr } from "../js/engine/language.js";
import { explorer } from "../js/engine/shell.js";
import { matvec, times } from "../js/nets/maths.js";

/** @typedef {{ state: number[] }} Data */

/** @param {{ r_1: number, r_2: number, angle: number }} values @param {Data} data
 * @returns {Record<"gated" | "turned" | "before" | "after", number[]>} */
export function compute({ r_1, r_2, angle }, { state }) {
  const [cos, sin] = [Math.cos, Math.sin].map((wave) => wave((angle * Math.PI) / 180));
  const U = [[cos, -sin], [sin, cos]], r = [r_1, r_2];
  const gated = times(r, state), turned = matvec(U, state);
  return { gated, turned, before: matvec(U, gated), after: times(r, turned) };
}

/** An arrowhead that stops just short of a point. @param {number[]} tip
 * @param {number} heading In radians. @param {string} colour */
const head = ([x, y], heading, colour) =>
  h("path", {
    d: "M-5,0l-11,-5.5v11z",
    transform: `translate(${x},${y})rotate(${(180 * heading) / Math.PI})`,
    fill: paint(colour),
  });

/** The journey of h through one point on the way.
 * @param {number} size @param {string} title @param {number[][]} points
 * @param {boolean} gateFirst */
function plane(size, title, points, gateFirst) {
  const middle = size / 2, unit = middle - 20;
  const at = (/** @type {number[]} */ [x, y]) => [middle + unit * x, 20 + middle - unit * y];
  const [start, way, end] = points.map(at), [cx, cy] = at([0, 0]);
  /** @param {number[]} from @param {number[]} to @param {boolean} gate */
  function leg(from, to, gate) {
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]], colour = gate ? "reset" : "ink";
    const radius = Math.hypot(to[0] - cx, to[1] - cy);
    const heading = gate ? Math.atan2(dy, dx) : Math.atan2(cx - to[0], to[1] - cy) + 10 / radius;
    return [
      h("path.rod", {
        d: gate ? `M${from}L${to}` : `M${from}A${radius},${radius} 0 0 0 ${to}`,
        stroke: paint(colour),
        "stroke-dasharray": !gate && "5 4",
      }),
      Math.hypot(dx, dy) > 14 && head(to, heading, colour),
    ];
  }
  /** @param {number[]} place @param {number} r @param {string} colour */
  const spot = ([x, y], r, colour) => h("circle", { cx: x, cy: y, r, fill: paint(colour) });
  return h(
    "svg",
    { width: size, height: size + 6, role: "img", "aria-label": title },
    say(middle, 9, title, { class: "title" }),
    h("path.grid", { d: `M${at([-1, 0])}L${at([1, 0])}M${at([0, -1])}L${at([0, 1])}` }),
    h("circle.grid", { cx, cy, r: unit }),
    say(size - 2, cy + 12, tr("unit {0}", 1), { anchor: "end", class: "ticks" }),
    say(middle, 31, tr("unit {0}", 2), { class: "ticks" }),
    leg(start, way, gateFirst),
    leg(way, end, !gateFirst),
    spot(start, 7, "hidden"),
    spot(way, 3.5, "ink"),
    spot(end, 7, "candidate"),
    say(start[0] + 14, start[1] - 9, "h", { colour: "hidden", class: "title" }),
  );
}

/** @param {ReturnType<typeof compute>} numbers @param {unknown} _
 * @param {{ data: Data, width: number }} room */
function view({ gated, turned, before, after }, _, { data, width }) {
  const size = Math.min(360, Math.floor(width / 2) - 9);
  const pair = (/** @type {number[]} */ v) => `${fixed(v[0])}, ${fixed(v[1])}`;
  return [
    h(
      "div.panels",
      { style: "justify-content:space-around" },
      plane(size, tr("before: gate, then turn"), [data.state, gated, before], true),
      plane(size, tr("after: turn, then gate"), [data.state, turned, after], false),
    ),
    key(
      swatch("hidden", 1, tr("the old state")),
      swatch("reset", 1, tr("the gate r scales it")),
      swatch("ink", 1, tr("U turns it (dashed)")),
      swatch("candidate", 1, tr("what the candidate gets")),
    ),
    readouts([
      { label: "U (r ⊙ h)", value: pair(before), colour: "candidate" },
      { label: "r ⊙ (U h)", value: pair(after), colour: "candidate" },
    ]),
  ];
}

export const render = explorer(compute, view);
