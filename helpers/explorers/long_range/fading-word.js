// An untrained RNN reads a story, and the same story with one word changed.
import { chart, panels } from "../js/drawing/chart.js";
import { h } from "../js/engine/dom.js";
import { key, ramp } from "../js/drawing/key.js";
import { rnnStep, unroll } from "../js/nets/cells.js";
import { norm } from "../js/nets/maths.js";
import { explorer } from "../js/engine/shell.js";
import { label, paint, readouts, scientific } from "../js/drawing/text.js";
import { tr } from "../js/engine/language.js";

export function compute({ scale, drive, word }, { U, W, tokens, swaps }) {
  const scaled = (M, factor) => M.map((row) => row.map((weight) => factor * weight));
  const weights = { W: scaled(W, drive), U: scaled(U, scale), b: U.map(() => 0) };
  const read = (story) => unroll(rnnStep, weights, story.map((token) => W[0].map((_, k) => +(k === token)))).h;
  const original = read(tokens);
  const others = swaps.map(({ at, token }) => read(tokens.with(at, token)));
  const gaps = others.map((other) =>
    other.map((state, t) => norm(state.map((value, j) => value - original[t][j]))));
  return { original, changed: others[swaps.findIndex(({ old }) => old === word)], gaps };
}

// The story, each word shaded by the gap between the states after reading it.
function story(words, swap, gaps, t, set, narrow) {
  const most = Math.max(...gaps);
  const chip = (word, k) => h("span", {
    onclick: () => set({ t: k + 1 }),
    style: "padding:1px 3px;border-radius:4px;cursor:pointer;" +
      `background-color:color-mix(in srgb, ${paint("hidden")} ${(60 * gaps[k] / most).toFixed(1)}%, transparent);` +
      `outline:${k + 1 === t ? "1.5px solid" : "none"};` +
      `text-decoration:${k === swap.at ? "underline" : "none"}`,
  }, word);
  return h("div", { style: `display:flex;flex-wrap:wrap;gap:2px 1px;margin:2px;font-size:${narrow ? 14.5 : 18}px` },
    words.map(chip), h("span", { style: "padding:1px 3px" }, "____"));
}

// Both states, unit by unit: bars for the story, rings for the changed one.
function states(width, height, original, changed, swap, title) {
  const [left, top, bottom] = [36, 52, height - 22];
  const size = (width - left) / original.length;
  const x = (j) => +(left + (j + 0.5) * size).toFixed(1);
  const y = (value) => +(top + ((1 - value) / 2) * (bottom - top)).toFixed(1);
  const beside = { anchor: "start" };
  return h("svg", { width, height, role: "img", "aria-label": tr("The two states, unit by unit") },
    label(0, 10, title, { anchor: "start", class: "title" }),
    h("rect", { x: left, y: 27, width: 12, height: 12, fill: paint("hidden") }),
    label(left + 17, 33, tr("with “{0}”", swap.old), { ...beside, colour: "hidden" }),
    h("circle.knob", { cx: left + 136, cy: 33, r: 4 }),
    label(left + 146, 33, tr("with “{0}”", swap.new), beside),
    h("path.grid", { d: [1, 0, -1].map((value) => `M${left},${y(value)}H${width}`).join("") }),
    h("g.ticks", {},
      ["1", "0", "−1"].map((name, k) => label(left - 6, y(1 - k), name, { anchor: "end" })),
      [1, 4, 8, 12, 16].map((unit) => label(x(unit - 1), bottom + 13, unit)),
      label(0, bottom + 14, tr("unit"), beside)),
    h("path", {
      d: original.map((value, j) => `M${x(j)},${y(0)}V${y(value)}`).join(""),
      stroke: paint("hidden"), "stroke-width": (0.66 * size).toFixed(1),
    }),
    changed.map((value, j) => h("circle.knob", { cx: x(j), cy: y(value), r: 4 })));
}

function view({ original, changed, gaps }, { word, t }, { data, width, narrow, set }) {
  const { words, swaps } = data;
  const chosen = swaps.findIndex(({ old }) => old === word);
  const [swap, gap] = [swaps[chosen], gaps[chosen]];
  const title = tr("state h after word {0}", t);
  return [
    story(words, swap, gap, t, set, narrow),
    key(ramp("hidden", 0.6, tr("gap 0"), scientific(Math.max(...gap))), tr("Press a word to go to it")),
    panels(width,
      (each) => states(each, narrow ? 122 : 270, original[t - 1], changed[t - 1], swap, title),
      (each) => chart({
        width: each, height: narrow ? 130 : 270, cursor: t, drag: (t) => set({ t }),
        x: { label: tr("step"), domain: [1, words.length] },
        y: { label: tr("gap between the two states"), log: true, domain: [1e-9, 10] },
        lines: swaps.map(({ old }, k) =>
          ({ y: gaps[k], label: old, colour: k === chosen ? "hidden" : "ink", faint: k !== chosen })),
      })),
    readouts([
      { label: tr("gap at first"), value: scientific(gap[swap.at]) },
      { label: tr("gap now"), value: gap[t - 1] ? scientific(gap[t - 1]) : "0", colour: "hidden" },
      { label: tr("gap at the end"), value: gap.at(-1) ? scientific(gap.at(-1)) : "0" },
    ]),
  ];
}

export const render = explorer(compute, view);
