// One gate on the bench: the rest of the cell fades, and a chart shows its effect.
import { tr } from "../engine/language.js";
import { bench, rowsOf } from "./bench.js";
import { chart } from "./chart.js";

// rows: the names shown as strips. plotted: the names drawn as lines, on an
// axis called `title` that covers at least `domain`.
export function lesson(trace, values, context, { schematic, equations, readouts, rows, plotted, title, domain }) {
  const lines = rowsOf(trace, plotted).map((row) => ({ ...row, y: row.values }));
  const history = (width) => chart({
    width, height: context.narrow ? 140 : 170, lines, cursor: values.t, drag: (t) => context.set({ t }),
    x: { label: tr("step"), domain: [1, values.inputs.length], ticks: [1, 4, 8, 12, 16] },
    y: { label: title, domain },
  });
  return bench(values, context, {
    schematic,
    equations,
    readouts,
    chart: history,
    rows: rowsOf(trace, rows),
  });
}
