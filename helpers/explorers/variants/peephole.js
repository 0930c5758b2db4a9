// One LSTM unit whose gates read its cell state.
import { bench, cellEquation, equation, hiddenEquation, rowsOf, term } from "../js/drawing/bench.js";
import { h } from "../js/engine/dom.js";
import { firstUnit, lstmStep, unitWeights, unroll } from "../js/nets/cells.js";
import { wire } from "../js/drawing/plumbing.js";
import { atStep, lstmSchematic } from "../js/drawing/schematics.js";
import { explorer } from "../js/engine/shell.js";
import { fixed } from "../js/drawing/text.js";

export function compute(values) {
  const P = { f: [values.P_f], i: [values.P_i], o: [values.P_o] };
  const weights = { ...unitWeights("ifgo", { ...values, W_g: 4 }), P, stale: values.stale };
  return firstUnit(unroll(lstmStep, weights, values.inputs.map((x) => [x])));
}

const readsNew = (name, values) => name === "o" && !values.stale;

function gateEquation(name, values, now) {
  const [symbol, c] = readsNew(name, values) ? ["c_t", now.c] : ["c_{t−1}", now.c0];
  const [P, U, b] = [..."PUb"].map((kind) => values[`${kind}_${name}`]);
  const plus = (weight) => `${weight < 0 ? " − " : " + "}${Math.abs(weight)}`;
  return equation(name, `σ(P_${name} ${symbol} + U_${name} h_{t−1} + b_${name})`,
    ["σ(", fixed(P, 0), "·", term(c, "c"), plus(U), "·", term(now.h0, "h"), plus(b), ")"],
    now[name]);
}

// A dashed wire from the top pipe to each gate whose peephole is in use.
function peepholes(values) {
  const fromOld = (x) => [[60, 60], [60, 247], [x - 32, 247], [x - 32, 222], [x - 22, 222]];
  const routes = {
    f: [[60, 60], [60, 222], [90, 222]],
    i: fromOld(176),
    o: values.stale ? fromOld(322) : [[420, 60], [420, 222], [344, 222]],
  };
  return h("g", { "stroke-dasharray": "5 3" },
    Object.entries(routes).map(([name, route]) => values[`P_${name}`] !== 0 && wire(route, "cell")));
}

function view(trace, values, context) {
  const now = atStep(trace, values.inputs, values.t);
  const plain = lstmSchematic(now, { full: Math.max(1, ...trace.c.map(Math.abs)) });
  return bench(values, context, {
    schematic: h("svg.schematic", plain.attrs, plain.children, peepholes(values)),
    equations: [
      [..."fi"].map((name) => gateEquation(name, values, now)),
      equation("g", "tanh(4 x_t)", ["tanh(4·", term(now.x), ")"], now.g),
      cellEquation(now),
      gateEquation("o", values, now),
      hiddenEquation(now),
    ],
    rows: rowsOf(trace, "ficoh"),
  });
}

export const render = explorer(compute, view);
