// One GRU unit that always takes its candidate, with its reset gate to be set.
import { layerEquation } from "../js/drawing/bench.js";
import { lesson } from "../js/drawing/lesson.js";
import { gruStep, unrollUnit } from "../js/nets/cells.js";
import { atStep, gruSchematic } from "../js/drawing/schematics.js";
import { tr } from "../js/engine/language.js";
import { explorer } from "../js/engine/shell.js";

export const compute = (values, fixedWeights) =>
  unrollUnit(gruStep, "rzg", { ...fixedWeights, ...values }, values.inputs);

function view(trace, values, context) {
  const now = atStep(trace, values.inputs, values.t);
  return lesson(trace, values, context, {
    schematic: gruSchematic(now, { lit: ["belt", "reset", "candidate"] }),
    equations: [layerEquation("r", values, now), layerEquation("g", values, now, { reset: true })],
    rows: "rg", plotted: "rg", title: tr("the gate and the candidate"), domain: [-1, 1],
  });
}

export const render = explorer(compute, view);
