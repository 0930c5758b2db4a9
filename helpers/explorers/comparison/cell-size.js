// The weights of the three cells drawn to scale, and what they cost.
import { h } from "../js/engine/dom.js";
import { explorer } from "../js/engine/shell.js";
import { label, paint } from "../js/drawing/text.js";
import { tr } from "../js/engine/language.js";

const CELLS = [
  { name: "RNN", colour: "hidden", states: 1, blocks: { h: "hidden" } },
  { name: "GRU", colour: "reset", states: 1, blocks: { r: "reset", z: "update", g: "candidate" } },
  {
    name: "LSTM", colour: "cell", states: 2,
    blocks: { i: "input", f: "forget", g: "candidate", o: "output" },
  },
];
const TOP = 42, ROW = 21;

const blockCount = (cell) => Object.keys(cell.blocks).length;

function costs(cell, units, { inputs, layers, both }) {
  const directions = both ? 2 : 1;
  const rows = directions * blockCount(cell) * units;
  const weights = rows * (inputs + units) + (layers - 1) * rows * (directions + 1) * units;
  const state = layers * directions * cell.states * units;
  return { units, parameters: weights + 2 * layers * rows, products: weights, state };
}

export function compute(values) {
  const budget = costs(CELLS[2], values.units, values).parameters;
  const found = CELLS.map((cell) => {
    const miss = (units) => Math.abs(costs(cell, units, values).parameters - budget);
    let units = values.units;
    while (values.equal && miss(units + 1) < miss(units)) units++;
    return costs(cell, units, values);
  });
  return Object.fromEntries(Object.keys(found[0]).map((key) => [key, found.map((f) => f[key])]));
}

function matrices(cell, middle, wide, tall) {
  const left = middle - (wide + tall) / 2;
  return Object.entries(cell.blocks).map(([name, colour], k) => {
    const box = { y: TOP + k * tall, height: Math.max(0.5, tall - 1) };
    return h("g", { fill: paint(colour) },
      h("rect", { ...box, x: left, width: Math.max(0.5, wide - 1), opacity: 0.28 }),
      h("rect", { ...box, x: left + wide, width: tall, opacity: 0.58 }),
      tall > 17 && wide > 22 && label(left + wide / 2, box.y + tall / 2, `W_${name}`),
      tall > 20 && label(left + wide + tall / 2, box.y + tall / 2, `U_${name}`));
  });
}

function view({ units, parameters, products, state }, { inputs }, { width, narrow }) {
  const picture = narrow ? 170 : 280;
  const left = 84, column = (width - left) / 3;
  const middle = (k) => left + (k + 0.5) * column;
  const scale = Math.min(picture / (4 * units[2]), (column - 6) / (inputs + units[0]));
  const whole = (counts) => counts.map((count) => count.toLocaleString("en-GB"));
  const table = Object.entries({
    [tr("units")]: whole(units),
    [tr("parameters")]: whole(parameters),
    [tr("of LSTM’s")]: parameters.map((count) => `${Math.round((100 * count) / parameters[2])}%`),
    [tr("× per step")]: whole(products),
    [tr("state size")]: whole(state),
  });
  const base = TOP + picture + 6;
  const name = tr("The weight matrices of an RNN, a GRU and an LSTM, and their sizes");
  return h("svg", { width, height: base + table.length * ROW + 4, role: "img", "aria-label": name },
    label(0, 8, tr("First layer, to scale: W on the left, U on the right"), { anchor: "start", class: "ticks" }),
    CELLS.map((cell, k) => h("g", {},
      label(middle(k), TOP - 13, cell.name, { colour: cell.colour, class: "title" }),
      matrices(cell, middle(k), inputs * scale, units[k] * scale))),
    table.map(([title, entries], r) => {
      const y = base + (r + 0.5) * ROW;
      return h("g", { class: title === tr("parameters") && "title" },
        h("path.grid", { d: `M0,${base + r * ROW}H${width}` }),
        label(0, y, title, { anchor: "start" }),
        entries.map((entry, k) => label(middle(k), y, entry)));
    }));
}

export const render = explorer(compute, view);
