// What each new unit keeps of a memory, with its forget gate at rest.
import { chart } from "../js/drawing/chart.js";
import { h } from "../js/engine/dom.js";
import { tr } from "../js/engine/language.js";
import { range, sigmoid } from "../js/nets/maths.js";
import { explorer } from "../js/engine/shell.js";
import { label, readouts, scientific } from "../js/drawing/text.js";

const LAGS = range(46).map((k) => 10 ** (k / 15));

// Chrono adds log u, with u from 1 to span − 1.
export function compute({ bias, span, lag }, { draws }) {
  const f = draws.map((draw) => sigmoid(bias + Math.log(1 + draw * (span - 2))));
  return { f, kept: f.map((gate) => gate ** lag) };
}

function view({ f, kept }, { lag }, { width, narrow, set }) {
  const span = (gate) => scientific(1 / (1 - gate));
  return [
    chart({
      width, height: narrow ? 240 : 360, cursor: lag, drag: (lag) => set({ lag }), right: 22,
      x: { label: tr("lag, in steps"), log: true, domain: [1, 1000], format: (value) => `${Math.round(value)}` },
      y: { label: tr("share of a memory that is left"), domain: [0, 1] },
      lines: f.map((gate) => ({ x: LAGS, y: LAGS.map((k) => gate ** k), colour: "forget", faint: true })),
      marks: (sx, sy) => [
        h("path.cursor", { d: `M${sx(1)},${sy(0.1)}H${sx(1000)}` }),
        label(sx(1) + 4, sy(0.1) + 9, tr("a tenth"), { anchor: "start", class: "ticks" }),
      ],
    }),
    readouts([
      { label: tr("shortest span"), value: span(f[0]) },
      { label: tr("longest span"), value: span(f.at(-1)) },
      { label: tr("units keeping a tenth"), value: tr("{0} of {1}", kept.filter((share) => share > 0.1).length, f.length), colour: "forget" },
    ]),
  ];
}

const challenge = {
  goal: tr("Be both quick and slow. Give some unit a span under 5, while 8 or more keep a tenth at a lag of 300."),
  judge(values, data) {
    const { f } = compute(values, data);
    const shortest = 1 / (1 - f[0]), slow = f.filter((gate) => gate ** 300 > 0.1).length;
    return { met: shortest < 5 && slow >= 8, score: tr("shortest {0}, and {1} slow", scientific(shortest < 5 ? Math.min(4.9, shortest) : shortest), slow) };
  },
};

export const render = explorer(compute, view, challenge);
