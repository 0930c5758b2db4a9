// @ts-check
// One unit of a vanilla RNN, unrolled over three inputs, with its arithmetic.
import { fixed, label, paint } from "../js/drawing/text.js";
import { h } from "../js/engine/dom.js";
import { tr } from "../js/engine/language.js";
import { explorer } from "../js/engine/shell.js";
import { rnnStep, unrollUnit } from "../js/nets/cells.js";

/** @typedef {Record<string, number>} Values */

/** @type {(x: number, y: number, text: string, look?: object) => unknown} */
const write = label;

/** @param {Values} values */
export function compute({ x_1, x_2, x_3, W, U, b }) {
  const weights = { W_h: W, U_h: U, b_h: b };
  return { states: [0, ...unrollUnit(rnnStep, "h", weights, [x_1, x_2, x_3], {}).h] };
}

/** An arrow that points right or up, thicker for a larger `weight`.
 * @param {number[]} from @param {number[]} to @param {number} weight @param {string} colour */
function arrow([x0, y0], [x, y], weight, colour) {
  const head = x > x0 ? `M${x - 7},${y - 5}l7,5l-7,5` : `M${x - 5},${y + 7}l5,-7l5,7`;
  return h("path", {
    d: `M${x0},${y0}L${x},${y}${head}`,
    fill: "none",
    stroke: paint(colour),
    "stroke-width": 1 + 1.5 * Math.abs(weight),
    opacity: weight === 0 ? 0.3 : 1,
  });
}

/** @param {number} value @param {number} decimals */
const factor = (value, decimals) => {
  const text = fixed(value, decimals);
  return text.startsWith("−") ? `(${text})` : text;
};

/** @param {{ states: number[] }} numbers @param {Values} values @param {{ width: number }} room */
function view({ states }, values, { width }) {
  const { W, U, b } = values;
  const size = Math.min(width, 520),
    gap = (size - 52) / 3,
    Y = 46,
    zoom = Math.min(1.45, width / size);
  const units = states.map((state, t) => {
    const x = 26 + t * gap;
    const shade = {
      fill: paint(state < 0 ? "ink" : "hidden"),
      "fill-opacity": 0.45 * Math.abs(state),
    };
    return [
      h("circle", { cx: x, cy: Y, r: 24, ...shade, stroke: paint("hidden"), "stroke-width": 2 }),
      write(x, 9, `h_${t}`, { colour: "hidden" }),
      write(x, Y, fixed(state)),
      t > 0 && [
        arrow([x - gap + 27, Y], [x - 28, Y], U, "hidden"),
        write(x - gap / 2, Y - 16, "× U", { colour: "hidden" }),
        arrow([x, Y + 66], [x, Y + 28], W, "ink"),
        write(x - 10, Y + 50, "× W", { anchor: "end" }),
        write(x + 24, Y + 80, `x_${t} = ${fixed(values[`x_${t}`], 1)}`, { anchor: "end" }),
      ],
    ];
  });
  const sums = [1, 2, 3].map((t) => {
    const news = `${fixed(W, 1)}×${factor(values[`x_${t}`], 1)}`;
    const past = `${factor(U, 1)}×${factor(states[t - 1], 2)}`;
    const line = `h_${t} = tanh(${news} + ${past} + ${factor(b, 1)}) = ${fixed(states[t])}`;
    return write(0, 140 + 24 * t, size < 420 ? line.replaceAll(" + ", "+") : line, {
      anchor: "start",
      style: size < 420 && "font-size:13.5px",
    });
  });
  const name = tr(
    "The three states are {0}, {1}, {2}.",
    ...states.slice(1).map((state) => fixed(state)),
  );
  const frame = { width: zoom * size, height: zoom * 228, viewBox: `0 0 ${size} 228` };
  return h("svg", { ...frame, role: "img", "aria-label": name, style: "margin:auto" }, units, sums);
}

export const render = explorer(compute, view);
