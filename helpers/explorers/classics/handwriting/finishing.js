// @ts-check
// The section's Writer: where a drawing fits best, and how the pen might go on.
import { lstmStep, zeroState } from "../../js/nets/cells.js";
import { range } from "../../js/nets/maths.js";
import { once, softmax } from "../../js/nets/network.js";
import { recent } from "../../js/nets/recent.js";
import { partsOf } from "../../js/nets/weights.js";
import { SIDE } from "./hand.js";

/**
 * @typedef {import("../../js/nets/weights.js").Weights} Weights
 * @typedef {import("./hand.js").Stroke} Stroke
 * @typedef {number[]} Point x and y from −1 to 1, and the move by which the pen came.
 * @typedef {{ point: Point, state: Record<string, number[]>, outputs: number[] }} Step
 * @typedef {number[]} Placement A point p is read as size × p + (right, down), in this order.
 */

export const LINE = 0, LIFT = 1, STOP = 2;
const COMPONENTS = 10, LONGEST = 44;
// A drawing is tried at these sizes, from the likeliest starts, and judged by its first points.
// It is moved only for a gain of HEAD_START in the log likelihood.
const SIZES = [0.6, 1, 1.6, 2.5, 4], STARTS = 5, JUDGED = 6, HEAD_START = 6;

const writerOf = once((/** @type {Weights} */ weights) => {
  const { cell, linear } = partsOf(weights);
  return { waves: linear("waves"), layer: cell("layer"), head: linear("head") };
});

/** @param {Weights} weights @param {Point} point @param {Step} [last] @returns {Step} */
function advance(weights, point, last) {
  const { waves, layer, head } = writerOf(weights), [x, y, move] = point;
  const [x0, y0] = last?.point ?? point;
  const features = [x, y, x - x0, y - y0, ...[LINE, LIFT, STOP].map((each) => +(each === move))];
  const state = lstmStep(layer, waves(features).map(Math.sin), last?.state ?? zeroState(layer));
  return { point, state, outputs: head(state.h) };
}

const atRest = once((/** @type {Weights} */ weights) => advance(weights, [0, 0, STOP]));

/** The Gaussians for the next point, if the pen makes this move.
 * @param {Step} step @param {number} move */
export function mixture({ point, outputs }, move, temperature = 1) {
  const firsts = range(COMPONENTS).map((k) => 3 + 6 * (COMPONENTS * move + k));
  const raw = firsts.map((first) => outputs.slice(first, first + 6));
  const weights = softmax(raw.map(([logit]) => logit), temperature);
  return raw.map(([, dx, dy, a, b, r], k) => ({
    weight: weights[k],
    mean: [point[0] + dx, point[1] + dy],
    sigma: [a, b].map((each) => temperature * (0.1 * Math.exp(each) + 0.005)),
    rho: 0.99 * Math.tanh(r),
  }));
}

/** @param {Step} step @param {Point} point */
function logDensity(step, [x, y, move]) {
  const density = mixture(step, move).reduce((sum, { weight, mean, sigma, rho }) => {
    const u = (x - mean[0]) / sigma[0], v = (y - mean[1]) / sigma[1], free = 1 - rho ** 2;
    const area = 2 * Math.PI * sigma[0] * sigma[1] * Math.sqrt(free);
    return sum + weight * Math.exp(-(u * u + v * v - 2 * rho * u * v) / free / 2) / area;
  }, 0);
  return Math.log(1e-30 + density * softmax(step.outputs.slice(0, 3))[move]);
}

/** @param {Point[]} points @param {Placement} placement */
const placed = (points, [size, right, down]) =>
  points.map(([x, y, move]) => [size * x + right, size * y + down, move]);

