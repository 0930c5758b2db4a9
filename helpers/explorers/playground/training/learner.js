// @ts-check
// One model in a race: its first weights, its loss, and Adam.
import { newPasses, sizesOf } from "./passes.js";
import { exp, log } from "./portable.js";
import { CELLS } from "./steps.js";
import { guessing, seeded, TASKS } from "./tasks.js";

/** `start` is "default", "chrono" or a bias, such as "bias 3". A `clip` of 0 is none.
 * @typedef {import("./passes.js").Shape & { start: string, rate: number, clip: number,
 *   seed: number }} Recipe */
/** @typedef {"training" | "learned" | "diverged" | "stopped"} Status */

export const LIMIT = 1000;
export const RECENT = 20;
const BATCH = 16;
const GOAL = 0.06; // of the loss of guessing

/** 1 for each entry that is a weight, and 0 for those that only fill out a row.
 * @param {Recipe} recipe */
function inUse(recipe) {
  const { H, I, G, K, outputs } = sizesOf(recipe), { blocks } = CELLS[recipe.cell];
  return Float64Array.from({ length: (G + outputs) * K }, (_, n) => {
    const block = blocks[Math.floor(n / K / H)] ?? "p", k = n % K;
    if (k < H) return Number(recipe.cell !== "GRU" || block !== "g");
    return Number(k < H + I ? block !== "p" : k === H + I);
  });
}

/** As PyTorch draws them, except that the ReLU RNN starts as the identity.
 * @param {Recipe} recipe */
export function firstWeights(recipe) {
  const { H, I, K } = sizesOf(recipe), { cell, start } = recipe, random = seeded(2 * recipe.seed);
  const weights = inUse(recipe).map((used) => used && (2 * random() - 1) / Math.sqrt(H));
  for (let k = 0; k < H; k++) {
    const first = k * K + H + I, keeping = first + H * K; // biases, in the first two blocks
    if (cell === "ReLU RNN") {
      weights.fill(0, k * K, k * K + H)[k * K + k] = 1;
      weights[first] = 0;
    } else if (cell !== "RNN" && start === "chrono") {
      weights[keeping] = log(1 + random() * (recipe.length - 2));
      if (cell === "LSTM") weights[first] = -weights[keeping];
    } else if (cell !== "RNN" && start !== "default") weights[keeping] = Number(start.slice(5));
  }
  return weights;
}

/** Returns the loss, and turns the outputs into its gradient.
 * @param {Float64Array} scores @param {number} answer */
function judge(scores, answer) {
  if (scores.length === 1) return (scores[0] = 2 * (scores[0] - answer)) * scores[0] / 4;
  let best = -Infinity, total = 0;
  for (let o = 0; o < scores.length; o++) best = Math.max(best, scores[o]);
  const shortfall = best - scores[answer];
  for (let o = 0; o < scores.length; o++) total += scores[o] = exp(scores[o] - best);
  for (let o = 0; o < scores.length; o++) scores[o] = scores[o] / total - Number(o === answer);
  return shortfall + log(total);
}

/** Models with the same seed meet the same batches. @param {Recipe} recipe */
export function newLearner(recipe) {
  const weights = firstWeights(recipe), used = inUse(recipe), passes = newPasses(recipe, BATCH);
  const [gradient, mean, square] = [0, 1, 2].map(() => new Float64Array(weights.length));
  const random = seeded(2 * recipe.seed + 1), goal = GOAL * guessing(recipe.task, recipe.length);
  /** @type {{ weights: Float64Array, losses: number[], status: Status }} */
  const report = { weights, losses: [], status: "training" };

  /** @param {import("./tasks.js").Sequence[]} batch */
  function lossAndGradient(batch) {
    const asked = BATCH * batch[0].answers.filter((answer) => answer >= 0).length;
    let loss = 0;
    passes.forward(weights, batch);
    passes.backward(weights, gradient, (t, send) => {
      for (let b = 0; b < BATCH && batch[b].answers[t] >= 0; b++) {
        const scores = passes.readOut(weights, t, b);
        loss += judge(scores, batch[b].answers[t]);
        send(b, scores);
      }
    });
    for (let n = 0; n < gradient.length; n++) gradient[n] *= used[n] / asked;
    return loss / asked;
  }

  function update() {
    const { losses } = report, { task, length, rate, clip } = recipe;
    const batch = Array.from({ length: BATCH }, () => TASKS[task].draw(random, length));
    const loss = lossAndGradient(batch);
    const size = Math.sqrt(gradient.reduce((sum, entry) => sum + entry * entry, 0));
    // These numbers have 64 bits. The run ends where PyTorch's 32 would overflow.
    if (!Number.isFinite(Math.fround(loss + size))) report.status = "diverged";
    if (report.status !== "training") return batch;
    const shrink = clip ? Math.min(1, clip / (size + 1e-6)) : 1, count = losses.push(loss);
    const [young, younger] = [0.9, 0.999].map((kept) => 1 - exp(count * log(kept)));
    for (let n = 0; n < weights.length; n++) {
      const slope = shrink * gradient[n];
      mean[n] = 0.9 * mean[n] + 0.1 * slope;
      square[n] = 0.999 * square[n] + 0.001 * slope * slope;
      weights[n] -= (rate * mean[n]) / young / (Math.sqrt(square[n] / younger) + 1e-8);
    }
    const lately = losses.slice(-RECENT).reduce((sum, each) => sum + each) / RECENT;
    if (count >= RECENT && lately < goal) report.status = "learned";
    else if (count === LIMIT) report.status = "stopped";
    return batch;
  }

  return { report, gradient, update };
}
