// @ts-check
// The lattice of CTC: every path through a few frames that spells the reader's label.
import { key, ramp } from "../js/drawing/key.js";
import { fixed, paint, readouts, scientific } from "../js/drawing/text.js";
import { say } from "../js/drawing/typed.js";
import { h } from "../js/engine/dom.js";
import { tr } from "../js/engine/language.js";
import { explorer } from "../js/engine/shell.js";
import { range } from "../js/nets/maths.js";

/** @typedef {{ label: string, frames: string, shading: string }} Values */
/** @typedef {{ width: number, narrow: boolean, set: (changes: object) => void,
 *   keep: import("../js/engine/keep.js").Keep }} Context */
/** @typedef {{ p: number, path: number[] }} Path */

const MOST_LETTERS = 4, MOST_SYMBOLS = 6, MOST_FRAMES = 7, MOST_VOTES = 4, LISTED = 6;
const FLOOR = 0.1; // the odds of a symbol that its frame does not name
const LEFT = 26, DASH = "–";

const lettersOf = (/** @type {string} */ text) => [...text.toLowerCase().replace(/[^a-z]/g, "")];
const sum = (/** @type {number[]} */ values) => values.reduce((a, b) => a + b, 0);

/** The blank is symbol 0. Each word of `frames` is a frame, and each of its signs a vote.
 * @param {Values} values */
function read({ label, frames }) {
  const letters = lettersOf(label).slice(0, MOST_LETTERS);
  const words = frames.toLowerCase().replaceAll(DASH, "-").match(/[a-z-]+/g) ?? ["-"];
  const used = words.slice(0, MOST_FRAMES);
  const named = new Set(["-", ...letters, ...lettersOf(used.join(""))]);
  const symbols = [...named].slice(0, MOST_SYMBOLS).sort();
  return {
    symbols,
    letters,
    votes: used.map((word) => symbols.map((symbol) => word.split(symbol).length - 1)),
    states: [0, ...letters.flatMap((letter) => [symbols.indexOf(letter), 0])],
    cut: letters.length < [...label.trim()].length || used.length < words.length ||
      symbols.length < named.size,
  };
}

/** The states from which a path may come to state s. @param {number[]} states @param {number} s */
const before = (states, s) =>
  [s, s - 1, ...(states[s] !== states[s - 2] ? [s - 2] : [])].filter((from) => from >= 0);

/** The forward pass, for any way of pooling paths and of lengthening them.
 * @template Held @param {number[]} states @param {number} frames @param {Held} empty
 * @param {(arriving: Held[], t: number, s: number) => Held} extend */
function forwards(states, frames, empty, extend) {
  const table = [states.map((_, s) => extend(s < 2 ? [empty] : [], 0, s))];
  for (let t = 1; t < frames; t++) {
    table.push(states.map((_, s) => extend(before(states, s).map((r) => table[t - 1][r]), t, s)));
  }
  return table;
}

/** @param {Path[][]} lists */
const likeliest = (lists) => lists.flat().sort((a, b) => b.p - a.p).slice(0, LISTED);

/** @param {Values} values */
export function compute(values) {
  const { votes, states } = read(values), T = votes.length;
  const y = votes.map((row) => row.map((n) => (n + FLOOR) / (sum(row) + FLOOR * row.length)));
  /** @param {number[][]} y @param {number[]} states */
  const sums = (y, states) => forwards(states, T, 1, (from, t, s) => sum(from) * y[t][states[s]]);
  const alpha = sums(y, states), p = sum(alpha[T - 1].slice(-2));
  const beta = sums(y.toReversed(), states.toReversed()).map((row) => row.reverse()).reverse();
  const best = forwards(
    states,
    T,
    /** @type {Path[]} */ ([{ p: 1, path: [] }]),
    (from, t, s) =>
      likeliest(from).map(({ p, path }) => ({
        p: p * y[t][states[s]],
        path: [...path, states[s]],
      })),
  );
  return {
    y,
    alpha,
    share: alpha.map((row, t) => row.map((a, s) => p && a * beta[t][s] / y[t][states[s]] / p)),
    p,
    count: sum(forwards(states, T, 1, sum)[T - 1].slice(-2)),
    paths: likeliest(best[T - 1].slice(-2)).map(({ path }) => path),
  };
}