/** @param {Weights} weights @param {Point[]} points @returns {Placement} */
function bestPlacement(weights, points) {
  if (!points.length) return [1, 0, 0];
  const starts = mixture(atRest(weights), LIFT).sort((a, b) => b.weight - a.weight);
  const others = starts.slice(0, STARTS).flatMap(({ mean: [x, y] }) =>
    SIZES.map((size) => [size, x - size * points[0][0], y - size * points[0][1]])
  ).filter((each) => placed(points, each).every(([x, y]) => Math.max(x * x, y * y) < 1));
  const placements = [[1, 0, 0], ...others];
  const merits = placements.map((placement, n) => {
    const judged = placed(points.slice(0, JUDGED), placement);
    // Enlarging spreads a density out. Without this term, every drawing would be shrunk.
    let merit = 2 * judged.length * Math.log(placement[0]), step = atRest(weights);
    judged.forEach((point, k) => {
      if (k) step = advance(weights, judged[k - 1], step);
      merit += logDensity(step, point);
    });
    return merit + (n ? 0 : HEAD_START);
  });
  return placements[merits.indexOf(Math.max(...merits))];
}

/** The network's steps along the reader's strokes, from the pen at rest. */
export const read = recent(
  /** @param {Weights} weights @param {Stroke[]} strokes */
  (weights, strokes) => {
    const points = strokes.flatMap((stroke) =>
      stroke.map(([x, y], k) => [2 * x / SIDE - 1, 2 * y / SIDE - 1, k ? LINE : LIFT])
    );
    const placement = bestPlacement(weights, points), steps = [atRest(weights)];
    for (const point of placed(points, placement)) {
      steps.push(advance(weights, point, steps.at(-1)));
    }
    return { placement, steps };
  },
);

/** The chances of a line, a lift and a stop. The reader's pen has just been lifted, and a stroke
 * has two points at least. @param {Step} step @param {boolean} first @param {number} temperature
 * @returns {number[]} */
export function chances({ point, outputs }, first, temperature) {
  if (first) return [0, 1, 0];
  return point[2] === LIFT ? [1, 0, 0] : softmax(outputs.slice(0, 3), temperature);
}

/** Numbers between 0 and 1, the same in every browser. @param {number} seed */
function dice(seed) {
  let state = seed;
  const roll = () => (state = (state * 48271) % 2147483647) / 2147483647;
  range(5).forEach(roll);
  return roll;
}

/** @param {number[]} shares @param {number} luck */
function choose(shares, luck) {
  const k = shares.findIndex((share) => (luck -= share) < 0);
  return k < 0 ? shares.length - 1 : k;
}

/** @param {number[]} units */
function mean(units) {
  let sum = 0;
  for (let k = 0; k < units.length; k++) sum += units[k];
  return sum / units.length;
}

/** The steps of one whole character that begins with the reader's strokes. */
export const finish = recent(
  /** @param {Weights} weights @param {Stroke[]} strokes
   * @param {number} temperature @param {number} seed */
  (weights, strokes, temperature, seed) => {
    const given = read(weights, strokes).steps, steps = [...given], roll = dice(seed);
    for (;;) {
      const last = steps[steps.length - 1], first = steps.length === given.length;
      const move = choose(chances(last, first, temperature), roll());
      if (move === STOP || move === LIFT && steps.length >= LONGEST - 1) break;
      const gaussians = mixture(last, move, temperature);
      const { mean: centre, sigma, rho } = gaussians[
        choose(gaussians.map((g) => g.weight), roll())
      ];
      const radius = Math.sqrt(-2 * Math.log(roll())), angle = 2 * Math.PI * roll();
      const u = radius * Math.cos(angle);
      const v = rho * u + Math.sqrt(1 - rho ** 2) * radius * Math.sin(angle);
      const place = [u, v].map((z, k) => Math.max(-1, Math.min(1, centre[k] + sigma[k] * z)));
      steps.push(advance(weights, [...place, move], last));
      if (steps.length >= LONGEST) break;
    }
    // The states are large, and are no longer needed.
    return steps.map(({ point, state, outputs }) => ({
      point,
      outputs,
      state: { gates: [state.f, state.i, state.o].map(mean) },
    }));
  },
);
