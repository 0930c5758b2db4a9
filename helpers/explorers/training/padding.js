// An untrained LSTM's answer to three sequences, as it reads on through zeros.
import { chart } from "../js/drawing/chart.js";
import { key } from "../js/drawing/key.js";
import { h } from "../js/engine/dom.js";
import { tr } from "../js/engine/language.js";
import { lstmStep, unroll } from "../js/nets/cells.js";
import { dot, range } from "../js/nets/maths.js";
import { explorer } from "../js/engine/shell.js";
import { fixed, paint, readouts } from "../js/drawing/text.js";

const COLOURS = ["cell", "input", "candidate"];

// The read-out is the candidate's input weights: it looks where the inputs push.
export function compute({ padding, bias, handling }, { W, U, b, sequences }) {
  const units = U[0].length, zeros = range(padding).map(() => 0);
  const weights = { W, U, b: b.map((value, row) => (Math.floor(row / units) === 1 ? bias : value)) };
  const head = W.slice(2 * units, 3 * units).flat();
  const read = (xs) => unroll(lstmStep, weights, xs.map((x) => [x])).h.map((state) => dot(head, state));
  const padded = (xs) => ({ after: [...xs, ...zeros], before: [...zeros, ...xs], packed: xs })[handling];
  return { answers: sequences.map((xs) => read(padded(xs))), truth: sequences.map((xs) => read(xs).at(-1)) };
}

function view({ answers, truth }, { padding, handling }, { data, width, narrow, set }) {
  const real = data.sequences[0].length, before = handling === "before";
  const ends = answers.map((row) => row.at(-1)), spread = (v) => Math.max(...v) - Math.min(...v);
  const start = (before ? 0 : real) + 0.5;
  return [
    chart({
      width, height: narrow ? 232 : 342, right: 30, drag: (step) => set({ padding: step - real }),
      x: { label: tr("step (padding is shaded)"), domain: [0, real + 41] },
      y: { label: tr("the answer so far"), domain: [-0.8, 0.8] },
      lines: answers.map((y, k) => ({ y, colour: COLOURS[k], label: "ABC"[k] })),
      marks: (sx, sy) => [
        h("rect", {
          x: sx(start), width: sx(padding) - sx(0), y: sy(0.8), height: sy(-0.8) - sy(0.8),
          fill: paint("ink"), opacity: 0.13,
        }),
        truth.map((answer, k) => h("circle", {
          cx: sx(real + (before ? padding : 0)), cy: sy(answer), r: 5,
          fill: "none", stroke: paint(COLOURS[k]), "stroke-width": 2,
        })),
      ],
    }),
    key(tr("A ring marks the answer with no padding")),
    readouts([
      { label: tr("largest error"), value: fixed(Math.max(...ends.map((end, k) => Math.abs(end - truth[k]))), 3) },
      { label: tr("spread of answers"), value: fixed(spread(ends), 3) },
      { label: tr("spread with no padding"), value: fixed(spread(truth), 3) },
    ]),
  ];
}

export const render = explorer(compute, view);
