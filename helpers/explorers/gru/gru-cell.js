// The whole GRU, beside an LSTM that borrows its weights and reads the same input.
import { bench, blendEquation, layerEquation, rowsOf } from "../js/drawing/bench.js";
import { gruStep, lstmStep, unrollUnit } from "../js/nets/cells.js";
import { atStep, gruSchematic, lstmSchematic } from "../js/drawing/schematics.js";
import { tr } from "../js/engine/language.js";
import { explorer } from "../js/engine/shell.js";

const WIDE_OPEN = 30;

// The forget gate copies the update gate. The input gate is 1 − f, or open.
function borrowed(values) {
  const weights = { ...values, b_o: WIDE_OPEN, b_i: WIDE_OPEN };
  for (const kind of "WUb") {
    weights[`${kind}_f`] = values[`${kind}_z`];
    if (values.tied) weights[`${kind}_i`] = -values[`${kind}_z`];
  }
  return weights;
}

export function compute(values) {
  const lstm = unrollUnit(lstmStep, "ifgo", borrowed(values), values.inputs);
  const renamed = Object.entries(lstm).map(([name, row]) => [`lstm_${name}`, row]);
  return { ...unrollUnit(gruStep, "rzg", values, values.inputs), ...Object.fromEntries(renamed) };
}

function view(trace, values, context) {
  const lstm = Object.fromEntries([..."figoch"].map((name) => [name, trace[`lstm_${name}`]]));
  const [now, twin] = [trace, lstm].map((cell) => atStep(cell, values.inputs, values.t));
  const full = Math.max(1, ...lstm.c.map(Math.abs));
  return bench(values, context, {
    schematic: gruSchematic(now),
    twin: () => lstmSchematic(twin, { full }),
    equations: [
      layerEquation("r", values, now),
      layerEquation("z", values, now),
      layerEquation("g", values, now, { reset: true }),
      blendEquation(now),
    ],
    rows: [...rowsOf(trace, "rzgh"), { label: "LSTM c", colour: "cell", values: lstm.c }],
    left: 60,
  });
}

// Either sign may come first, at once or after a silence, and may have to undo a run of the other.
const WAIT = Array(25).fill(0);
const TRIALS = [1, -1].flatMap((s) => [
  [s, ...WAIT, -s, ...WAIT, -s, s, ...WAIT],
  [...WAIT, s, s, s, s, s, -s, ...WAIT],
]);

const challenge = {
  goal: tr("Build a switch. A 1 must leave the GRU's h above 0.8, and a −1 below −0.8, for 25 steps of x = 0. It is tested on inputs of our own. Hint: use U_g."),
  judge(values) {
    const passed = TRIALS.flatMap((inputs) => {
      let sign = 0;
      return unrollUnit(gruStep, "rzg", values, inputs).h
        .flatMap((state, t) => ((sign = inputs[t] || sign) ? [state * sign > 0.8] : []));
    });
    const right = passed.filter(Boolean).length;
    return { met: right === passed.length, score: tr("right at {0} of {1} steps", right, passed.length) };
  },
};

export const render = explorer(compute, view, challenge);
