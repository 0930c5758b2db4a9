// @ts-check
// One step of each cell on one sequence, forwards and backwards, in flat arrays.
//
// `a` holds the step's pre-activations from `at`, a block of H for each gate. Going forwards they
// become the gates, and going backwards their own gradients. The old h begins at z[old], the
// new one at z[next], and the old c at c[was]. dh and dc hold the gradient from `d`.
import { exp } from "./portable.js";

/**
 * @typedef {{ H: number, a: Float64Array, z: Float64Array, c: Float64Array, squashed: Float64Array,
 *   dh: Float64Array, dc: Float64Array }} Tape
 * @typedef {{ at: number, old: number, next: number, was: number, now: number, d: number }} Place
 * @typedef {(tape: Tape, place: Place) => void} Pass
 */

const sigmoid = (/** @type {number} */ a) => 1 / (1 + exp(-a));
const tanh = (/** @type {number} */ a) => 2 * sigmoid(2 * a) - 1; // quicker than Math.tanh

/** @param {(a: number) => number} squash @param {(h: number) => number} slope
 * @returns {Record<"forward" | "backward", Pass>} */
const plain = (squash, slope) => ({
  forward({ H, a, z }, { at, next }) {
    for (let k = 0; k < H; k++) z[next + k] = a[at + k] = squash(a[at + k]);
  },
  backward({ H, a, dh }, { at, d }) {
    for (let k = 0; k < H; k++) {
      a[at + k] = dh[d + k] * slope(a[at + k]);
      dh[d + k] = 0;
    }
  },
});

/** Each backward pass leaves in dh only what does not go through the weights. The GRU's
 * candidate has two blocks: g reads the input, and p the past, which the reset gate scales.
 * @type {Record<string, { blocks: string, forward: Pass, backward: Pass }>} */
export const CELLS = {
  "RNN": { blocks: "h", ...plain(tanh, (h) => 1 - h * h) },
  "ReLU RNN": { blocks: "h", ...plain((a) => Math.max(0, a), (h) => (h > 0 ? 1 : 0)) },
  "LSTM": {
    blocks: "ifgo",
    forward({ H, a, z, c, squashed }, { at, next, was, now }) {
      for (let k = 0, n = at; k < H; k++, n++) {
        const i = a[n] = sigmoid(a[n]), f = a[n + H] = sigmoid(a[n + H]);
        const g = a[n + 2 * H] = tanh(a[n + 2 * H]), o = a[n + 3 * H] = sigmoid(a[n + 3 * H]);
        c[now + k] = f * c[was + k] + i * g;
        z[next + k] = o * (squashed[was + k] = tanh(c[now + k]));
      }
    },
    backward({ H, a, c, squashed, dh, dc }, { at, was, d }) {
      for (let k = 0, n = at; k < H; k++, n++) {
        const i = a[n], f = a[n + H], g = a[n + 2 * H], o = a[n + 3 * H], s = squashed[was + k];
        const total = dc[d + k] + dh[d + k] * o * (1 - s * s);
        a[n] = total * g * i * (1 - i);
        a[n + H] = total * c[was + k] * f * (1 - f);
        a[n + 2 * H] = total * i * (1 - g * g);
        a[n + 3 * H] = dh[d + k] * s * o * (1 - o);
        dc[d + k] = total * f;
        dh[d + k] = 0;
      }
    },
  },
  "GRU": {
    blocks: "rzgp",
    forward({ H, a, z: states }, { at, old, next }) {
      for (let k = 0, n = at; k < H; k++, n++) {
        const r = a[n] = sigmoid(a[n]), z = a[n + H] = sigmoid(a[n + H]);
        const g = a[n + 2 * H] = tanh(a[n + 2 * H] + r * a[n + 3 * H]);
        states[next + k] = z * states[old + k] + (1 - z) * g;
      }
    },
    backward({ H, a, z: states, dh }, { at, old, d }) {
      for (let k = 0, n = at; k < H; k++, n++) {
        const r = a[n], z = a[n + H], g = a[n + 2 * H];
        const da_g = dh[d + k] * (1 - z) * (1 - g * g);
        a[n] = da_g * a[n + 3 * H] * r * (1 - r);
        a[n + H] = dh[d + k] * (states[old + k] - g) * z * (1 - z);
        a[n + 2 * H] = da_g;
        a[n + 3 * H] = da_g * r;
        dh[d + k] *= z;
      }
    },
  },
};
