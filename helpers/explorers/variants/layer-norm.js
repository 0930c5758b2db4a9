// Where twelve forget gates sit on the sigmoid, with and without a layer norm.
import { chart, panels } from "../js/drawing/chart.js";
import { tr } from "../js/engine/language.js";
import { range, sigmoid } from "../js/nets/maths.js";
import { explorer } from "../js/engine/shell.js";
import { fixed, readouts } from "../js/drawing/text.js";

const TITLES = {
  plain: tr("plain: f = σ(v + b)"),
  inside: tr("bias inside: f = σ(γ N(v + b))"),
  after: tr("bias after: f = σ(γ N(v) + b)"),
};

const mean = (v) => v.reduce((sum, entry) => sum + entry) / v.length;

function normalise(v) {
  const centre = mean(v);
  const spread = Math.sqrt(mean(v.map((entry) => (entry - centre) ** 2)) + 1e-5);
  return v.map((entry) => (entry - centre) / spread);
}

// The pre-activations of the three designs.
export function compute({ scale, drift, bias, gain }, { sums }) {
  const v = sums.map((sum) => scale * sum + drift);
  const plain = v.map((entry) => entry + bias);
  return {
    plain,
    inside: normalise(plain).map((entry) => gain * entry),
    after: normalise(v).map((entry) => gain * entry + bias),
  };
}

function panel(title, a, width, narrow) {
  const f = a.map(sigmoid);
  const reach = Math.max(8, 4 * Math.ceil(Math.max(...a.map(Math.abs)) / 4));
  const curve = range(81).map((k) => (reach * (k - 40)) / 40);
  const slope = mean(f.map((gate) => gate * (1 - gate)));
  return [
    chart({
      width, height: narrow ? 110 : 300, right: 12,
      x: { label: tr("pre-activation"), domain: [-reach, reach], ticks: [-2, -1, 0, 1, 2].map((k) => (k * reach) / 2) },
      y: { label: title, domain: [0, 1], ticks: [0, 0.5, 1] },
      lines: [
        { x: curve, y: curve.map(sigmoid), colour: "ink", faint: true },
        { x: a, y: f, colour: "forget", dots: true },
      ],
    }),
    readouts([
      { label: tr("mean gate f"), value: fixed(mean(f)), colour: "forget" },
      { label: tr("mean slope σ′"), value: fixed(slope) },
    ]),
  ];
}

const view = (numbers, _, { width, narrow }) =>
  panels(width, ...Object.keys(TITLES).map((name) => (each) => panel(TITLES[name], numbers[name], each, narrow)));

export const render = explorer(compute, view);
