// A cell that counts whatever happens, with its output gate to be set.
import { hiddenEquation, layerEquation } from "../js/drawing/bench.js";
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
    schematic: lstmSchematic(now, { full, lit: ["belt", "output"] }),
    equations: [layerEquation("o", values, now), hiddenEquation(now)],
    rows: "coh", plotted: "ch", title: tr("what is held, and what is shown"), domain: [0, 3],
  });
}

export const render = explorer(compute, view);
