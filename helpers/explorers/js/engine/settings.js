// @ts-check
// The one door by which a value reaches a drawing, whether a hand, a preset or
// Python set it. The kinds of control are those of controls.py.
import { tr } from "./language.js";

/**
 * @typedef {{ name: string, label: string, group: string, colour: string }} Named
 * @typedef {Named & { kind: "Slider", low: number, high: number, step: number }} Slider
 * @typedef {Named & { kind: "Choice", options: string[], labels: string[] }} Choice
 * @typedef {Named & { kind: "Toggle" }} Toggle
 * @typedef {Named & { kind: "Numbers", low: number, high: number, count: number }} Numbers
 * @typedef {Named & { kind: "Text", most: number }} Text
 * @typedef {Slider | Choice | Toggle | Numbers | Text} Control
 * @typedef {number | string | boolean} Held A value as the widget's model holds it.
 * @typedef {Record<string, Held>} Settings
 * @typedef {{ value?: Held, remark?: string }} Reading No value means a mistake.
 */

/** A mistake in what the reader typed. */
export class BadInput extends Error {}

/** @param {Slider} slider @param {number} value */
function snap({ low, high, step }, value) {
  const notch = Math.floor((Math.min(high, Math.max(low, value)) - low) / step + 0.5 + 1e-6);
  return Number((low + notch * step).toFixed(9)) + 0;
}

/** The value that a control takes when it is given `value`.
 * @param {Control} control @param {Held} value @returns {Held} */
export function settle(control, value) {
  if (control.kind === "Slider") return snap(control, Number(value));
  if (control.kind === "Text") return [...String(value)].slice(0, control.most).join("");
  if (control.kind === "Numbers") return parseNumbers(control, String(value)).join(" ") || "0";
  return value;
}

/** A settled value, as `compute` receives it.
 * @param {Control} control @param {Held} value */
export function meaning(control, value) {
  if (control.kind === "Choice") return control.options[Number(value)];
  if (control.kind !== "Numbers") return value;
  const row = parseNumbers(control, String(value));
  return Array.from({ length: control.count }, (_, k) => row[k] ?? 0);
}

/** @param {{ low: number, high: number }} range @param {string} word */
function parseNumber({ low, high }, word, several = false) {
  const value = word.trim() ? Number(word.replace("−", "-")) : NaN;
  if (low <= value && value <= high) return value;
  const got = word.slice(0, 20);
  throw new BadInput(
    several
      ? tr("Expected numbers from {0} to {1}, got “{2}”.", low, high, got)
      : tr("Expected a number from {0} to {1}, got “{2}”.", low, high, got),
  );
}

/** @param {Numbers} control @param {string} text */
function parseNumbers(control, text) {
  if (/\d,\d/.test(text)) {
    throw new BadInput(tr("Put a space between numbers, and write decimals with a point."));
  }
  const words = text.split(/[\s,;[\]]+/).filter(Boolean);
  if (words.length > control.count) {
    throw new BadInput(tr("Expected at most {0} numbers, got {1}.", control.count, words.length));
  }
  return words.map((word) => parseNumber(control, word, true));
}

/** What typed text stands for, and anything that the reader should be told.
 * @param {Control} control @param {string} text @returns {Reading} */
export function readTyped(control, text) {
  try {
    if (control.kind === "Slider") {
      // Many phones offer only a decimal comma. In 1,000 it is no such thing.
      const typed = parseNumber(control, control.step < 1 ? text.replace(",", ".") : text);
      const value = snap(control, typed);
      return {
        value,
        remark: value === typed ? "" : tr("Rounded to {0}: the step is {1}.", value, control.step),
      };
    }
    const value = settle(control, text), cut = control.kind === "Text" && value !== text;
    return { value, remark: cut ? tr("Cut short after {0} characters.", control.most) : "" };
  } catch (error) {
    if (error instanceof BadInput) return { remark: error.message };
    throw error;
  }
}
