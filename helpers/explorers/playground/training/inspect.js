// @ts-check
// What a network in training does with one example.
import { newPasses, sizesOf } from "./passes.js";

/** The two gates that are drawn, or the state, and where each lies among the blocks.
 * @type {Record<string, [string, number][]>} */
export const SHOWN = {
  "RNN": [["hidden", 0]],
  "ReLU RNN": [["hidden", 0]],
  "LSTM": [["forget", 1], ["input", 0]],
  "GRU": [["reset", 0], ["update", 1]],
};

/** `gates` is [gate][unit][step]. `gradient` is the size of that of the right answer's last
 * output, by h and any c together, at each step back, as a share of that at the last step.
 * @param {import("./passes.js").Shape} shape @param {Float64Array} weights
 * @param {import("./tasks.js").Sequence} example */
export function inspect(shape, weights, example) {
  const passes = newPasses(shape, 1), { a, dh, dc } = passes.tape;
  const { H, G, outputs } = sizesOf(shape), last = shape.length - 1;
  passes.forward(weights, [example]);
  const gates = SHOWN[shape.cell].map(([, block]) =>
    Array.from({ length: H }, (_, k) => {
      const unit = new Array(shape.length);
      for (let t = 0; t <= last; t++) unit[t] = a[t * G + block * H + k];
      return unit;
    })
  );
  const scores = Array.from(passes.readOut(weights, last, 0));
  const wanted = outputs === 1 ? 0 : example.answers[last];
  /** @type {number[]} */
  const sizes = [];
  passes.backward(weights, new Float64Array(weights.length), (t, send) => {
    if (t === last) send(0, scores.map((_, o) => Number(o === wanted)));
    let squares = 0;
    for (let k = 0; k < H; k++) squares += dh[k] * dh[k] + dc[k] * dc[k];
    sizes.push(Math.sqrt(squares));
  });
  return { gates, scores, gradient: sizes.map((size) => size / sizes[0]) };
}
