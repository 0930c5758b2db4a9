// @ts-check
// An explorer's settings as the end of an address, and back again.
import { meaning, readTyped } from "./settings.js";

/**
 * @typedef {import("./settings.js").Control} Control
 * @typedef {import("./settings.js").Settings} Settings
 * @typedef {import("./guide.js").Spec & { name: string, controls: Control[] }} Spec
 */

/** A choice goes by its name, which outlasts its place in the list.
 * @param {Control} control @param {Settings} held */
export const asText = (control, held) =>
  String(control.kind === "Choice" ? meaning(control, held[control.name]) : held[control.name]);

/** @param {Spec} spec @param {Settings} held */
export function fragment({ name, controls }, held) {
  const pairs = controls.map((control) => [control.name, asText(control, held)]);
  return `#${new URLSearchParams([["explorer", name], ...pairs])}`;
}

/** The settings as the arguments of the explorer's Python function.
 * @param {Spec} spec @param {Settings} held */
export const asPython = ({ controls }, held) =>
  controls.map((control) => {
    const value = held[control.name];
    if (control.kind === "Toggle") return `${control.name}=${value ? "True" : "False"}`;
    return `${control.name}=${
      control.kind === "Slider" ? value : JSON.stringify(asText(control, held))
    }`;
  }).join(", ");

/** Undefined unless the control can take exactly this. @param {Control} control @param {string} text */
function read(control, text) {
  if (control.kind === "Choice" || control.kind === "Toggle") {
    const place = (control.kind === "Choice" ? control.options : ["false", "true"]).indexOf(text);
    if (place < 0) return undefined;
    return control.kind === "Choice" ? place : place === 1;
  }
  const { value, remark } = readTyped(control, text);
  return remark ? undefined : value;
}

/** What an address asks of this explorer, if it names it. `preset` may name a preset to start
 * from. Whatever cannot be used is listed in `refused`.
 * @param {Spec} spec @param {string} hash */
export function readFragment({ name, controls, presets, start }, hash) {
  const { explorer, preset, ...given } = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  if (explorer !== name) return undefined;
  const named = presets.find(({ id }) => id === preset);
  const settings = { ...(named?.values ?? start) }, refused = preset && !named ? ["preset"] : [];
  for (const [key, text] of Object.entries(given)) {
    const control = controls.find((each) => each.name === key),
      value = control && read(control, text);
    if (value === undefined) refused.push(key.slice(0, 20));
    else settings[key] = value;
  }
  return { settings, refused };
}
