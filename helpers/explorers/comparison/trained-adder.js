// A trained LSTM and a trained GRU read the adding problem of 1997.
import { chart, panels } from "../js/drawing/chart.js";
import { h } from "../js/engine/dom.js";
import { gruStep, lstmStep, unroll } from "../js/nets/cells.js";
import { readOut, unpack } from "../js/nets/network.js";
import { explorer } from "../js/engine/shell.js";
import { fixed, paint, readouts } from "../js/drawing/text.js";
import { tr } from "../js/engine/language.js";

// [value, marker] at each step. The first and the last are marked −1.
function inputs({ first, v_1, second, v_2 }, values) {
  return values.map((value, k) => {
    if (k + 1 === first) return [v_1, 1];
    if (k + 1 === second) return [v_2, 1];
    return [value, k === 0 || k === values.length - 1 ? -1 : 0];
  });
}

export function compute(values, data) {
  const xs = inputs(values, data.values);
  function run(step, { weights, unit }) {
    const network = unpack(weights), trace = unroll(step, network.cells[0], xs);
    const [target] = readOut(network, trace.h.at(-1));
    return { sum: 4 * (target - 0.5), of: (name) => trace[name].map((row) => row[unit]) };
  }
  const [lstm, gru] = [run(lstmStep, data.LSTM), run(gruStep, data.GRU)];
  return {
    f: lstm.of("f"), i: lstm.of("i"), c: lstm.of("c"), lstmSum: lstm.sum,
    z: gru.of("z"), h: gru.of("h"), gruSum: gru.sum,
  };
}

function view(found, values, { data, width, narrow, set }) {
  const xs = inputs(values, data.values), x = { label: tr("step"), domain: [0, xs.length] };
  const stems = (marked) => (sx, sy) => h("path", {
    d: xs.map(([value, marker], k) =>
      (marker === 1) === marked ? `M${sx(k + 1)},${sy(0)}V${sy(value)}` : "").join(""),
    stroke: marked ? "currentColor" : paint("ink"), opacity: marked ? 1 : 0.5,
    "stroke-width": marked ? 5 : 1.5, "stroke-linecap": "round",
  });
  const line = (label, colour) => ({ label, colour, y: found[label] });
  const column = (name, gates, state) => (each) => [
    chart({
      width: each, height: narrow ? 90 : 130, right: 24, lines: gates, x,
      y: { label: tr("{0}: gates of the summing unit", name), domain: [0, 1], ticks: narrow ? [0, 1] : [0, 0.5, 1] },
    }),
    chart({
      width: each, height: narrow ? 96 : 140, right: 24, lines: [state], x,
      y: { label: tr("{0}: its state", name), domain: [-0.6, 0.6], ticks: [-0.5, 0, 0.5] },
    }),
  ];
  return [
    chart({
      width, height: narrow ? 88 : 110, right: 24, lines: [], x,
      y: { label: tr("Input values, with the marked two in bold"), domain: [-1, 1], ticks: [-1, 0, 1] },
      drag: (step) => set({ [step < (values.first + values.second) / 2 ? "first" : "second"]: step }),
      marks: (sx, sy) => [stems(false)(sx, sy), stems(true)(sx, sy)],
    }),
    panels(width,
      column("LSTM", [line("f", "forget"), line("i", "input")], line("c", "cell")),
      column("GRU", [line("z", "update")], line("h", "hidden"))),
    readouts([
      { label: tr("true sum"), value: fixed(values.v_1 + values.v_2) },
      { label: tr("LSTM says"), value: fixed(found.lstmSum), colour: "cell" },
      { label: tr("GRU says"), value: fixed(found.gruSum), colour: "reset" },
    ]),
  ];
}

export const render = explorer(compute, view);
