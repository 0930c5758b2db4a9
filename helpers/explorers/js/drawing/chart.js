// Line charts, drawn at their true size so that lettering never shrinks.
import { h } from "../engine/dom.js";
import { dragging } from "../engine/gestures.js";
import { breadth, tr } from "../engine/language.js";
import { range } from "../nets/maths.js";
import { probe } from "./probe.js";
import { fixed, label, paint } from "./text.js";

// An axis covers its `domain`, and grows when the data would not fit in it.
function axis({ domain, log, ticks, format }, data, from, to, spacing) {
  const warp = log ? Math.log10 : (value) => value;
  let [low, high] = domain ? domain.map(warp) : [Infinity, -Infinity];
  const [wantLow, wantHigh] = [low, high];
  for (let k = 0; k < data.length; k++) {
    const value = warp(data[k]);
    if (!Number.isFinite(value)) continue;
    low = Math.min(low, value);
    high = Math.max(high, value);
  }
  if (high === low) high += 1;
  const rough = ((high - low) * spacing) / Math.abs(to - from);
  const power = 10 ** Math.floor(Math.log10(rough));
  const nice = [1, 2, 5, 10].map((m) => m * power).find((size) => size >= rough);
  const step = log ? Math.max(1, nice) : nice;
  if (low < wantLow - 1e-9) low = Math.floor(low / step) * step;
  if (high > wantHigh + 1e-9) high = Math.ceil(high / step) * step;
  const first = Math.ceil(low / step - 1e-9);
  const places = ticks?.map(warp) ??
    range(Math.floor(high / step + 1e-9) - first + 1).map((k) => (first + k) * step);
  const decimals = (place) => (String(+place.toFixed(6)).split(".")[1] ?? "").length;
  const digits = Math.max(0, ...places.map(decimals));
  const name = (place) => {
    if (format) return format(log ? 10 ** place : place);
    if (!log) return fixed(place, digits);
    return place ? `10^{${fixed(place, 0)}}` : "1";
  };
  const stretch = (to - from) / (high - low);
  const pixel = (place) => Math.round(10 * (from + (place - low) * stretch)) / 10;
  return {
    scale: (value) => pixel(warp(value)),
    at(pixel) {
      const place = Math.max(low, Math.min(high, low + (pixel - from) / stretch));
      return log ? 10 ** place : place;
    },
    ticks: places.map((place) => ({ at: pixel(place), name: name(place) })),
  };
}

// In tenths of a pixel: whole numbers are far quicker to write out and to read back.
function trail(line, sx, sy) {
  let d = "", last = null;
  line.y.forEach((value, k) => {
    const x = Math.round(10 * sx(line.x[k])), y = Math.round(10 * sy(value));
    const visible = Number.isFinite(x + y);
    if (visible && line.dots) d += `M${x},${y}h0`;
    else if (visible) d += `${last === null ? "M" : "L"}${x},${y}`;
    last = visible ? y / 10 : null;
    line.end = last ?? line.end;
  });
  return h("path.line", {
    d, transform: "scale(0.1)", stroke: paint(line.colour), "stroke-dasharray": line.dash && "50 50",
    "stroke-width": line.dots ? 70 : line.faint ? 12 : 24, opacity: line.faint && 0.55,
  });
}

// Labels beside the lines' ends, pushed apart where they would collide.
function endLabels(lines, x, top, bottom) {
  const named = lines.filter((line) => line.label && line.end !== undefined);
  let least = top;
  return named.sort((a, b) => a.end - b.end).map((line, k) => {
    const y = Math.max(least, Math.min(line.end, bottom - 15 * (named.length - 1 - k)));
    least = y + 15;
    return label(x, y, line.label, { colour: line.colour, anchor: "start" });
  });
}

// x, y: { label, domain?, log?, ticks?, format? }.
// lines: [{ y, x?, colour, label?, dash?, dots?, faint? }]; x defaults to 1, 2, ...
// cursor: an x to mark. marks(sx, sy): anything else, drawn under the lines.
// right: the room for labels; charts that share it line up.
// drag(x): told each place that is dragged to. x.tell(x): a place in words, for the probe.
/** @param {Record<string, any>} picture */
export function chart({ width, height = 190, x, y, lines, cursor, marks, right, drag }) {
  lines = lines.map((line) => ({ ...line, x: line.x ?? line.y.map((_, k) => k + 1) }));
  const letters = lines.map((line) => breadth((line.label ?? "").replace(/[_^{}]/g, "")));
  const brief = breadth(x.label) <= 4; // it fits beside the ticks
  const [left, top, bottom] = [44, 28, height - (brief ? 22 : 38)];
  const edge = width - (right ?? 14 + 7 * Math.max(0, ...letters));
  const all = (key) => [].concat(...lines.map((line) => line[key]));
  const across = axis(x, all("x"), left, edge, 45);
  const up = axis(y, all("y"), bottom, top, 22);
  const grid = up.ticks.map(({ at }) => `M${left},${at}H${edge}`).join("");
  const notches = across.ticks.map(({ at }) => `M${at},${bottom}v4`).join("");
  const name = tr("{0} against {1}", y.label, x.label).replace(/[_^{}]/g, "");
  const reading = probe({
    lines, sx: across.scale, sy: up.scale, top, bottom, width,
    name: (at, written) => x.tell?.(at) ?? `${x.label.split(/[:,(：，（]/)[0].trim()} ${written}`,
  });
  return h("svg.chart", { width, height, role: "img", "aria-label": name, ...reading },
    label(0, 10, y.label, { anchor: "start", class: "title" }),
    h("path.grid", { d: grid }),
    h("path.axis", { d: `M${left},${bottom}H${edge}${notches}` }),
    h("g.ticks", {}, up.ticks.map(({ at, name }) => label(left - 6, at, name, { anchor: "end" }))),
    h("g.ticks", {}, across.ticks.map(({ at, name }) => label(at, bottom + 13, name))),
    brief ? label(0, bottom + 14, x.label, { anchor: "start", class: "ticks" })
      : label((left + edge) / 2, height - 9, x.label, { class: "ticks" }),
    cursor != null && h("path.cursor", { d: `M${across.scale(cursor)},${top - 4}V${bottom}` }),
    h("g", {}, marks?.(across.scale, up.scale)),
    h("g", {}, lines.map((line) => trail(line, across.scale, up.scale))),
    h("g", {}, endLabels(lines, edge + 7, top, bottom)),
    drag && h("rect.pad.across", {
      x: left - 8, y: top, width: edge - left + 16, height: bottom - top,
      ...dragging(() => (pixel) => drag(across.at(pixel))),
    }));
}

// Drawings side by side where there is room, else one above the other.
// Each panel is a function of its own width.
export function panels(width, ...draws) {
  const gap = 16;
  const each = width < Math.min(620, 240 * draws.length) ? width : Math.floor((width - gap * (draws.length - 1)) / draws.length);
  return h("div.panels", {}, draws.map((draw) => h("div", { style: `width:${each}px` }, draw(each))));
}
