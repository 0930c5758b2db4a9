// @ts-check
// The cells of helpers/nets, with the same blocks of weights in the same order.
import { matvec, sigmoid, times } from "./maths.js";

/** @typedef {ArrayLike<number>} Vector */
/** @typedef {Record<string, number[]>} Values */
/**
 * @typedef {object} Weights
 * @property {Vector[]} W
 * @property {Vector[]} U
 * @property {Vector} b
 * @property {Vector} [d] Makes a GRU reset after U, and not before.
 * @property {Record<string, Vector>} [P] The peepholes of an LSTM's f, i and o.
 * @property {boolean} [stale] The peephole of o reads the old c.
 * @property {string[]} [without] Parts of an LSTM, as AblatedLSTMCell names them.
 * @property {boolean} [coupled] i = 1 − f.
 */
/** @typedef {(weights: Weights, x: Vector, old: Values) => Values} Step */

/** Each value's letter, by the name that a trace gives it.
 * @type {Record<string, string>} */
export const LETTER = {
  input: "i",
  forget: "f",
  reset: "r",
  update: "z",
  candidate: "g",
  output: "o",
  cell: "c",
  hidden: "h",
};

/** @type {string[]} */
const WHOLE = [];

/** W x + U h + b.
 * @param {Weights} weights @param {Vector} x @param {Vector} h @returns {number[]} */
function affine({ W, U, b }, x, h) {
  const a = matvec(U, h), given = x.length ? matvec(W, x) : undefined;
  for (let row = 0; row < a.length; row++) a[row] = (given ? given[row] : 0) + a[row] + b[row];
  return a;
}

/** @type {Step} */
export const rnnStep = (weights, x, old) => {
  const h = affine(weights, x, old.h);
  for (let k = 0; k < h.length; k++) h[k] = Math.tanh(h[k]);
  return { h };
};

/** @type {Step} */
export const lstmStep = (weights, x, old) => {
  const { P, stale, coupled, without = WHOLE } = weights;
  const hasF = !without.includes("forget gate"), hasI = !without.includes("input gate");
  const hasO = !without.includes("output gate");
  const squashG = !without.includes("candidate tanh"), squashC = !without.includes("output tanh");
  const H = old.h.length, a = affine(weights, x, old.h);
  const f = new Array(H), i = new Array(H), g = new Array(H);
  const o = new Array(H), c = new Array(H), h = new Array(H);
  for (let k = 0; k < H; k++) {
    const c0 = old.c[k];
    f[k] = hasF ? sigmoid(a[H + k] + (P ? P.f[k] * c0 : 0)) : 1;
    i[k] = hasI ? sigmoid(a[k] + (P ? P.i[k] * c0 : 0)) : 1;
    if (coupled) i[k] = 1 - f[k];
    g[k] = squashG ? Math.tanh(a[2 * H + k]) : a[2 * H + k];
    c[k] = f[k] * c0 + i[k] * g[k];
    o[k] = hasO ? sigmoid(a[3 * H + k] + (P ? P.o[k] * (stale ? c0 : c[k]) : 0)) : 1;
    h[k] = o[k] * (squashC ? Math.tanh(c[k]) : c[k]);
  }
  return { f, i, g, o, c, h };
};

/** @type {Step} */
export const gruStep = ({ W, U, b, d }, x, old) => {
  const H = old.h.length, given = matvec(W, x), past = matvec(U, old.h);
  const r = new Array(H), z = new Array(H), g = new Array(H), h = new Array(H);
  for (let k = 0; k < H; k++) {
    r[k] = sigmoid(given[k] + b[k] + past[k]);
    z[k] = sigmoid(given[H + k] + b[H + k] + past[H + k]);
  }
  const heard = d ? past : matvec(U, times(r, old.h));
  for (let k = 0, row = 2 * H; k < H; k++, row++) {
    g[k] = Math.tanh(given[row] + b[row] + (d ? r[k] * (heard[row] + d[k]) : heard[row]));
    h[k] = z[k] * old.h[k] + (1 - z[k]) * g[k];
  }
  return { r, z, g, h };
};

/** @param {Weights} weights @returns {Values} */
export function zeroState({ U }) {
  const zeros = Array.from(new Float64Array(U[0].length));
  return { h: zeros, c: zeros };
}

/** xs[time][feature] -> { name: values[time][unit] }, from zeros or `start`.
 * @param {Step} step @param {Weights} weights @param {Vector[]} xs @param {Values} [start] */
export function unroll(step, weights, xs, start = {}) {
  let state = { ...zeroState(weights), ...start };
  /** @type {Record<string, number[][]>} */
  const trace = {};
  for (const x of xs) {
    state = step(weights, x, state);
    for (const name in state) (trace[name] ??= []).push(state[name]);
  }
  return trace;
}

/** The values of a cell's first unit: { name: values[time] }.
 * @param {Record<string, number[][]>} trace */
export const firstUnit = (trace) =>
  Object.fromEntries(
    Object.entries(trace).map(([name, steps]) => [name, steps.map((units) => units[0])]),
  );

/** The weights of one unit with one input. `blocks` names its gates in order,
 * and `values` holds W_f, U_f, b_f and so on. What it leaves out is zero.
 * @param {string} blocks @param {Record<string, number>} values @returns {Weights} */
export function unitWeights(blocks, values) {
  const [W, U, b] = [..."WUb"].map((kind) =>
    [...blocks].map((gate) => values[`${kind}_${gate}`] ?? 0)
  );
  return { W: W.map((weight) => [weight]), U: U.map((weight) => [weight]), b };
}

/** `unroll` for such a unit: xs[time] -> { name: values[time] }.
 * @param {Step} step @param {string} blocks @param {Record<string, number>} values
 * @param {number[]} xs @param {Values} [start] */
export const unrollUnit = (step, blocks, values, xs, start) =>
  firstUnit(unroll(step, unitWeights(blocks, values), xs.map((x) => [x]), start));
