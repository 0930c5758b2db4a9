// A trained LSTM and a trained GRU read n a's, and then b's.
import { chart, panels } from "../js/drawing/chart.js";
import { h } from "../js/engine/dom.js";
import { gruStep, lstmStep, unroll } from "../js/nets/cells.js";
import { range, sigmoid, transpose } from "../js/nets/maths.js";
import { readOut, unpack } from "../js/nets/network.js";
import { explorer } from "../js/engine/shell.js";
import { label, paint, readouts } from "../js/drawing/text.js";
import { tr } from "../js/engine/language.js";

const [START, A, B] = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
const TICK = { class: "ticks" };
const SPARE = 10; // b's read beyond the nth, in case the network is late

function read(step, memory, packed, n) {
  const network = unpack(packed);
  const trace = unroll(step, network.cells[0], [START, ...Array(n).fill(A), ...Array(n + SPARE).fill(B)]);
  const end = trace.h.map((state) => sigmoid(readOut(network, state)[2]));
  const stop = end.slice(n + 1).findIndex((chance) => chance > 0.5) + 1;
  return { memory: transpose(trace[memory]), end, stop };
}

export function compute({ n, seed }, data) {
  const lstm = read(lstmStep, "c", data.LSTM[seed], n);
  const gru = read(gruStep, "h", data.GRU[seed], n);
  return {
    lstmMemory: lstm.memory, lstmEnd: lstm.end, lstmStop: lstm.stop,
    gruMemory: gru.memory, gruEnd: gru.end, gruStop: gru.stop,
  };
}

function column(n, narrow, name, colour, title, reach, memory, end, stop) {
  const steps = range(end.length), domain = [0, end.length - 1];
  const shade = (low, high) => (sx, sy) => h("rect", {
    x: sx(n), width: sx(2 * n) - sx(n), y: sy(high), height: sy(low) - sy(high),
    fill: paint("ink"), opacity: 0.13,
  });
  const verdict = !stop ? tr("none by {0} ✗", n + SPARE) : `${stop} ${stop === n ? "✓" : "✗"}`;
  return (width) => [
    readouts([{ label: tr("b’s after which the {0} expects the end", name), value: verdict, colour }]),
    chart({
      width, height: narrow ? 140 : 260, cursor: 2 * n, x: { label: tr("step"), domain },
      y: { label: title, domain: [-reach, reach] },
      lines: memory.map((y) => ({ x: steps, y, colour })),
      marks: (sx, sy) => [
        shade(-reach, reach)(sx, sy),
        n > 2 && [label(sx(n / 2), sy(reach) - 7, "a", TICK), label(sx(1.5 * n), sy(reach) - 7, "b", TICK)],
      ],
    }),
    chart({
      width, height: narrow ? 84 : 100, cursor: 2 * n, x: { label: tr("step"), domain },
      y: { label: tr("Chance that the end may come next"), domain: [0, 1], ticks: [0, 1] },
      lines: [{ x: steps, y: end, colour }], marks: shade(0, 1),
    }),
  ];
}

function view(found, { n }, { width, narrow }) {
  const reach = 10 * Math.ceil(Math.max(...found.lstmMemory.flat().map(Math.abs)) / 10);
  return panels(width,
    column(n, narrow, "LSTM", "cell", tr("Cell state c of each unit"), reach,
      found.lstmMemory, found.lstmEnd, found.lstmStop),
    column(n, narrow, "GRU", "reset", tr("Hidden state h of each unit"), 1,
      found.gruMemory, found.gruEnd, found.gruStop));
}

export const render = explorer(compute, view);
