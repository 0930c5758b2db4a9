// @ts-check
// The values of a chart's lines, at the place that is pointed at or tapped.
import { h, patch } from "../engine/dom.js";
import { pointIn } from "../engine/gestures.js";
import { breadth } from "../engine/language.js";
import { fixed, paint, scientific } from "./text.js";
import { say } from "./typed.js";

/** @typedef {{ x: number[], y: number[], colour?: string, label?: string, faint?: boolean }} Line */
/** @typedef {(value: number) => number} Scale */

const MOST_LINES = 4, ROW = 17;

/** @param {number} value */
const written = (value) => {
  if (Math.abs(value) >= 1e4 || value && Math.abs(value) < 0.005) return scientific(value);
  return fixed(value, Number.isInteger(value) || Math.abs(value) >= 100 ? 0 : 2);
};

/** Handlers for the chart. The reading is no part of the drawing: the next redraw removes it.
 * @param {{ lines: Line[], sx: Scale, sy: Scale, top: number, bottom: number, width: number,
 *   name: (x: number, written: string) => string }} chart */
export function probe({ lines, sx, sy, top, bottom, width, name }) {
  /** @param {MouseEvent} event */
  function hide(event) {
    /** @type {Element} */ (event.currentTarget).querySelector(".probe")?.remove();
  }

  /** @param {MouseEvent} event */
  function show(event) {
    hide(event);
    const [x, y] = pointIn(event), away = (/** @type {number} */ at) => Math.abs(sx(at) - x);
    const nearest = lines.filter((line) => line.x.length).map((line) => {
      const k = line.x.reduce((best, at, j) => (away(at) < away(line.x[best]) ? j : best), 0);
      return { ...line, at: line.x[k], value: line.y[k] };
    }).filter(({ value }) => Number.isFinite(sy(value)));
    const [first] = nearest.toSorted((a, b) => away(a.at) - away(b.at));
    if (!first || event.buttons) return;
    const found = nearest.filter(({ at }) => at === first.at)
      .sort((a, b) => Math.abs(sy(a.value) - y) - Math.abs(sy(b.value) - y))
      .slice(0, MOST_LINES).sort((a, b) => b.value - a.value);
    const rows = [
      { text: name(first.at, written(first.at)), colour: undefined },
      ...found.map(({ label, value, colour }) => (
        { text: `${label ?? ""} ${written(value)}`.trim(), colour }
      )),
    ];
    const cx = sx(first.at), wide = 14 + 6.6 * Math.max(...rows.map(({ text }) => breadth(text)));
    const left = Math.max(0, cx + 10 + wide > width ? cx - 10 - wide : cx + 10);
    const svg = /** @type {SVGElement} */ (event.currentTarget);
    const layer = svg.appendChild(document.createElementNS(svg.namespaceURI, "g"));
    layer.setAttribute("class", "probe");
    patch(layer, [h(
      "g",
      {},
      h("path.axis", { d: `M${cx},${top}V${bottom}` }),
      found.map(({ value, colour }) =>
        h("circle", { cx, cy: sy(value), r: 4, fill: paint(colour) })
      ),
      h("rect.tip", { x: left, y: top, width: wide, height: ROW * rows.length + 8, rx: 5 }),
      rows.map(({ text, colour }, k) =>
        say(left + 7, top + 12 + ROW * k, text, { anchor: "start", colour: colour ?? false })
      ),
    )]);
  }

  return {
    onclick: show,
    onpointermove: (/** @type {PointerEvent} */ event) =>
      event.pointerType === "mouse" && show(event),
    onmouseleave: hide,
  };
}
