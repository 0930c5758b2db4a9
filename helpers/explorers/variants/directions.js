// Which inputs reach an output of a stacked, bidirectional network, and how strongly.
// Each sweep is one GRU unit at rest, for which dh_t = z dh_{t−1} + (1 − z) dx_t.
import { h } from "../js/engine/dom.js";
import { tr } from "../js/engine/language.js";
import { range } from "../js/nets/maths.js";
import { explorer } from "../js/engine/shell.js";
import { fixed, label, paint, readouts } from "../js/drawing/text.js";

// The step, counted from 0, at which each direction of the top layer is read.
function readAt({ read, t, both }, steps) {
  if (read === "final_state") return [steps - 1, both ? 0 : null];
  if (read === "h_n[-1]") return both ? [null, 0] : [steps - 1, null];
  return [t - 1, both ? t - 1 : null];
}

// Backpropagate from one direction of the top layer, read at step `at`.
// Returns the derivative by each input, and by each state as [layer][direction][step].
function influence({ layers, both, z }, steps, direction, at) {
  const directions = range(both ? 2 : 1), states = [];
  let above = directions.map((d) => range(steps).map((k) => +(d === direction && k === at)));
  let inputs;
  for (let layer = layers - 1; layer >= 0; layer--) {
    states[layer] = above.map((row, d) => {
      const total = [...row], order = d ? range(steps) : range(steps).reverse();
      order.slice(1).forEach((k, j) => (total[k] += z * total[order[j]]));
      return total;
    });
    inputs = range(steps).map((k) => (1 - z) * states[layer].reduce((sum, row) => sum + row[k], 0));
    above = directions.map(() => inputs.map((value) => value / directions.length));
  }
  return { inputs, states };
}

const halves = (values, steps) =>
  readAt(values, steps).map((at, direction) => influence(values, steps, direction, at));

export function compute(values, { words }) {
  const [forward, backward] = halves(values, words.length);
  return { forward: forward.inputs, backward: backward.inputs };
}

const LEFT = 54, BOX = 62, GAP = 20, WORDS = 2 * (BOX + GAP) + 12, BARS = 58;
const TITLES = [tr("pull of each word on the forward half"), tr("pull of each word on the backward half")];

function arrow(x, y, dx, dy, colour, lit) {
  const [u, v] = [Math.sign(dx), Math.sign(dy)];
  const head = `m${-4 * (u + v)},${-4 * (v + u)}l${4 * (u + v)},${4 * (v + u)}l${4 * (v - u)},${4 * (u - v)}`;
  return h("path.wire", { d: `M${x},${y}l${dx},${dy}${head}`, stroke: paint(colour), opacity: lit ? 1 : 0.2 });
}

function network(values, words, middle, size) {
  const steps = words.length, paths = halves(values, steps), reads = readAt(values, steps);
  const lit = (layer, d, k) => paths.some(({ states }) => states[layer]?.[d]?.[k] > 0);
  const radius = Math.min(9, size / 5);
  return range(2).map((layer) => {
    const top = 2 + (1 - layer) * (BOX + GAP), present = layer < values.layers;
    const node = (d, k) => {
      const y = top + (d ? 16 : BOX - 16), way = d ? -1 : 1, next = k + way;
      const read = layer === values.layers - 1 && reads[d] === k;
      return [
        next >= 0 && next < steps && arrow(middle(k) + way * (radius + 2), y,
          way * (size - 2 * radius - 6), 0, "hidden", lit(layer, d, next)),
        h("circle", { cx: middle(k), cy: y, r: radius, fill: paint("hidden"), opacity: lit(layer, d, k) ? 1 : 0.2 }),
        read && h("circle.frame", { cx: middle(k), cy: y, r: radius + 3.5, style: "stroke-width:2.5" }),
      ];
    };
    return h("g", { opacity: present ? 1 : 0.35 },
      label(0, top + BOX / 2, tr("layer {0}", layer + 1), { anchor: "start", class: "ticks" }),
      range(steps).map((k) => [
        h("rect.casing", { x: middle(k) - radius - 6, y: top, width: 2 * radius + 12, height: BOX, rx: 12 }),
        present && arrow(middle(k), top + BOX + GAP - 3, 0, 6 - GAP,
          layer ? "hidden" : "ink", lit(layer, 0, k) || lit(layer, 1, k)),
      ]),
      present && range(values.both ? 2 : 1).map((d) => range(steps).map((k) => node(d, k))));
  });
}

function bars(row, d, middle, size, largest) {
  const floor = WORDS + 40 + (d + 1) * BARS + d * 14;
  const number = (value) => (value === 0 ? "–" : value < 0.005 ? "<.01" : fixed(value).slice(1));
  return h("g", {},
    label(0, floor - BARS, TITLES[d], { anchor: "start", class: "title" }),
    h("path.axis", { d: `M${LEFT},${floor}h${size * row.length}` }),
    row.map((value, k) => {
      const height = value && Math.max(1.5, ((BARS - 26) * value) / largest);
      return [
        h("rect", { x: middle(k) - 11, width: 22, y: floor - height, height, fill: paint("hidden") }),
        label(middle(k), floor - height - 9, number(value), { class: "ticks" }),
      ];
    }));
}

function span(row) {
  const [first, last] = [row.findIndex(Boolean) + 1, row.findLastIndex(Boolean) + 1];
  return !first ? tr("not used") : first === last ? tr("step {0} only", first) : tr("steps {0} to {1}", first, last);
}

function view({ forward, backward }, values, { data: { words }, width }) {
  const size = (width - LEFT) / words.length, rows = [forward, backward];
  const middle = (k) => +(LEFT + (k + 0.5) * size).toFixed(1);
  const seen = rows.map((row, d) => ({ label: d ? tr("backward half has read") : tr("forward half has read"), value: span(row), colour: "hidden" }));
  const name = tr("The forward half has read: {0}. The backward half has read: {1}.", seen[0].value, seen[1].value);
  return [
    h("svg", { width, height: WORDS + 2 * BARS + 58, role: "img", "aria-label": name },
      network(values, words, middle, size),
      label(0, WORDS - 2, tr("input"), { anchor: "start", class: "ticks" }),
      label(0, WORDS + 15, tr("step"), { anchor: "start", class: "ticks" }),
      words.map((word, k) => [
        label(middle(k), WORDS - 2, word, { opacity: forward[k] + backward[k] > 0 ? 1 : 0.4 }),
        label(middle(k), WORDS + 15, k + 1, { class: "ticks" }),
      ]),
      rows.map((row, d) => bars(row, d, middle, size, Math.max(...forward, ...backward)))),
    readouts(seen),
  ];
}

export const render = explorer(compute, view);
