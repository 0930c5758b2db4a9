// The recorded values of a reader's own layer: all its units, and one in detail.
import { activity, colourOf, isSigned, titleOf } from "../js/drawing/activity.js";
import { h } from "../js/engine/dom.js";
import { pointIn } from "../js/engine/gestures.js";
import { key, ramp } from "../js/drawing/key.js";
import { range } from "../js/nets/maths.js";
import { floats, once } from "../js/nets/network.js";
import { explorer } from "../js/engine/shell.js";
import { fixed, label, paint } from "../js/drawing/text.js";
import { tr } from "../js/engine/language.js";

const LEFT = 44, RIGHT = 14, TOP = 22, SHADES = 8;

// A table of (time, units), and its picture as one path for each shade.
const table = once(({ entries, units }) => {
  const flat = floats(entries), paths = new Map();
  const full = flat.reduce((most, value) => Math.max(most, Math.abs(value)), 1);
  flat.forEach((value, k) => {
    const shade = Math.round((SHADES * value) / full);
    if (shade) paths.set(shade, `${paths.get(shade) ?? ""}M${Math.floor(k / units)},${k % units}h1v1h-1z`);
  });
  return { flat, units, full, paths: [...paths] };
});

const chosen = ({ show, part }, data) => table(data.tables[part ?? data.parts[0]][show]);

export function compute(values, data) {
  const { flat, units } = chosen(values, data), row = Math.min(values.row ?? 0, units - 1);
  return { unit: data.units[row], values: data.tokens.map((_, t) => flat[t * units + row]) };
}

function view({ unit, values }, settings, context) {
  const { data, width, narrow, set } = context, height = narrow ? 115 : 170;
  const { units, full, paths } = chosen(settings, data), name = settings.show, signed = isSigned(name);
  const across = width - LEFT - RIGHT, tall = height / units, row = data.units.indexOf(unit);
  function pick(event) {
    const y = pointIn(event)[1] - TOP;
    if (units > 1) set({ row: Math.min(units - 1, Math.max(0, Math.floor(y / tall))) });
  }
  const ticks = (count) => [...new Set(range(3).map((k) => Math.round((k * (count - 1)) / 2)))];
  return [
    h("svg", { width, height: TOP + height + 22, role: "img", "aria-label": tr("{0} of every unit at every step", titleOf(name)) },
      label(0, 10, tr("{0}, by unit", titleOf(name)), { anchor: "start", class: "title" }),
      label(0, TOP + height + 14, tr("step"), { anchor: "start", class: "ticks" }),
      ticks(values.length).map((k) =>
        label(LEFT + ((k + 0.5) * across) / values.length, TOP + height + 13, k + 1, { class: "ticks" })),
      ticks(units).map((k) => label(LEFT - 6, TOP + (k + 0.5) * tall, data.units[k], { anchor: "end", class: "ticks" })),
      h("g", { transform: `translate(${LEFT},${TOP}) scale(${across / values.length},${tall})`, "shape-rendering": "crispEdges" },
        paths.map(([shade, d]) =>
          h("path", { d, fill: paint(shade < 0 ? "ink" : colourOf(name)), "fill-opacity": Math.abs(shade) / SHADES }))),
      h("rect.frame", { x: LEFT, y: TOP + row * tall, width: across, height: tall }),
      h("rect.pad", { x: LEFT, y: TOP, width: across, height: height, onclick: pick })),
    key(ramp(colourOf(name), 1, signed ? fixed(-full, 1) : "0", fixed(full, 1), signed), tr("Press a row to follow it")),
    activity(context, { name, unit, values, tokens: data.tokens, spaced: data.spaced }),
  ];
}

export const render = explorer(compute, view);
