// A gradient of length 1 sent back through an untrained RNN and an untrained LSTM.
import { chart } from "../js/drawing/chart.js";
import { lstmStep, rnnStep, unroll } from "../js/nets/cells.js";
import { matvec, norm, times, transpose } from "../js/nets/maths.js";
import { explorer } from "../js/engine/shell.js";
import { readouts, scientific } from "../js/drawing/text.js";
import { tr } from "../js/engine/language.js";

// log10 of the gradient's length at each lag. `back(t, gradient)` takes it from step t to t − 1.
function lengths(steps, units, back) {
  let gradient = Array(units).fill(units ** -0.5);
  const logs = [0];
  for (let t = steps - 1; t > 0; t--) logs.push(Math.log10(norm((gradient = back(t, gradient)))));
  return logs;
}

// Returns dL/dc one step earlier, counting every path. `dh` carries dL/dh along.
function lstmBack({ f, i, g, o, c, h }, U) {
  const UT = transpose(U), H = UT.length, da = U.map(() => 0);
  let dh = c[0].map(() => 0);
  return (t, dc) => {
    for (let k = 0; k < H; k++) {
      const i_t = i[t][k], f_t = f[t][k], g_t = g[t][k], o_t = o[t][k];
      da[k] = dc[k] * g_t * i_t * (1 - i_t);
      da[H + k] = dc[k] * c[t - 1][k] * f_t * (1 - f_t);
      da[2 * H + k] = dc[k] * i_t * (1 - g_t * g_t);
      da[3 * H + k] = dh[k] * h[t][k] * (1 - o_t);
    }
    dh = matvec(UT, da);
    const earlier = [];
    for (let k = 0; k < H; k++) {
      const cosh = Math.cosh(c[t - 1][k]);
      earlier[k] = dc[k] * f[t][k] + (dh[k] * o[t - 1][k]) / (cosh * cosh);
    }
    return earlier;
  };
}

export function compute({ b_f, scale }, { x, rnn, lstm }) {
  const units = rnn.U.length;
  const weights = ({ W, U }, bias) => ({ W, U: U.map((row) => row.map((u) => u * scale)), b: U.map(bias) });
  const plain = weights(rnn, () => 0);
  const gated = weights(lstm, (_, row) => (Math.floor(row / units) === 1 ? b_f : 0));
  const { h } = unroll(rnnStep, plain, x), trace = unroll(lstmStep, gated, x);
  const UT = transpose(plain.U);
  const send = (back) => lengths(x.length, units, back);
  return {
    rnn: send((t, dh) => matvec(UT, dh.map((d, k) => d * (1 - h[t][k] * h[t][k])))),
    direct: send((t, dc) => times(dc, trace.f[t])),
    total: send(lstmBack(trace, gated.U)),
  };
}

function view(logs, _, { width, narrow }) {
  const curves = [
    { key: "rnn", label: "RNN", long: tr("vanilla RNN"), colour: "hidden" },
    { key: "total", label: "LSTM", long: tr("LSTM, all paths"), colour: "cell" },
    { key: "direct", label: tr("direct"), long: tr("LSTM, direct path"), colour: "forget", dash: true },
  ].map((curve) => ({ ...curve, x: logs.rnn.map((_, lag) => lag), y: logs[curve.key].map((p) => 10 ** p) }));
  return [
    chart({
      width, height: narrow ? 280 : 370, lines: curves,
      x: { label: tr("lag: steps back from the loss"), domain: [0, logs.rnn.length - 1] },
      y: { label: tr("length of the gradient"), log: true, domain: [1e-35, 1e10] },
    }),
    readouts(curves.map(({ long, colour, y }) => ({ label: tr("{0}, at lag {1}", long, y.length - 1), colour, value: scientific(y.at(-1)) }))),
  ];
}

export const render = explorer(compute, view);
