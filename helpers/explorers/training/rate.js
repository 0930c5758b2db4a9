// Adam on a bowl whose gradients are noisy, under helpers/nets/loop.py's schedule.
import { chart } from "../js/drawing/chart.js";
import { tr } from "../js/engine/language.js";
import { dot, times } from "../js/nets/maths.js";
import { explorer } from "../js/engine/shell.js";
import { readouts, scientific } from "../js/drawing/text.js";

export function compute({ power, warm_up, anneal }, { curvature, start, noise }) {
  const w = [...start], mean = w.map(() => 0), square = w.map(() => 0);
  const loss = () => dot(curvature, times(w, w)) / 2, losses = [loss()];
  const rates = noise.map((_, step) =>
    10 ** power * Math.min(1, (step + 1) / Math.max(1, warm_up)) * (anneal ? 1 - step / noise.length : 1));
  rates.forEach((rate, step) => {
    const [early, earlySquare] = [0.9, 0.999].map((keep) => 1 - keep ** (step + 1));
    noise[step].forEach((error, k) => {
      const slope = curvature[k] * w[k] + error;
      mean[k] = 0.9 * mean[k] + 0.1 * slope;
      square[k] = 0.999 * square[k] + 0.001 * slope ** 2;
      w[k] -= (rate * mean[k]) / early / (Math.sqrt(square[k] / earlySquare) + 1e-8);
    });
    losses.push(loss());
  });
  return { rates, losses };
}

function view({ rates, losses }, _, { width, narrow }) {
  const x = { label: tr("update"), domain: [0, rates.length] }, shared = { width, right: 18 };
  return [
    chart({
      ...shared, height: narrow ? 170 : 230, x, y: { label: tr("loss"), log: true, domain: [1e-2, 1e3] },
      lines: [{ x: losses.map((_, k) => k), y: losses, colour: "cell" }],
    }),
    chart({
      ...shared, height: narrow ? 130 : 150, x,
      y: { label: tr("learning rate"), log: true, domain: [1e-6, 10] },
      lines: [{ y: rates, colour: "input" }],
    }),
    readouts([
      { label: tr("highest loss"), value: scientific(Math.max(...losses)) },
      { label: tr("final loss"), value: scientific(losses.at(-1)), colour: "cell" },
    ]),
  ];
}

export const render = explorer(compute, view);
