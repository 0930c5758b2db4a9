// A pulse, then noise, into a state that is rewritten and a state that is added to.
import { chart, panels } from "../js/drawing/chart.js";
import { rnnStep, unrollUnit } from "../js/nets/cells.js";
import { explorer } from "../js/engine/shell.js";
import { fixed, readouts } from "../js/drawing/text.js";
import { tr } from "../js/engine/language.js";

export function compute({ pulse, noise, U, leak }, { jitter, pulse_at }) {
  const arriving = (size) => jitter.map((n, k) => (k + 1 === pulse_at ? size : noise * n));
  const admitted = (size) => arriving(size).map((x, k) => (k + 1 === pulse_at ? x : leak * x));
  const rewritten = (size) => unrollUnit(rnnStep, "h", { W_h: 1, U_h: U }, admitted(size)).h;
  const addedTo = (size) => {
    let c = 0;
    return admitted(size).map((x) => (c += x));
  };
  return {
    x: arriving(pulse), admitted: admitted(pulse),
    h: rewritten(pulse), h_half: rewritten(pulse / 2),
    c: addedTo(pulse), c_half: addedTo(pulse / 2),
  };
}

function view(numbers, { pulse }, { width, narrow }) {
  const x = { label: tr("step"), domain: [0, numbers.x.length] }, domain = [-1, 1];
  const state = (name, colour, title) => (each) => chart({
    width: each, x, y: { label: title, domain }, right: 40, height: narrow ? 135 : 250,
    lines: [
      { y: numbers[name], colour, label: tr("full") },
      { y: numbers[`${name}_half`], colour, label: tr("half"), dash: true },
    ],
  });
  const gap = (name) => fixed(numbers[name].at(-1) - numbers[`${name}_half`].at(-1), 3);
  return [
    chart({
      width, height: narrow ? 105 : 130, x, y: { label: tr("input (thin) and what is let in (thick)"), domain }, right: 40,
      lines: [{ y: numbers.x, faint: true }, { y: numbers.admitted, colour: "input" }],
    }),
    panels(width, state("h", "hidden", tr("rewritten: h = tanh(U h + input)")), state("c", "cell", tr("added to: c = c + input"))),
    readouts([
      { label: tr("full − half at the end, in h"), value: gap("h"), colour: "hidden" },
      { label: tr("full − half at the end, in c"), value: gap("c"), colour: "cell" },
      { label: tr("noise gathered in c"), value: fixed(numbers.c.at(-1) - pulse, 3), colour: "input" },
    ]),
  ];
}

export const render = explorer(compute, view);
