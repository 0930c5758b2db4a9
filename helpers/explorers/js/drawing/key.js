// @ts-check
// Keys, which say what a shade or a mark stands for.
import { h } from "../engine/dom.js";
import { paint, rich } from "./text.js";

/** @param {string} colour @param {number} strength From 0 to 1. */
const shade = (colour, strength) =>
  `color-mix(in srgb, ${paint(colour)} ${Math.round(100 * strength)}%, transparent)`;

/** A scale from nothing up to `strength` of a colour. A signed one begins in grey.
 * @param {string} colour @param {number} strength @param {string} low @param {string} high */
export function ramp(colour, strength, low, high, signed = false) {
  const stops = [
    ...(signed ? [shade("ink", strength)] : []),
    "transparent",
    shade(colour, strength),
  ];
  return h(
    "span",
    {},
    rich(low),
    h("i.ramp", { style: `background:linear-gradient(90deg,${stops})` }),
    rich(high),
  );
}

/** @param {string} colour @param {number} strength @param {string} name */
export const swatch = (colour, strength, name) =>
  h("span", {}, h("i", { style: `background:${shade(colour, strength)}` }), name);

/** @param {unknown[]} entries */
export const key = (...entries) =>
  h(
    "p.key",
    {},
    entries.map((entry) => (typeof entry === "string" ? h("span", {}, entry) : entry)),
  );
