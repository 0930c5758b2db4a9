// The whole LSTM cell, with all twelve weights of one unit.
import { bench, cellEquation, hiddenEquation, layerEquation, rowsOf } from "../js/drawing/bench.js";
import { lstmStep, unrollUnit } from "../js/nets/cells.js";
import { atStep, lstmSchematic } from "../js/drawing/schematics.js";
import { tr } from "../js/engine/language.js";
import { explorer } from "../js/engine/shell.js";

export const compute = (values) => unrollUnit(lstmStep, "ifgo", values, values.inputs);

function view(trace, values, context) {
  const now = atStep(trace, values.inputs, values.t);
  return bench(values, context, {
    schematic: lstmSchematic(now, { full: Math.max(1, ...trace.c.map(Math.abs)) }),
    equations: [
      [..."figo"].map((name) => layerEquation(name, values, now)),
      cellEquation(now),
      hiddenEquation(now),
    ],
    rows: rowsOf(trace, "figoch"),
  });
}

// A mixture, and then the long runs on which a small leak or a slow drip adds up.
const run = (x, length) => Array(length).fill(x);
const TRIALS = [
  [1, -1, 0, 0, -1, -1, 1, 1, 0, -1, 1, 0, 0, -1],
  [...run(-1, 10), ...run(1, 20), ...run(0, 20)],
  [...run(0, 20), ...run(1, 20), -1],
];

const challenge = {
  goal: tr("Make c count the −1s, and take no notice of a 1 or a 0. It is tested on inputs of our own, up to 50 steps long, and must stay within 0.2."),
  judge(values) {
    const worst = Math.max(...TRIALS.flatMap((inputs) => {
      let count = 0;
      return compute({ ...values, inputs }).c.map((c, t) => Math.abs(c - (count += inputs[t] === -1)));
    }));
    return { met: worst <= 0.2, score: tr("out by up to {0}", (Math.ceil(100 * worst) / 100).toFixed(2)) };
  },
};

export const render = explorer(compute, view, challenge);
