// @ts-check
// One story at a changing pace, followed by a fixed leak and by a gate that is told the pace.
import { chart, panels } from "../js/drawing/chart.js";
import { fixed, paint, readouts } from "../js/drawing/text.js";
import { h } from "../js/engine/dom.js";
import { tr } from "../js/engine/language.js";
import { explorer } from "../js/engine/shell.js";
import { range } from "../js/nets/maths.js";

/** @typedef {{ start: number, middle: number, end: number, span: number }} Values */
/** @typedef {(value: number) => number} Scale */

/** A leaky unit's states, from 0. @param {number[]} inputs @param {number[]} kept */
function follow(inputs, kept) {
  const states = [0];
  inputs.forEach((x, t) => states.push(kept[t] * states[t] + (1 - kept[t]) * x));
  return states;
}

/** @param {Values} values @param {{ story: number[][] }} data */
export function compute({ start, middle, end, span }, { story }) {
  const beats = story.flatMap((part, k) =>
    part.map((x) => ({ x, stretch: [start, middle, end][k] }))
  );
  const steps = beats.flatMap((beat) => range(beat.stretch).map(() => beat));
  const x = steps.map((step) => step.x);
  /** The sigmoid of ln(span - 1) + ln(stretch). @param {number} stretch */
  const gate = (stretch) => 1 - 1 / (1 + (span - 1) * stretch);
  const z = steps.map((step) => gate(step.stretch));
  const clock = [0];
  steps.forEach((step, t) => clock.push(clock[t] + 1 / step.stretch));
  return {
    x,
    z,
    clock,
    gated: follow(x, z),
    leaky: follow(x, x.map(() => gate(1))),
    written: follow(beats.map((beat) => beat.x), beats.map(() => gate(1))),
  };
}

/** One value for each step, as a staircase. @param {number[]} values */
const stairs = (values) => ({
  x: values.flatMap((_, t) => [t, t + 1]),
  y: values.flatMap((value) => [value, value]),
});

/** Shades the middle part. @param {number} from @param {number} to @param {number[]} domain */
const band = (from, to, [low, high]) => (/** @type {Scale} */ sx, /** @type {Scale} */ sy) =>
  h("rect", {
    x: sx(from),
    y: sy(high),
    width: sx(to) - sx(from),
    height: sy(low) - sy(high),
    fill: paint("ink"),
    opacity: 0.1,
  });

/** @param {ReturnType<typeof compute>} numbers @param {Values} values
 * @param {{ width: number, narrow: boolean }} room */
function view({ x, z, clock, gated, leaky, written }, { start, middle, span }, { width, narrow }) {
  const steps = { label: tr("step"), domain: [0, x.length] };
  const [both, shares] = [[-1, 1], [0.5, 1]];
  const [from, to] = [4 * start, 4 * (start + middle)];
  const height = narrow ? 92 : 130;
  /** @param {number} each */
  const told = (each) =>
    chart({
      width: each,
      height,
      x: steps,
      y: { label: tr("the input, as it is told"), domain: both, ticks: [-1, 0, 1] },
      right: 84,
      lines: [{ ...stairs(x), colour: "input" }],
      marks: band(from, to, both),
    });
  /** @param {number} each */
  const kept = (each) =>
    chart({
      width: each,
      height,
      x: steps,
      y: { label: tr("the share that is kept"), domain: shares, ticks: shares },
      right: 84,
      lines: [
        { ...stairs(x.map(() => 1 - 1 / span)), colour: "hidden", label: tr("fixed leak") },
        { ...stairs(z), colour: "update", label: tr("gate") },
      ],
      marks: band(from, to, shares),
    });
  const beats = written.map((_, beat) => clock.findIndex((time) => time > beat - 1e-6));
  /** How far a unit strays from the story as written. @param {number[]} states */
  const miss = (states) =>
    fixed(Math.max(...beats.map((t, k) => Math.abs(states[t] - written[k]))));
  return [
    panels(width, told, kept),
    chart({
      width,
      height: narrow ? 160 : 240,
      x: { label: tr("beat"), domain: [0, 12], ticks: [0, 4, 8, 12] },
      y: { label: tr("the state, by the story's own clock"), domain: both, ticks: [-1, 0, 1] },
      right: 84,
      lines: [
        { x: clock, y: leaky, colour: "hidden", label: tr("fixed leak") },
        { x: clock, y: gated, colour: "update", label: tr("gate") },
        { x: range(13), y: written, dots: true, label: tr("as written") },
      ],
      marks: band(4, 8, both),
    }),
    readouts([
      { label: tr("the leak's worst miss"), value: miss(leaky), colour: "hidden" },
      { label: tr("the gate's worst miss"), value: miss(gated), colour: "update" },
    ]),
  ];
}

export const render = explorer(compute, view);
