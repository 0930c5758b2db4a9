// One random mask, used to skip updates (zoneout) and to erase them (dropout).
import { chart, panels } from "../js/drawing/chart.js";
import { h } from "../js/engine/dom.js";
import { tr } from "../js/engine/language.js";
import { key, swatch } from "../js/drawing/key.js";
import { range, transpose } from "../js/nets/maths.js";
import { explorer } from "../js/engine/shell.js";
import { label, paint } from "../js/drawing/text.js";

const LEFT = 44, RIGHT = 62;

export function compute({ p, f, draw, shared }, { rolls, writes }) {
  const masks = transpose(rolls[draw - 1].map((units) =>
    units.map((roll) => Number((shared ? units[0] : roll) < p))));
  // c from step 0. A hit replaces the update by the old c (kept = 1) or by zero.
  const path = (mask, kept) => writes.reduce(
    (c, write, t) => [...c, mask[t] * kept * c[t] + (1 - mask[t]) * (f * c[t] + write)], [1]);
  const average = writes.map(() => p);
  return {
    masks,
    plain: path(writes.map(() => 0), 0),
    zoneout: masks.map((mask) => path(mask, 1)),
    dropout: masks.map((mask) => path(mask, 0)),
    zoneout_mean: path(average, 1),
    dropout_mean: path(average, 0),
  };
}

// The steps that write, as a band. Step t is the stretch from t − 1 to t.
function band(writes, sx, top, bottom) {
  const [from, to] = [sx(writes.findIndex(Boolean)), sx(writes.findLastIndex(Boolean) + 1)];
  return h("rect", {
    x: from, width: to - from, y: top, height: bottom - top,
    fill: paint("candidate"), "fill-opacity": 0.2,
  });
}

function maskGrid(title, masks, writes, width, row) {
  const size = (width - LEFT - RIGHT) / writes.length, top = 24, bottom = top + row * masks.length;
  const sx = (t) => +(LEFT + t * size).toFixed(1), side = (size - 1).toFixed(1);
  const squares = (wanted) => masks.flatMap((mask, unit) => mask.map((hit, t) =>
    hit === wanted ? `M${sx(t)},${top + row * unit}h${side}v${row - 1}h-${side}z` : "")).join("");
  return h("svg", { width, height: bottom + 4, role: "img", "aria-label": tr("The mask, by unit and step") },
    label(0, 10, title, { anchor: "start", class: "title" }),
    band(writes, sx, top - 2, bottom + 1),
    h("path.slot", { d: squares(0) }),
    h("path", { d: squares(1), fill: paint() }),
    label(LEFT - 6, (top + bottom) / 2, tr("units"), { anchor: "end", class: "ticks" }));
}

function view(numbers, _, { width, narrow, data: { writes } }) {
  const x = range(writes.length + 1);
  const start = writes.findIndex(Boolean);
  const whole = (name) => numbers[name].filter((c) => c[start] >= numbers.plain[start] - 1e-9).length;
  const panel = (name, title) => (each) => [
    maskGrid(title, numbers.masks, writes, each, narrow ? 5 : 8),
    chart({
      width: each, height: narrow ? 160 : 310, right: RIGHT,
      x: { label: tr("step"), domain: [0, writes.length] },
      y: { label: tr("cell state c: {0} of {1} not wiped by step {2}", whole(name), numbers.masks.length, start), domain: [-2, 1], ticks: [-2, -1, 0, 1] },
      marks: (sx, sy) => [
        band(writes, sx, sy(1), sy(-2)),
      ],
      lines: [
        ...numbers[name].map((y) => ({ x, y, colour: "cell", faint: true })),
        { x, y: numbers.plain, colour: "ink", dash: true, label: tr("plain") },
        { x, y: numbers[`${name}_mean`], colour: "cell", label: tr("mean") },
      ],
    }),
  ];
  return [
    key(swatch("ink", 1, tr("a hit")), swatch("ink", 0.08, tr("no hit")), swatch("candidate", 0.2, tr("steps that write"))),
    panels(width,
      panel("zoneout", tr("Zoneout: a hit keeps the old c")),
      panel("dropout", tr("Dropout: a hit sets c to zero"))),
  ];
}

export const render = explorer(compute, view);
