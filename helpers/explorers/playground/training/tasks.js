// @ts-check
// The playground's tasks, and the seeded random numbers that they are drawn from.

/**
 * A symbol and a mark for each step, and the answer, which is NaN where none is asked for.
 * @typedef {{ symbols: number[], marks: number[], answers: number[] }} Sequence
 * @typedef {() => number} Random
 * @typedef {object} Task
 * @property {number} inputs
 * @property {number} outputs With one, the loss is the squared error. Otherwise, cross-entropy.
 * @property {(random: Random, length: number, steps?: number[]) => Sequence} draw
 *   The reader's example is drawn with two `steps` of their choosing, counted from 0.
 * @property {(x: Float64Array, at: number, symbol: number, mark: number) => void} encode
 */

/** Numbers from 0 to 1: a counter, scrambled by multiplying and shifting.
 * @param {number} seed @returns {Random} */
export function seeded(seed) {
  let count = Math.imul(seed, 0x632be5ab);
  return () => {
    let n = count = (count + 0x9e3779b9) | 0;
    n = Math.imul(n ^ (n >>> 16), 0x85ebca6b);
    n = Math.imul(n ^ (n >>> 13), 0xc2b2ae35);
    return ((n ^ (n >>> 16)) >>> 0) / 2 ** 32;
  };
}

const below = (/** @type {Random} */ random, /** @type {number} */ n) => Math.floor(random() * n);

/** @param {number} length @param {(t: number) => number} make */
function row(length, make) {
  const values = [];
  for (let t = 0; t < length; t++) values.push(make(t));
  return values;
}

/** @param {number[]} symbols @param {number[]} steps @returns {Sequence} */
function sumOfMarked(symbols, steps) {
  const marks = symbols.map((_, t) => Number(steps.includes(t)));
  const sum = symbols.reduce((total, symbol, t) => total + symbol * marks[t], 0);
  return { symbols, marks, answers: symbols.map((_, t) => (t < symbols.length - 1 ? NaN : sum)) };
}

/** @param {number[]} symbols @param {(count: number, t: number) => boolean} yes Given the ones so far.
 * @returns {Sequence} */
function atEveryStep(symbols, yes) {
  let count = 0;
  const answers = symbols.map((symbol, t) => Number(yes(count += symbol, t)));
  return { symbols, marks: symbols.map(() => 0), answers };
}

/** @type {Task["encode"]} */
const oneHot = (x, at, symbol) => void (x[at + symbol] = 1);

/** @type {Record<string, Task>} */
export const TASKS = {
  "adding": {
    inputs: 2,
    outputs: 1,
    draw(random, length, steps) {
      const half = length >> 1, values = row(length, random);
      return sumOfMarked(
        values,
        steps ?? [below(random, half), half + below(random, length - half)],
      );
    },
    encode(x, at, value, mark) {
      x[at] = value;
      x[at + 1] = mark;
    },
  },
  "cued recall": {
    inputs: 9,
    outputs: 8,
    draw: (random, length, steps) =>
      sumOfMarked(row(length, () => below(random, 8)), [steps?.[0] ?? below(random, length >> 1)]),
    encode(x, at, symbol, mark) {
      x[at + symbol] = 1;
      x[at + 8] = mark;
    },
  },
  // Groups of n zeros and n ones. Have there now been as many of each?
  "counting": {
    inputs: 2,
    outputs: 2,
    draw(random, length, steps) {
      const symbols = steps ? row(length, (t) => Number((steps[0] < t) !== (steps[1] < t))) : [];
      while (symbols.length < length) {
        const n = 1 + below(random, length >> 1);
        symbols.push(...row(2 * n, (t) => Number(t >= n)));
      }
      return atEveryStep(symbols.slice(0, length), (ones, t) => 2 * ones === t + 1);
    },
    encode: oneHot,
  },
  "parity": {
    inputs: 2,
    outputs: 2,
    draw: (random, length, steps) =>
      atEveryStep(
        row(length, (t) => (steps ? Number(steps.includes(t)) : below(random, 2))),
        (ones) => ones % 2 === 1,
      ),
    encode: oneHot,
  },
};

/** The loss of the best answer that ignores the input. For counting, that is the entropy of a
 * sample of its answers. @param {string} name @param {number} length */
export function guessing(name, length) {
  if (name !== "counting") return name === "adding" ? 1 / 6 : Math.log(TASKS[name].outputs);
  const random = seeded(0),
    yeses = row(500, () => TASKS.counting.draw(random, length).answers.filter(Boolean).length);
  const p = yeses.reduce((sum, count) => sum + count) / (500 * length);
  return -p * Math.log(p) - (1 - p) * Math.log(1 - p);
}
