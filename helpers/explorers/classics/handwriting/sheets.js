// @ts-check
// Characters on squares of paper: their ink, the next point's Gaussians, and the gates.
import { fixed, paint } from "../../js/drawing/text.js";
import { say } from "../../js/drawing/typed.js";
import { h } from "../../js/engine/dom.js";
import { tr } from "../../js/engine/language.js";
import { range } from "../../js/nets/maths.js";
import { LIFT, LINE } from "./finishing.js";

/** @typedef {import("./finishing.js").Point} Point */
/** @typedef {(point: number[]) => number[]} ToPixels */

const PACE = 70; // milliseconds from one stroke to the next
/** @type {Record<string, string>} */
const TITLES = { forget: tr("forget gate"), input: tr("input gate"), output: tr("output gate") };

/** For a square that shows x and y from −1 to 1. @param {number} side @returns {ToPixels} */
export const pixels = (side, margin = 0) => (point) =>
  point.slice(0, 2).map((value) => +(margin + (value + 1) * (side / 2 - margin)).toFixed(1));

/** @param {Point[]} points @param {ToPixels} at */
const outline = (points, at) =>
  points.map((point, k) => `${k && point[2] === LINE ? "L" : "M"}${at(point)}`).join("");

/** @param {Point[]} points @param {ToPixels} at @param {string} stroke @param {number} width */
export const ink = (points, at, stroke, width) =>
  h("path.ink", { d: outline(points, at), stroke, "stroke-width": width });

/** The network's strokes, which appear in turn whenever `id` is new.
 * @param {Point[]} points @param {ToPixels} at @param {object} look */
export function written(points, at, look) {
  const starts = range(points.length).filter((k) => points[k][2] === LIFT);
  return h(
    "g",
    { stroke: paint("cell"), ...look },
    starts.map((k, n) =>
      h("path.ink.written", {
        d: outline(points.slice(k, starts[n + 1]), at),
        pathLength: 1,
        style: `animation-delay:${n * PACE}ms`,
      })
    ),
  );
}

/** @param {number} side @param {boolean} [chosen] */
export const paper = (side, chosen) =>
  h("rect.slot", {
    x: 1,
    y: 1,
    width: side - 2,
    height: side - 2,
    rx: 8,
    stroke: paint(chosen ? "cell" : "rule"),
    "stroke-width": chosen ? 2 : 1,
  });

/** Each Gaussian as rings at one and two standard deviations, as strong as it is likely.
 * @param {ReturnType<typeof import("./finishing.js").mixture>} gaussians @param {ToPixels} at */
export const clouds = (gaussians, at) =>
  gaussians.filter(({ weight }) => weight > 0.02).map(({ weight, mean, sigma, rho }) =>
    [2, 1].map((reach) => {
      const ring = range(20).map((k) => {
        const u = Math.cos(k * Math.PI / 10), w = Math.sin(k * Math.PI / 10);
        const v = rho * u + Math.sqrt(1 - rho ** 2) * w;
        return at([mean[0] + reach * sigma[0] * u, mean[1] + reach * sigma[1] * v]);
      });
      const opacity = (0.55 * Math.sqrt(weight)).toFixed(2);
      return h("path", { d: `M${ring.join("L")}Z`, fill: paint("hidden"), opacity });
    })
  );

/** The character again, with each line as thick as the gate was open on reaching its end.
 * A dot does the same for the start of a stroke.
 * @param {string} name @param {Point[]} points @param {number[]} values @param {number} side */
export function gateSheet(name, points, values, side) {
  const low = Math.min(...values), high = Math.max(...values), at = pixels(side, 6);
  const marks = points.map((point, k) => {
    const share = (values[k] - low) / (high - low || 1),
      width = (0.8 + share * side / 22).toFixed(1);
    if (point[2] === LINE) {
      return h("path.ink", { d: `M${at(points[k - 1])}L${at(point)}`, "stroke-width": width });
    }
    return h("path.ink", { d: `M${at(point)}h0`, "stroke-width": width });
  });
  const title = TITLES[name];
  return h(
    "svg",
    {
      width: side,
      height: side + 32,
      role: "img",
      "aria-label": tr("The {0} along the line", title),
    },
    h("g", { stroke: paint(name) }, marks),
    say(side / 2, side + 7, title, { colour: name, class: "title" }),
    say(side / 2, side + 23, tr("{0} to {1}", fixed(low), fixed(high)), { class: "ticks" }),
  );
}
