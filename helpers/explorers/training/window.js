// A stream cut into windows, and how far back one step's state and gradient reach.
import { h } from "../js/engine/dom.js";
import { dragging } from "../js/engine/gestures.js";
import { tr } from "../js/engine/language.js";
import { key, swatch } from "../js/drawing/key.js";
import { range } from "../js/nets/maths.js";
import { explorer } from "../js/engine/shell.js";
import { fixed, label, paint, readouts } from "../js/drawing/text.js";

const STEPS = 40;

export function compute({ window, now, lag, carry }) {
  const start = now - ((now - 1) % window);
  const since = (first) => range(STEPS).map((k) => +(first <= k + 1 && k + 1 <= now));
  return { state: since(carry ? 1 : start), gradient: since(start), share: Math.max(0, 1 - lag / window) };
}

function view({ state, gradient, share }, { window, now, lag }, { width, narrow, set }) {
  const zoom = narrow ? 1 : 1.45, frame = { width, height: 192 * zoom, viewBox: `0 0 ${width / zoom} 192` };
  width /= zoom;
  const size = (width - 4) / STEPS, left = (step) => 2 + (step - 1) * size, cue = now - lag;
  const row = (y, name, colour, reached) => [
    label(2, y - 11, name, { anchor: "start", colour, class: "title" }),
    reached.map((on, k) => h("rect", {
      x: left(k + 1) + 1, y, width: size - 2, height: 22, rx: 2,
      fill: paint(on ? colour : "ink"), "fill-opacity": on ? 0.85 : 0.13,
    })),
  ];
  const marker = (step, y, name, colour) => [
    h("rect.frame", { x: left(step), y: 62, width: size, height: 26 }),
    h("rect.frame", { x: left(step), y: 118, width: size, height: 26 }),
    h("path", { d: `M${left(step) + size / 2},${y + 8}V62`, stroke: paint(colour), "stroke-width": 2 }),
    label(left(step) + size, y, name, { colour, anchor: step < 5 ? "middle" : "end", class: "title" }),
  ];
  const cuts = range(Math.ceil(STEPS / window) - 1).map((k) => left((k + 1) * window + 1));
  const yes = (reached) => (reached[cue - 1] ? tr("yes") : tr("no"));
  return [
    h("svg", { ...frame, role: "img", "aria-label": tr("Forty steps, cut into windows") },
      row(64, tr("state"), "cell", state), row(120, tr("gradient"), "forget", gradient),
      h("path.cursor", { d: cuts.map((x) => `M${x},60V156`).join("") }),
      marker(now, 10, tr("question"), "hidden"), marker(cue, 28, tr("cue"), "input"),
      [1, 10, 20, 30, 40].map((step) => label(left(step) + size / 2, 166, step, { class: "ticks" })),
      label(width / 2, 183, tr("step"), { class: "ticks" }),
      h("rect.pad.across", { width, height: 160, ...dragging(() => (x) => set({ now: Math.ceil(x / zoom / size) })) })),
    key(swatch("cell", 0.85, tr("reached")), swatch("ink", 0.13, tr("not reached")), tr("A dotted line is a cut"), tr("Drag to move the question")),
    readouts([
      { label: tr("the state can hold the cue"), value: yes(state), colour: "cell" },
      { label: tr("the gradient reaches it"), value: yes(gradient), colour: "forget" },
      { label: tr("such pairs left uncut"), value: `${fixed(100 * share, 0)}%` },
    ]),
  ];
}

export const render = explorer(compute, view);
