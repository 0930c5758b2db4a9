// A cell that forgets nothing, with its input gate and candidate to be set.
import { cellEquation, layerEquation } from "../js/drawing/bench.js";
import { lesson } from "../js/drawing/lesson.js";
import { lstmStep, unrollUnit } from "../js/nets/cells.js";
import { atStep, lstmSchematic } from "../js/drawing/schematics.js";
import { tr } from "../js/engine/language.js";
import { explorer } from "../js/engine/shell.js";

export const compute = (values, fixedWeights) =>
  unrollUnit(lstmStep, "ifgo", { ...fixedWeights, ...values }, values.inputs);

function view(trace, values, context) {
  const now = atStep(trace, values.inputs, values.t);
  const full = Math.max(1, ...trace.c.map(Math.abs));
  return lesson(trace, values, context, {
    schematic: lstmSchematic(now, { full, lit: ["belt", "input"] }),
    equations: [layerEquation("i", values, now), layerEquation("g", values, now), cellEquation(now)],
    rows: "igc", plotted: "c", title: tr("what has been written"), domain: [-1, 2],
  });
}

export const render = explorer(compute, view);
