// A gradient of length 1 sent back from the last state of an RNN.
import { chart } from "../js/drawing/chart.js";
import { keeper } from "../js/engine/keep.js";
import { rnnStep, unroll } from "../js/nets/cells.js";
import { matvec, norm, range, transpose } from "../js/nets/maths.js";
import { explorer } from "../js/engine/shell.js";
import { fixed, readouts, scientific } from "../js/drawing/text.js";
import { tr } from "../js/engine/language.js";

// Lengths are returned as powers of ten, so that tiny ones can be compared.
export function compute({ scale, drive, length, matrix }, data) {
  const U = data.U[matrix], back = transpose(U), H = U.length;
  const weights = {
    W: U.map((row, j) => row.map((_, k) => drive * (j === k))),
    U: U.map((row) => row.map((weight) => scale * weight)),
    b: U.map(() => 0),
  };
  const states = unroll(rnnStep, weights, data.inputs.slice(0, length)).h;
  let delta = U.map(() => H ** -0.5), size = 1;
  const powers = [0], throughTanh = [];
  for (let t = length - 1; t > 0; t--) {
    for (let j = 0; j < H; j++) delta[j] *= 1 - states[t][j] * states[t][j];
    throughTanh.push(norm(delta) / size);
    delta = matvec(back, delta);
    for (let j = 0; j < H; j++) delta[j] *= scale;
    size = norm(delta);
    powers.push(Math.log10(size));
  }
  return { powers, throughTanh };
}

function view({ powers, throughTanh }, { scale, length }, { width, narrow }) {
  const lags = range(length), last = length - 1;
  const factors = throughTanh.map((_, k) => 10 ** (powers[k + 1] - powers[k]));
  const shared = { width, right: 66 };
  const across = { label: tr("lag"), domain: [0, last] };
  return [
    chart({
      ...shared, height: narrow ? 210 : 240, x: across,
      y: { label: tr("length of the gradient"), log: true, domain: [1e-15, 1e5] },
      lines: [
        { x: lags, y: lags.map((lag) => scale ** lag), label: tr("bound"), dash: true },
        { x: lags, y: powers.map((power) => 10 ** power), label: tr("gradient"), colour: "hidden" },
      ],
    }),
    chart({
      ...shared, height: 170, x: { ...across, label: tr("lag: steps back from the end") },
      y: { label: tr("what each step multiplies it by"), domain: [0, 2], ticks: [0, 1, 2] },
      lines: [
        { x: [0, last], y: [scale, scale], label: "‖U‖", dash: true },
        { y: factors, label: tr("both"), colour: "hidden" },
        { y: throughTanh, label: "tanh", colour: "candidate", dash: true }, // at ‖U‖ = 1 they coincide
      ],
    }),
    readouts([
      { label: tr("typical factor"), value: fixed(10 ** (powers[last] / last)), colour: "hidden" },
      { label: tr("left at lag {0}", last), value: scientific(10 ** powers[last]), colour: "hidden" },
      { label: tr("bound {0}", `‖U‖^{${last}}`), value: scientific(scale ** last) },
    ]),
  ];
}

const DRIVES = [0.5, 0.6], keep = keeper();

const challenge = {
  goal: tr("Find one weight scale at which the gradient survives, between 0.1 and 10 at lag 99, under a drive of 0.5 and also of 0.6."),
  judge(values, data) {
    const powers = keep("powers", [values.scale, values.matrix, data], () =>
      DRIVES.map((drive) => compute({ ...values, drive, length: 100 }, data).powers[99]));
    // A near miss must not be rounded to the limit.
    const size = (power) => Math.abs(power) <= 1 ? 10 ** power : 10 ** (Math.sign(power) * Math.max(1.03, Math.abs(power)));
    return {
      met: powers.every((power) => Math.abs(power) <= 1),
      score: tr("{0} and {1}", ...powers.map((power) => scientific(size(power)))),
    };
  },
};

export const render = explorer(compute, view, challenge);