const percent = (/** @type {number} */ share) => `${fixed(100 * share, 0)}%`;
const shown = (/** @type {string} */ symbol) => symbol.replace("-", DASH);

/** A press gives a symbol one more vote, or takes them all away if it has the most allowed.
 * @param {number[][]} y @param {ReturnType<typeof read>} given
 * @param {number} width @param {number} height @param {Context["set"]} set */
function odds(y, { symbols, votes }, width, height, set) {
  const wide = (width - LEFT) / y.length, tall = (height - 22) / symbols.length;
  /** @param {number} t @param {number} k */
  function press(t, k) {
    const row = votes[t].with(k, (Math.min(votes[t][k], MOST_VOTES) + 1) % (MOST_VOTES + 1));
    const words = votes.with(t, row).map((counts) =>
      counts.map((n, j) => symbols[j].repeat(Math.min(n, MOST_VOTES))).join("") || symbols.join("")
    );
    set({ frames: words.join(" ") });
  }
  const cells = y.map((row, t) =>
    row.map((chance, k) => {
      const x = LEFT + t * wide, top = 22 + k * tall;
      const box = { x: x + 1, y: top + 1, width: wide - 2, height: tall - 2, rx: 3 };
      return [
        h("rect", { ...box, fill: paint("output"), "fill-opacity": 0.07 + 0.65 * chance }),
        say(x + wide / 2, top + tall / 2, fixed(chance), { class: "number" }),
        h("rect.pad", { ...box, onclick: () => press(t, k) }),
      ];
    })
  );
  const title = tr("Each frame's probabilities (press to change)");
  return h(
    "svg",
    { width, height, role: "img", "aria-label": title },
    say(0, 10, title, { anchor: "start", class: "title" }),
    symbols.map((symbol, k) => say(10, 22 + (k + 0.5) * tall, shown(symbol), { class: "title" })),
    cells,
  );
}

/** @param {ReturnType<typeof compute>} found @param {ReturnType<typeof read>} given
 * @param {boolean} onwards Whether to shade by the forward sums.
 * @param {number} width @param {number} height */
function lattice({ y, alpha, share }, { symbols, states }, onwards, width, height) {
  const wide = (width - LEFT) / y.length, tall = (height - 42) / states.length;
  const across = (/** @type {number} */ t) => Math.round(LEFT + (t + 0.5) * wide);
  const down = (/** @type {number} */ s) => Math.round(2 * (24 + (s + 0.5) * tall)) / 2;
  const table = onwards ? alpha : share, colour = onwards ? "input" : "cell";
  // Each state has a group of its own, so that one which empties does not displace the others.
  const group = (/** @type {unknown} */ parts) => h("g", {}, parts);
  const edges = table.slice(1).flatMap((row, t) =>
    row.map((value, s) =>
      before(states, s).filter((r) => value && alpha[t][r]).map((r) => {
        // Of all that arrives at this state, the part that comes from state r.
        const flow = value * alpha[t][r] * y[t + 1][states[s]] / alpha[t + 1][s];
        return h("path.line", {
          d: `M${across(t)},${down(r)}L${across(t + 1)},${down(s)}`,
          stroke: paint(colour),
          "stroke-width": fixed(0.7 + 9 * flow),
          "stroke-opacity": fixed(0.35 + 0.5 * Math.sqrt(flow)),
        });
      })
    )
  );
  const nodes = table.flatMap((row, t) =>
    row.map((value, s) => {
      const high = Math.min(20, tall - 2), x = across(t);
      if (!value) return h("circle", { cx: x, cy: down(s), r: 2, fill: paint("rule") });
      const box = { x: x - 16, y: down(s) - high / 2, width: 32, height: high, rx: high / 2 };
      return [
        h("rect", { ...box, fill: paint("paper"), stroke: paint(colour) }),
        h("rect", { ...box, fill: paint(colour), "fill-opacity": fixed(0.55 * value, 3) }),
        say(x, down(s), fixed(value), { class: "number" }),
      ];
    })
  );
  const title = onwards
    ? tr("The forward sum α of each state")
    : tr("Each state's share of the label");
  return h(
    "svg",
    { width, height, role: "img", "aria-label": title },
    say(0, 13, title, { anchor: "start", class: "title" }),
    states.map((k, s) => say(10, down(s), shown(symbols[k]), { class: k > 0 && "title" })),
    group(edges.map(group)),
    group(nodes.map(group)),
    h("g.ticks", {}, range(y.length).map((t) => say(across(t), height - 9, t + 1))),
    say(0, height - 9, tr("frame"), { anchor: "start", class: "ticks" }),
  );
}

