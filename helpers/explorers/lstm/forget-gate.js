// A full cell, nothing written, and a forget gate that the reader controls.
import { equation, layerEquation, term } from "../js/drawing/bench.js";
import { lesson } from "../js/drawing/lesson.js";
import { lstmStep, unrollUnit } from "../js/nets/cells.js";
import { atStep, lstmSchematic } from "../js/drawing/schematics.js";
import { explorer } from "../js/engine/shell.js";
import { readouts, scientific } from "../js/drawing/text.js";
import { tr } from "../js/engine/language.js";

const START = { c: [1] };

export const compute = (values) => ({
  ...unrollUnit(lstmStep, "ifgo", values, values.inputs, START),
  half_life: Math.LN2 / Math.log1p(Math.exp(-values.b_f)),
});

function view({ half_life, ...trace }, values, context) {
  const now = atStep(trace, values.inputs, values.t, START);
  return lesson(trace, values, context, {
    schematic: lstmSchematic(now, { lit: ["belt", "forget"] }),
    equations: [
      layerEquation("f", values, now),
      equation("c", "f_t c_{t−1}", [term(now.f, "f"), "·", term(now.c0, "c")], now.c),
    ],
    readouts: readouts([{ label: tr("half-life while x = 0"), value: tr("{0} steps", scientific(half_life)), colour: "cell" }]),
    rows: "fc", plotted: "fc", title: tr("the gate and the memory"), domain: [0, 1],
  });
}

const challenge = {
  goal: tr("Hold a bit for 100 steps. Keep 90% of it while x = 0, yet leave under 1% after a single x = −1."),
  judge(values) {
    const left = (inputs) => compute({ ...values, inputs }).c.at(-1);
    const [held, wiped] = [left(Array(100).fill(0)), left([-1])];
    const percent = (share) => `${(Math.floor(1000 * share) / 10).toFixed(1)}%`; // never rounded across a limit
    return { met: held >= 0.9 && wiped < 0.01, score: tr("keeps {0}, leaves {1}", percent(held), percent(wiped)) };
  },
};

export const render = explorer(compute, view, challenge);
