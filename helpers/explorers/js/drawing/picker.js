// @ts-check
// Choosing one piece of a passage, by a press or the arrow keys, to read its value.
import { tr } from "../engine/language.js";

/** @type {Record<string, string>} */
const NAMES = { " ": tr("space"), "\n": tr("line") };

/** A token as it can be named in a read-out. @param {string} token */
export const visible = (token) => NAMES[token] ?? token;

/** `at` is the chosen one of `count` pieces: at first, `opening`.
 * @param {{ local: { at?: number }, redraw: () => void }} context
 * @param {number} count @param {number} opening @param {string} selector Finds the pieces. */
export function picker({ local, redraw }, count, opening, selector) {
  const at = Math.max(0, Math.min(count - 1, local.at ?? opening));
  /** @param {number} k */
  function pick(k) {
    local.at = k;
    redraw();
  }
  return {
    at,
    /** Attributes for the passage. */
    passage: {
      /** @param {{ currentTarget: Element, target: Element }} event */
      onclick({ currentTarget, target }) {
        const k = [...currentTarget.querySelectorAll(selector)].indexOf(target);
        if (k >= 0) pick(k);
      },
      /** @param {KeyboardEvent} event */
      onkeydown(event) {
        const by = Number(event.key === "ArrowRight") - Number(event.key === "ArrowLeft");
        if (by) pick(at + by);
      },
    },
  };
}
