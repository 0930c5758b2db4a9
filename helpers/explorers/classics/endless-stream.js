// @ts-check
// A network with forget gates and one without read the same stream of Reber strings.
import { chart, panels } from "../js/drawing/chart.js";
import { fixed, paint, readouts } from "../js/drawing/text.js";
import { say } from "../js/drawing/typed.js";
import { h } from "../js/engine/dom.js";
import { tr } from "../js/engine/language.js";
import { explorer } from "../js/engine/shell.js";
import { dot, range, sigmoid, transpose } from "../js/nets/maths.js";
import { matrix, once } from "../js/nets/network.js";
import { recent } from "../js/nets/recent.js";

/** @typedef {{ strings: string[], allowed: string }} Stream */
/** @typedef {{ streams: Stream[], networks: Record<string, object> }} Data */
/** @typedef {{ t: number, stream: number, rival: string }} Values */
/** @typedef {(value: number) => number} Scale */

const SYMBOLS = [..."BTPSXVE"], TOLERANCE = 0.49;
const [G, IN, FORGET, OUT, Y] = [0, 8, 12, 16, 20]; // each kind of unit's first row of weights

const weightsOf = once(matrix);

/** Each cell's state, and the largest error of the seven outputs, after every symbol.
 * @param {object} packed @param {Stream} stream @param {boolean} gated @param {boolean} reset */
function read(packed, stream, gated, reset) {
  /** @type {Float32Array[]} */
  const W = weightsOf(packed), allowed = stream.allowed.split(" ");
  const states = [], errors = [];
  let c = Array(8).fill(0), shown = Array(8).fill(0);
  for (const string of stream.strings) {
    if (reset) c = shown = Array(8).fill(0);
    for (const symbol of string) {
      const x = SYMBOLS.map((each) => +(each === symbol)), before = [...x, ...shown, 1];
      const unit = range(Y).map((row) => sigmoid(dot(W[row], before)));
      c = c.map((old, cell) => {
        const f = gated ? unit[FORGET + (cell >> 1)] : 1;
        return f * old + unit[IN + (cell >> 1)] * (4 * unit[G + cell] - 2);
      });
      shown = c.map((state, cell) => unit[OUT + (cell >> 1)] * (2 * sigmoid(state) - 1));
      const after = [...x, ...shown, 1], next = allowed[states.length];
      states.push(c);
      errors.push(Math.max(
        ...SYMBOLS.map((each, k) => Math.abs(+next.includes(each) - sigmoid(dot(W[Y + k], after)))),
      ));
    }
  }
  return { states: transpose(states), errors };
}

const run = recent(
  /** @param {Data} data @param {string} name @param {number} stream */
  ({ networks, streams }, name, stream) => {
    const weights = networks[name === "unreset" ? "reset" : name];
    return read(weights, streams[stream - 1], name === "gated", name === "reset");
  },
);

/** @param {Values} values @param {Data} data */
export function compute({ stream, rival }, data) {
  const old = run(data, rival, stream);
  const gated = run(data, "gated", stream);
  return {
    oldStates: old.states,
    oldErrors: old.errors,
    gatedStates: gated.states,
    gatedErrors: gated.errors,
  };
}

/** The latest string, with a box round each symbol that was wrongly predicted.
 * @param {number} width @param {string} string @param {boolean[]} wrong @param {string} title */
function tape(width, string, wrong, title) {
  const left = 122, pitch = Math.min(19, (width - left) / string.length);
  return h(
    "svg",
    { width, height: 24, role: "img", "aria-label": tr("{0} reads {1}", title, string) },
    say(0, 12, title, { anchor: "start", class: "title" }),
    [...string].map((symbol, k) => [
      wrong[k] && h("rect", {
        x: left + k * pitch,
        y: 2,
        width: pitch - 1,
        height: 20,
        rx: 3,
        fill: paint("hidden"),
        opacity: 0.45,
      }),
      say(left + (k + 0.5) * pitch - 0.5, 12, symbol),
    ]),
  );
}

/** @param {ReturnType<typeof compute>} found @param {Values} values
 * @param {{ data: Data, width: number, narrow: boolean, set: (changes: object) => void }} context */
function view(found, { t, stream }, { data, width, narrow, set }) {
  const { strings } = data.streams[stream - 1];
  const ends = range(strings.length + 1).map((k) => strings.slice(0, k).join("").length);
  const [from, now] = [ends[t - 1], ends[t]], total = ends[strings.length];
  /** @param {number[][]} states */
  function largest(states) {
    let most = 0;
    for (const c of states) for (let k = 0; k < now; k++) most = Math.max(most, Math.abs(c[k]));
    return most;
  }
  // One scale serves both networks.
  const reach = 10 * Math.ceil(largest([...found.oldStates, ...found.gatedStates]) / 10);
  const shared = {
    cursor: now,
    x: { label: tr("step"), domain: [0, total] },
    drag: (/** @type {number} */ step) => set({ t: Math.max(1, ends.findIndex((e) => e >= step)) }),
  };

  /** @param {string} title @param {number[][]} states @param {number[]} errors */
  const column = (title, states, errors) => (/** @type {number} */ width) => {
    const sofar = errors.slice(0, now), wrong = sofar.map((error) => error >= TOLERANCE);
    const drawn = states.map((c) => c.slice(0, now));
    // The error after one symbol belongs to the prediction of the next.
    const missed = [false, ...wrong].slice(from, now);
    return [
      tape(width, strings[t - 1], missed, title),
      readouts([
        { label: tr("Largest state"), value: fixed(largest(states), 0), colour: "cell" },
        {
          label: tr("Wrong predictions"),
          value: `${wrong.filter(Boolean).length}`,
          colour: "hidden",
        },
      ]),
      chart({
        ...shared,
        width,
        height: narrow ? 112 : 200,
        y: {
          label: tr("State c of each cell"),
          domain: [-reach, reach],
          ticks: [-reach, 0, reach],
        },
        lines: drawn.map((y) => ({ y, colour: "cell", faint: true })),
      }),
      chart({
        ...shared,
        width,
        height: narrow ? 84 : 116,
        y: { label: tr("Largest error; wrong in the shaded band"), domain: [0, 1], ticks: [0, 1] },
        lines: [{ y: sofar, colour: "hidden", faint: true }],
        marks: (/** @type {Scale} */ sx, /** @type {Scale} */ sy) =>
          h("rect", {
            x: sx(0),
            y: sy(1),
            width: sx(total) - sx(0),
            height: sy(TOLERANCE) - sy(1),
            fill: paint("hidden"),
            opacity: 0.12,
          }),
      }),
    ];
  };
  return panels(
    width,
    column(tr("No forget gate"), found.oldStates, found.oldErrors),
    column(tr("Forget gates"), found.gatedStates, found.gatedErrors),
  );
}

export const render = explorer(compute, view);
