// @ts-check
// A recurrent layer with a read-out, and backpropagation through time.
//
// A step reads z = (h, x, 1), so that one product with the rows (U, W, b) gives every gate. The
// weights are those rows, and then the read-out's, which ignore x.
import { addProduct, operand } from "./product.js";
import { CELLS } from "./steps.js";
import { TASKS } from "./tasks.js";

/** @typedef {{ task: string, length: number, units: number, cell: string }} Shape */
/** @typedef {import("./tasks.js").Sequence} Sequence */

/** `K` is a row's length, made even. @param {Shape} shape */
export function sizesOf({ task, units: H, cell }) {
  const { inputs: I, outputs } = TASKS[task], G = CELLS[cell].blocks.length * H;
  return { H, I, G, outputs, K: H + I + 2 - ((H + I) % 2) };
}

/** Room for `B` sequences, a multiple of 4, and the passes over them. A single sequence is
 * only inspected, so the layer's weights get no gradient from it.
 * @param {Shape} shape @param {number} B */
export function newPasses(shape, B) {
  const { H, I, G, K, outputs } = sizesOf(shape), T = shape.length, cell = CELLS[shape.cell];
  const room = (/** @type {number} */ size) => new Float64Array(size);
  const [a, z, dh, dc] = [T * B * G, (T + 1) * B * K, B * H, B * H].map(room);
  const tape = { H, a, z, dh, dc, c: room((T + 1) * B * H), squashed: room(T * B * H) };
  const place = { at: 0, old: 0, next: 0, was: 0, now: 0, d: 0 }, scores = room(outputs);

  /** @param {import("./steps.js").Pass} pass @param {number} t */
  function overBatch(pass, t) {
    for (let n = t * B, b = 0; b < B; b++, n++) {
      place.at = n * G;
      place.old = n * K;
      place.next = (n + B) * K;
      place.was = n * H;
      place.now = (n + B) * H;
      place.d = b * H;
      pass(tape, place);
    }
  }

  /** @param {Float64Array} weights @param {Sequence[]} batch */
  function forward(weights, batch) {
    const { encode } = TASKS[shape.task], rows = operand(weights, 0, K, 1);
    z.fill(0);
    a.fill(0);
    for (let t = 0; t < T; t++) {
      for (let b = 0; b < B; b++) {
        const x = (t * B + b) * K + H;
        encode(z, x, batch[b].symbols[t], batch[b].marks[t]);
        z[x + I] = 1;
      }
      addProduct(a, t * B * G, operand(z, t * B * K, K, 1), rows, B, G, H + I + 1);
      overBatch(cell.forward, t);
    }
  }

  /** Sequence b's outputs after step t. @param {Float64Array} weights
   * @param {number} t @param {number} b */
  function readOut(weights, t, b) {
    for (let o = 0, h = ((t + 1) * B + b) * K; o < outputs; o++) {
      scores[o] = weights[(G + o) * K + H + I];
      for (let k = 0; k < H; k++) scores[o] += weights[(G + o) * K + k] * z[h + k];
    }
    return scores;
  }

  /** Adds up the gradient. `arrive(t, send)` is called at each step, from the last, and may
   * `send(b, slopes)` the gradient of any sequence's outputs there.
   * @param {Float64Array} weights @param {Float64Array} gradient
   * @param {(t: number, send: (b: number, slopes: ArrayLike<number>) => void) => void} arrive */
  function backward(weights, gradient, arrive) {
    let t = T;
    /** @param {number} b @param {ArrayLike<number>} slopes */
    function send(b, slopes) {
      for (let o = 0, h = ((t + 1) * B + b) * K; o < outputs; o++) {
        gradient[(G + o) * K + H + I] += slopes[o];
        for (let k = 0; k < H; k++) {
          gradient[(G + o) * K + k] += slopes[o] * z[h + k];
          dh[b * H + k] += slopes[o] * weights[(G + o) * K + k];
        }
      }
    }
    for (const each of [gradient, dh, dc]) each.fill(0);
    while (t--) {
      arrive(t, send);
      overBatch(cell.backward, t);
      addProduct(dh, 0, operand(a, t * B * G, G, 1), operand(weights, 0, 1, K), B, H, G);
      if (B === 1) continue;
      addProduct(gradient, 0, operand(a, t * B * G, 1, G), operand(z, t * B * K, 1, K), G, K, B);
    }
  }

  return { tape, forward, readOut, backward };
}
