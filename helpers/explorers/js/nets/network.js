// Trained networks, as packing.py packs them.
import { canRun, multiplier } from "./band.js";
import { lstmStep, zeroState } from "./cells.js";
import { add, matvec } from "./maths.js";

function bytes(text) {
  const letters = atob(text), codes = new Uint8Array(letters.length);
  for (let k = 0; k < letters.length; k++) codes[k] = letters.charCodeAt(k);
  return codes.buffer;
}

export const floats = (text) => new Float32Array(bytes(text));

// -> a list of rows. With `scale`, each entry is a byte times its row's scale.
export function matrix({ entries, columns, scale }) {
  const flat = scale ? new Float32Array(new Int8Array(bytes(entries))) : floats(entries);
  const rows = Array.from({ length: flat.length / columns }, (_, row) =>
    flat.subarray(row * columns, (row + 1) * columns));
  if (scale) floats(scale).forEach((factor, row) => {
    for (let k = row * columns; k < (row + 1) * columns; k++) flat[k] *= factor;
  });
  let multiply;
  if (canRun()) rows.multiply = (v) => (multiply ??= multiplier(rows))(v);
  return rows;
}

// Wraps `make(key)` so that it runs once for each key.
export function once(make) {
  const made = new WeakMap();
  return (key) => made.get(key) ?? made.set(key, make(key)).get(key);
}

export const unpack = once((packed) => ({
  cells: packed.cells.map(({ W, U, b, d }) => ({ W: matrix(W), U: matrix(U), b: floats(b), d: d && floats(d) })),
  head: matrix(packed.head),
  bias: floats(packed.bias),
  embed: packed.embed && matrix(packed.embed),
}));

// The cell with W x added to its bias. A token's x is the same array each time, so this is kept.
const fedWith = once((cell) => once((x) => ({ ...cell, b: add(matvec(cell.W, Array.from(x)), cell.b) })));

// One step of an LSTM, from the values of the step before or from zeros.
export const advance = (cell, x, old) => lstmStep(fedWith(cell)(x), [], old ?? zeroState(cell));

const latest = once(() => ({ xs: [], steps: [] }));

// Every step's values. Inputs that begin as in the last call are not run again.
export function sweep(cell, xs) {
  const last = latest(cell), steps = [];
  while (steps.length < xs.length && xs[steps.length] === last.xs[steps.length]) {
    steps.push(last.steps[steps.length]);
  }
  for (const x of xs.slice(steps.length)) steps.push(advance(cell, x, steps.at(-1)));
  Object.assign(last, { xs, steps });
  return steps;
}

export const readOut = ({ head, bias }, h) => add(matvec(head, h), bias);

// At a temperature of 0, all the probability goes to the highest score.
export function softmax(scores, temperature = 1) {
  const best = Math.max(...scores);
  const weights = scores.map((s) => (s === best ? 1 : Math.exp((s - best) / temperature)));
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}
