// Gradient descent on the bias of one unit, h = tanh(U h + b), whose last
// state should equal a target.
import { chart, panels } from "../js/drawing/chart.js";
import { h } from "../js/engine/dom.js";
import { range } from "../js/nets/maths.js";
import { explorer } from "../js/engine/shell.js";
import { fixed, label, paint, readouts, scientific } from "../js/drawing/text.js";
import { tr } from "../js/engine/language.js";

const [LEFT, RIGHT] = [-1, 2];
// Biases crowd round zero, where the cliff is.
const BIASES = range(161).map((k) => (k / 80 - 1) ** 5).map((b) => b * (b < 0 ? -LEFT : RIGHT));

function lossAndSlope(b, { U, length }, target) {
  let state = 0, change = 0; // h and dh/db
  for (let t = 0; t < length; t++) {
    state = Math.tanh(U * state + b);
    change = (1 - state * state) * (U * change + 1);
  }
  return { loss: (state - target) ** 2, slope: 2 * (state - target) * change };
}

// A run is a list of [bias, loss, slope], from the start to the last update.
export function compute(values, { target, updates }) {
  function descend(limit) {
    let b = values.start;
    return range(updates + 1).map(() => {
      const { loss, slope } = lossAndSlope(b, values, target);
      const row = [b, loss, slope];
      b -= values.rate * Math.max(-limit, Math.min(limit, slope));
      return row;
    });
  }
  return {
    curve: BIASES.map((b) => lossAndSlope(b, values, target).loss),
    plain: descend(Infinity),
    clipped: descend(values.threshold),
  };
}

// Each update as a hop. A bias beyond the axis is drawn hollow, at its end.
function hops(run, sx, sy) {
  const points = run.map(([b, loss]) => [sx(Math.max(LEFT, Math.min(RIGHT, b))), sy(loss)]);
  const arcs = points.slice(1).map(([x, y], k) => {
    const [x0, y0] = points[k];
    const lift = Math.min(y, y0) - Math.min(30, 0.6 * Math.abs(x - x0));
    return `M${x0},${y0}Q${(x + x0) / 2},${lift} ${x},${y}`;
  });
  const [x, y] = points.at(-1), b = run.at(-1)[0];
  const beyond = b < LEFT || b > RIGHT;
  return [
    h("path", { d: arcs.join(""), fill: "none", stroke: paint("hidden"), "stroke-width": 1.8 }),
    points.map(([cx, cy]) => h("circle", { cx, cy, r: 4, fill: paint("hidden") })),
    h("circle", {
      cx: x, cy: y, r: 7, stroke: paint("hidden"), "stroke-width": 2,
      fill: beyond ? "var(--paper)" : paint("hidden"),
    }),
    b > RIGHT && label(x + 6, y - 42, `b = ${fixed(b, 1)} →`, { anchor: "end", colour: "hidden" }),
    b < LEFT && label(x + 12, y + 24, `← b = ${fixed(b, 1)}`, { anchor: "start", colour: "hidden" }),
  ];
}

function view({ curve, plain, clipped }, { t }, { width, narrow, set }) {
  const panel = (title, run) => (each) => [
    chart({
      width: each, height: narrow ? 140 : 340,
      x: { label: narrow ? tr("bias") : tr("bias b"), domain: [LEFT, RIGHT] },
      y: { label: title, domain: [0, 3.5], ticks: [0, 1, 2, 3] },
      drag: (start) => set({ start }),
      lines: [{ x: BIASES, y: curve }],
      marks: (sx, sy) => hops(run.slice(0, t + 1), sx, sy),
    }),
    readouts([
      { label: tr("last slope"), value: scientific(run[t - 1][2]) },
      { label: tr("bias now"), value: fixed(run[t][0]), colour: "hidden" },
      { label: tr("loss now"), value: fixed(run[t][1], 3), colour: "hidden" },
    ]),
  ];
  return panels(width, panel(tr("loss, without clipping"), plain), panel(tr("loss, with clipping"), clipped));
}

export const render = explorer(compute, view);
