// The cells of helpers/cells.py, on plain arrays. Weights are { W, U, b } with
// the same blocks in the same order; a GRU that resets after U also has d.

export const range = (count) => Array(Math.max(0, count)).fill(0).map((_, k) => k);
export const sigmoid = (a) => 1 / (1 + Math.exp(-a));
export const add = (u, v) => u.map((value, k) => value + v[k]);
export function times(u, v) {
  const product = [];
  for (let k = 0; k < u.length; k++) product[k] = u[k] * v[k];
  return product;
}
export const norm = (v) => Math.sqrt(dot(v, v));
export const transpose = (M) => M[0].map((_, k) => M.map((row) => row[k]));

export function dot(u, v) {
  let sum = 0;
  for (let k = 0; k < v.length; k++) sum += u[k] * v[k];
  return sum;
}

// Four rows at a time share each load of v, and do not wait on one another.
export function matvec(M, v) {
  const sums = [];
  for (let row = 0; row < M.length; row += 4) {
    const p = M[row], q = M[row + 1] ?? p, r = M[row + 2] ?? p, s = M[row + 3] ?? p;
    let a = 0, b = 0, c = 0, d = 0;
    for (let k = 0; k < v.length; k++) {
      const entry = v[k];
      a += p[k] * entry; b += q[k] * entry; c += r[k] * entry; d += s[k] * entry;
    }
    sums.push(a, b, c, d);
  }
  sums.length = M.length;
  return sums;
}

export function rnnStep({ W, U, b }, x, { h }) {
  return { h: matvec(U, h).map((past, k) => Math.tanh(dot(W[k], x) + past + b[k])) };
}

export function lstmStep({ W, U, b }, x, old) {
  const H = old.h.length, past = matvec(U, old.h), a = (row) => dot(W[row], x) + past[row] + b[row];
  const f = [], i = [], g = [], o = [], c = [], h = [];
  for (let k = 0; k < H; k++) {
    i[k] = sigmoid(a(k));
    f[k] = sigmoid(a(H + k));
    g[k] = Math.tanh(a(2 * H + k));
    o[k] = sigmoid(a(3 * H + k));
    c[k] = f[k] * old.c[k] + i[k] * g[k];
    h[k] = o[k] * Math.tanh(c[k]);
  }
  return { f, i, g, o, c, h };
}

export function gruStep({ W, U, b, d }, x, old) {
  const H = old.h.length, a = (row, past) => dot(W[row], x) + b[row] + past;
  const r = [], z = [], g = [], h = [];
  for (let k = 0; k < H; k++) {
    r[k] = sigmoid(a(k, dot(U[k], old.h)));
    z[k] = sigmoid(a(H + k, dot(U[H + k], old.h)));
  }
  const heard = d ? old.h : times(r, old.h);
  for (let k = 0; k < H; k++) {
    const past = dot(U[2 * H + k], heard);
    g[k] = Math.tanh(a(2 * H + k, d ? r[k] * (past + d[k]) : past));
    h[k] = z[k] * old.h[k] + (1 - z[k]) * g[k];
  }
  return { r, z, g, h };
}

// xs[time][feature] -> { name: values[time][unit] }, from zeros or `start`.
export function unroll(step, weights, xs, start = {}) {
  const zeros = weights.U[0].map(() => 0);
  let state = { h: zeros, c: zeros, ...start };
  const trace = {};
  for (const x of xs) {
    state = step(weights, x, state);
    for (const name in state) (trace[name] ??= []).push(state[name]);
  }
  return trace;
}

// The same for one unit with one input: xs[time] -> { name: values[time] }.
// `blocks` names the gates in order, and `values` holds W_f, U_f, b_f and so on;
// a weight that it leaves out is zero.
export function unrollUnit(step, blocks, values, xs, start) {
  const column = (kind) => [...blocks].map((gate) => values[`${kind}_${gate}`] ?? 0);
  const matrix = (kind) => column(kind).map((weight) => [weight]);
  const weights = { W: matrix("W"), U: matrix("U"), b: column("b") };
  const trace = unroll(step, weights, xs.map((x) => [x]), start);
  for (const name in trace) trace[name] = trace[name].map((units) => units[0]);
  return trace;
}