/** @param {ReturnType<typeof compute>} found @param {string[]} symbols
 * @param {number} width @param {number} rows @param {number} tall */
function listed({ y, p, paths }, symbols, width, rows, tall) {
  const from = 14 + 14 * y.length, room = width - from - 42;
  const bars = paths.slice(0, rows).map((path, n) => {
    const part = path.reduce((so, k, t) => so * y[t][k], 1) / p, mid = 22 + (n + 0.5) * tall;
    return [
      path.map((k, t) => say(7 + 14 * t, mid, shown(symbols[k]))),
      h("rect", { x: from, y: mid - 6, width: part * room, height: 12, fill: paint("cell") }),
      say(from + part * room + 5, mid, percent(part), { anchor: "start" }),
    ];
  });
  const title = p ? tr("The likeliest paths' shares") : tr("No path: the frames are too few");
  return h(
    "svg",
    { width, height: 24 + rows * tall, role: "img", "aria-label": title },
    say(0, 10, title, { anchor: "start", class: "title" }),
    bars,
  );
}

/** @param {ReturnType<typeof compute>} found @param {Values} values @param {Context} context */
function view(found, values, { width, narrow, set, keep }) {
  const given = read(values), { symbols } = given, { y, p, count } = found;
  const beside = width >= 560, main = beside ? width - 262 : width;
  const peaks = y.map((row) => row.indexOf(Math.max(...row)));
  const greedy = peaks.filter((k, t) => k && k !== peaks[t - 1]).map((k) => symbols[k]).join("");
  const numbers = readouts([
    { label: tr("paths"), value: `${count}` },
    { label: tr("probability"), value: p ? scientific(p) : "0", colour: "cell" },
    { label: tr("loss"), value: p ? fixed(-Math.log(p)) : "∞" },
    { label: tr("greedy"), value: greedy || tr("nothing"), colour: "output" },
  ]);
  const onwards = values.shading === "forward";
  const legend = key(
    given.cut
      ? tr("Only 4 letters from a to z, 7 frames and 6 symbols are used.")
      : ramp(onwards ? "input" : "cell", 0.55, tr("{0} is the blank. States: 0", DASH), "1"),
  );
  return h(
    "div.panels",
    {},
    h(
      "div",
      { style: `width:${main}px` },
      keep(
        "odds",
        [values.label, values.frames, main, narrow],
        () => odds(y, given, main, narrow ? 116 : 140, set),
      ),
      lattice(found, given, onwards, main, narrow ? 180 : 270),
      legend,
    ),
    h(
      "div",
      { style: `width:${beside ? 244 : width}px` },
      beside
        ? [listed(found, symbols, 244, LISTED, narrow ? 22 : 32), numbers]
        : [listed(found, symbols, width, 2, 17), numbers],
    ),
  );
}

export const render = explorer(compute, view);
