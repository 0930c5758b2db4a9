// One GRU unit whose update gate chooses between the old state and the candidate.
import { blendEquation, layerEquation } from "../js/drawing/bench.js";
import { lesson } from "../js/drawing/lesson.js";
import { gruStep, unrollUnit } from "../js/nets/cells.js";
import { atStep, gruSchematic } from "../js/drawing/schematics.js";
import { tr } from "../js/engine/language.js";
import { explorer } from "../js/engine/shell.js";

export const compute = (values, { h_0 }) => unrollUnit(gruStep, "rzg", values, values.inputs, { h: [h_0] });

function view(trace, values, context) {
  const now = atStep(trace, values.inputs, values.t, { h: [context.data.h_0] });
  return lesson(trace, values, context, {
    schematic: gruSchematic(now, { lit: ["belt", "update", "candidate"] }),
    equations: [layerEquation("z", values, now), layerEquation("g", values, now), blendEquation(now)],
    rows: "zgh", plotted: "gh", title: tr("the state and the candidate"), domain: [-1, 1],
  });
}

export const render = explorer(compute, view);
