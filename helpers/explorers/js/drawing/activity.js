// One unit's values along a text, as a tint on each token and as a line.
import { chart } from "./chart.js";
import { h } from "../engine/dom.js";
import { tr } from "../engine/language.js";
import { key, ramp } from "./key.js";
import { picker, visible } from "./picker.js";
import { fixed } from "./text.js";
import { passage, piece, tint } from "./tokens.js";

// A value that the book has no colour for is drawn as a cell state is.
export const colourOf = (name) => (Object.hasOwn(PALETTE, name) ? name : "cell");
export const isSigned = (name) => ["candidate", "cell", "hidden"].includes(colourOf(name));

const NAMES = new Map(Object.entries({
  forget: tr("forget gate"), input: tr("input gate"), output: tr("output gate"),
  reset: tr("reset gate"), update: tr("update gate"),
  candidate: tr("candidate"), cell: tr("cell state"), hidden: tr("hidden state"),
}));

// A trace's name for a value, as it is shown. English needs only the first word.
export const titleOf = (name) => NAMES.get(name)?.replace(/ (gate|state)$/, "") ?? name;

export function activity(context, { name, unit, values, tokens, unknown = [], spaced, remark }) {
  const full = Math.max(1, ...values.map(Math.abs)), signed = isSigned(name);
  const chosen = picker(context, values.length, values.length - 1, ".piece"), { at } = chosen;
  const reading = values.length ? tr("{0} at step {1}, “{2}”", fixed(values[at]), at + 1, visible(tokens[at])) : "–";
  return [
    passage(spaced ? "spaced" : "", tr("The text, tinted by unit {0}", unit), tokens.map((token, k) =>
      piece(token, { picked: k === at, unknown: unknown[k], style: tint(colourOf(name), values[k] / full) })), chosen.passage),
    key(ramp(colourOf(name), 0.62, signed ? fixed(-full, 1) : "0", fixed(full, 1), signed), tr("Press the text to read a value")),
    h("p.picked-value", { role: "status" }, remark || reading),
    chart({
      width: context.width, height: context.narrow ? 124 : 150, right: 14, cursor: at + 1,
      x: { label: tr("step"), domain: [0.5, Math.max(2, values.length) + 0.5] },
      y: { label: tr("{0}, unit {1}", titleOf(name), unit), domain: [signed ? -1 : 0, 1] },
      lines: [{ y: values, colour: colourOf(name) }],
    }),
  ];
}
