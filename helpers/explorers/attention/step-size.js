// @ts-check
// One signal through one state-space unit, whose step size may depend on a mark.
import { chart } from "../js/drawing/chart.js";
import { fixed, readouts } from "../js/drawing/text.js";
import { tr } from "../js/engine/language.js";
import { explorer } from "../js/engine/shell.js";

/** @typedef {{ b: number, W: number, mark: number, rate: number }} Values */
/** @typedef {{ signal: number[] }} Data */

/** @param {Values} values @param {Data} data */
export function compute({ b, W, mark, rate }, { signal }) {
  const step = signal.map((_, t) => Math.log1p(Math.exp(b + (t + 1 === mark ? W : 0))));
  const f = step.map((size) => Math.exp(-rate * size));
  let state = 0;
  const h = signal.map((x, t) => (state = f[t] * state + (1 - f[t]) * x));
  const share = f.slice(mark).reduce((kept, gate) => kept * gate, 1 - f[mark - 1]);
  return { step, f, h, share };
}

/** @param {ReturnType<typeof compute>} numbers @param {Values} values
 * @param {{ data: Data, width: number, narrow: boolean, set: (changes: object) => void }} room */
function view({ step, f, h, share }, { mark }, { data, width, narrow, set }) {
  const x = { label: tr("step"), domain: [1, data.signal.length] }, elsewhere = mark === 1 ? 1 : 0;
  const drag = (/** @type {number} */ mark) => set({ mark });
  const common = { width, x, cursor: mark, right: 26, drag };
  /** @param {string} label @param {number} t */
  const pair = (label, t) => ({
    label,
    value: `${fixed(step[t])} → ${fixed(f[t])}`,
    colour: "forget",
  });
  return [
    chart({
      ...common,
      height: narrow ? 175 : 250,
      y: { label: tr("signal and state"), domain: [-1, 1], ticks: [-1, 0, 1] },
      lines: [{ y: data.signal, label: "x", faint: true }, { y: h, label: "h", colour: "hidden" }],
    }),
    chart({
      ...common,
      height: narrow ? 115 : 130,
      y: { label: tr("share that is kept"), domain: [0, 1], ticks: [0, 1] },
      lines: [{ y: f, label: "f", colour: "forget" }],
    }),
    readouts([
      pair(tr("Δ → f, marked"), mark - 1),
      pair(tr("Δ → f, elsewhere"), elsewhere),
      { label: tr("marked x in last h"), value: `${fixed(100 * share, 1)}%`, colour: "hidden" },
    ]),
  ];
}

export const render = explorer(compute, view);
