// The parts that cells are drawn from: pipes, valves, and the layers that work them.
import { h } from "../engine/dom.js";
import { fixed, label, paint } from "./text.js";

const BORE = 16;

// A path through [x, y] points, with rounded corners.
function route(points) {
  const towards = ([x, y], [u, v]) => `${x + 10 * Math.sign(u - x)},${y + 10 * Math.sign(v - y)}`;
  return points.map((at, k) => {
    if (k === 0) return `M${at}`;
    if (k === points.length - 1) return `L${at}`;
    return `L${towards(at, points[k - 1])}Q${at} ${towards(at, points[k + 1])}`;
  }).join("");
}

// A pipe whose flow is as thick as `value` is large, and full at `full`.
// A negative flow is striped.
export function pipe(points, value, colour, full = 1) {
  const d = route(points), thickness = ((BORE * Math.abs(value)) / full).toFixed(2);
  return [
    h("path.bore", { d, "stroke-width": BORE + 4 }),
    h("path.flow", {
      d, stroke: paint(colour), "stroke-dasharray": value < 0 && "4 2.5",
      style: `stroke-width:${thickness}px`,
    }),
    h("path.drift", { d, "stroke-width": Math.min(3, thickness / 2) }),
  ];
}

// A thin line that carries a signal to a layer, or from a gate to its valve.
export const wire = (points, colour) => h("path.wire", { d: route(points), stroke: paint(colour) });

export const rod = (points, colour) => h("path.rod", { d: route(points), stroke: paint(colour) });

// Two jaws across a pipe. The gap between them is the gate's value.
export function valve(x, y, open, colour, { upright = false } = {}) {
  const jaw = (side) => h("rect.jaw", {
    x: -7, y: side < 0 ? -10 : 0, width: 14, height: 10, rx: 1.5, fill: paint(colour),
    style: `transform:translateY(${((side * open * BORE) / 2).toFixed(2)}px)`,
  });
  return h("g", { transform: `translate(${x},${y})${upright ? "rotate(90)" : ""}` },
    h("rect.solid", { x: -10, y: -21, width: 20, height: 42, rx: 5, stroke: paint(colour) }),
    jaw(-1), jaw(1));
}

// A learned layer, named for its squashing function and tinted by its value.
export function layer(x, y, name, value, colour) {
  const frame = { x: x - 22, y: y - 15, width: 44, height: 30, rx: 6 };
  return h("g", {},
    h("rect.solid", { ...frame, stroke: paint(colour) }),
    h("rect", { ...frame, fill: paint(colour), "fill-opacity": (0.5 * Math.abs(value)).toFixed(3) }),
    label(x, y, name));
}

// Arithmetic with nothing to learn.
export function junction(x, y, name) {
  const width = name.length > 1 ? 46 : 30;
  return h("g", {},
    h("rect.solid", { x: x - width / 2, y: y - 15, width, height: 30, rx: 15, stroke: paint() }),
    name === "+" ? h("path.plus", { d: `M${x - 7},${y}h14M${x},${y - 7}v14` }) : label(x, y, name));
}

export const arrow = (x, y, colour) => h("path", { d: `M${x},${y - 13}l13,13l-13,13z`, fill: paint(colour) });

export const reading = (x, y, name, value, colour, anchor = "middle") =>
  label(x, y, `${name}${name && " = "}${fixed(value)}`, { colour, anchor, class: "reading" });

// parts: { name: [pipes, what sits on them] }. When `lit` lists some of the
// names, the other parts fade.
export function schematic(description, parts, lit) {
  const opacity = (name) => lit && !lit.includes(name) && 0.25;
  const isBore = (node) => node.attrs.class === "bore";
  // Every empty pipe goes down first, so that flows join where pipes meet.
  const depths = [
    ([pipes]) => [pipes].flat(Infinity).filter(isBore),
    ([pipes]) => [pipes].flat(Infinity).filter((node) => !isBore(node)),
    ([, fittings]) => fittings,
  ];
  return h("svg.schematic", { viewBox: "0 0 480 316", role: "img", "aria-label": description },
    h("rect.casing", { x: 46, y: 4, width: 384, height: 284, rx: 18 }),
    depths.map((depth) => Object.entries(parts).map(([name, drawing]) =>
      h("g", { opacity: opacity(name) }, depth(drawing)))));
}
