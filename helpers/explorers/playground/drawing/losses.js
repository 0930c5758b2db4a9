// @ts-check
// The playground's chart of the loss. Its scale is fixed, so that a spike cannot flatten it.
import { chart } from "../../js/drawing/chart.js";
import { scientific } from "../../js/drawing/text.js";
import { say } from "../../js/drawing/typed.js";
import { tr } from "../../js/engine/language.js";
import { LIMIT, RECENT } from "../training/learner.js";

/** @typedef {{ label: string, colour: string, losses: number[], status: string }} Model */

/** The mean of the last few losses, at every fifth update and at both ends.
 * @param {number[]} losses */
function smoothed(losses) {
  const x = losses.map((_, k) => k + 1).filter((n) => n % 5 === 0 || n < 2 || n === losses.length);
  const lately = x.map((n) => losses.slice(Math.max(0, n - RECENT), n));
  return { x, y: lately.map((some) => some.reduce((sum, loss) => sum + loss) / some.length) };
}

/** @param {{ width: number, height: number, guess: number, models: Model[] }} picture */
export function lossChart({ width, height, guess, models }) {
  const longest = Math.max(1, ...models.map(({ losses }) => losses.length));
  const span = Math.min(LIMIT, 100 * Math.ceil(longest / 100)), most = 15 * guess;
  const curves = models.map((model) => {
    const { x, y } = smoothed(model.losses);
    return { ...model, x, y: y.map((loss) => Math.min(most, loss)), peak: Math.max(...y) };
  });
  return chart({
    width,
    height,
    right: 22,
    x: { label: tr("updates"), domain: [0, span] },
    y: {
      label: tr("loss"),
      domain: [guess / 25, most],
      log: true,
      ticks: [0.01, 0.1, 1, 10].filter((tick) => guess / 25 <= tick && tick <= most),
      format: (/** @type {number} */ tick) => `${+tick.toPrecision(1)}`,
    },
    lines: [
      { x: [0, span], y: [guess, guess], dash: true, faint: true },
      ...curves.map(({ x, y, colour }) => ({ x: x.slice(-1), y: y.slice(-1), colour, dots: true })),
      ...curves,
    ],
    /** @param {(x: number) => number} sx @param {(y: number) => number} sy */
    marks: (sx, sy) => [
      say(sx(span), sy(guess) - 14, tr("guessing"), { anchor: "end", class: "ticks" }),
      curves.filter(({ status, x }) => status === "diverged" && x.length).map(({ x, y, colour }) =>
        say(sx(x[x.length - 1]) + 12, sy(y[y.length - 1]) + 9, "✗", { colour, class: "reading" })
      ),
      curves.filter(({ peak }) => peak > most).map(({ label, colour, peak }, k) =>
        say(sx(span), 10 + 28 * k, tr("▲ {0} rose to {1}", label, scientific(peak)), {
          anchor: "end",
          colour,
        })
      ),
    ],
  });
}
