// @ts-check
// The reader walks the embedded Reber grammar, and the LSTM of 1997 predicts each step.
import { chart, panels } from "../js/drawing/chart.js";
import { fixed, paint } from "../js/drawing/text.js";
import { say } from "../js/drawing/typed.js";
import { h } from "../js/engine/dom.js";
import { tr } from "../js/engine/language.js";
import { explorer } from "../js/engine/shell.js";
import { dot, range, sigmoid } from "../js/nets/maths.js";
import { matrix, once } from "../js/nets/network.js";

/** @typedef {{ from: string, symbol: string, to: string }} Arrow */
/** @typedef {{ string: string, cell: number }} Values */
/** @typedef {{ width: number, narrow: boolean, set: (changes: object) => void }} Context */

const SYMBOLS = [..."BTPSXVE"], CELLS = 6, BLOCKS = 3, LONGEST = 30;

/** One copy of the inner grammar, as from, symbol and to. It is entered at a, and left at z. */
const INNER = "aB0 0T1 0P2 1S1 1X3 2T2 2V4 3X2 3S5 4P3 4V5 5Ez".split(" ");

/** @type {Arrow[]} A node of a copy is named by the second symbol, and then by its place. */
const ARROWS = [
  { from: "start", symbol: "B", to: "fork" },
  ...["T", "P"].flatMap((copy) => [
    { from: "fork", symbol: copy, to: `${copy}a` },
    ...INNER.map(([from, symbol, to]) => ({ from: copy + from, symbol, to: copy + to })),
    { from: `${copy}z`, symbol: copy, to: "join" },
  ]),
  { from: "join", symbol: "E", to: "end" },
];

/** The arrows that a text follows, up to its first forbidden symbol. @param {string} text */
function walk(text) {
  /** @type {Arrow[]} */
  const path = [];
  const letters = [...text.replaceAll(" ", "").toUpperCase()];
  let node = "start";
  for (const letter of letters) {
    const arrow = ARROWS.find(({ from, symbol }) => from === node && symbol === letter);
    if (!arrow) break;
    path.push(arrow);
    node = arrow.to;
  }
  const open = ARROWS.filter(({ from }) => from === node);
  return { path, node, open, stuck: path.length < letters.length };
}

const weightsOf = once(matrix);

/** Each cell's state from step 0, and the last outputs.
 * @param {Float32Array[]} W @param {string[]} symbols */
function read(W, symbols) {
  const states = range(CELLS).map(() => [0]);
  let units = Array(CELLS + 2 * BLOCKS).fill(0), y = SYMBOLS.map(() => 0);
  for (const symbol of symbols) {
    const x = SYMBOLS.map((each) => +(each === symbol)), u = [...units, ...x, 1];
    const active = units.map((_, row) => sigmoid(dot(W[row], u)));
    const shown = states.map((c, v) => {
      const i = active[CELLS + (v >> 1)], o = active[CELLS + BLOCKS + (v >> 1)];
      c.push(c[c.length - 1] + i * (4 * active[v] - 2));
      return o * (2 * sigmoid(c[c.length - 1]) - 1);
    });
    units = [...shown, ...active.slice(CELLS)];
    y = W.slice(units.length).map((row) => sigmoid(dot(row, [...units, ...x, 1])));
  }
  return { states, y };
}

/** @param {Values} values @param {{ W: object }} data */
export function compute({ string }, data) {
  // The last E has nothing after it, so the network never reads it.
  const { path, node } = walk(string), fed = path.filter(({ to }) => to !== "end");
  const W = weightsOf(data.W);
  /** @param {string} copy */
  const along = (copy) =>
    read(W, fed.map(({ from, symbol, to }) => (from === "fork" || to === "join" ? copy : symbol)));
  const [afterT, afterP] = [along("T"), along("P")];
  const { y } = path[1]?.symbol === "P" ? afterP : afterT;
  return {
    steps: path.length,
    y: node === "end" ? y.map(() => 0) : y,
    afterT: afterT.states,
    afterP: afterP.states,
  };
}

/** @type {Record<string, number[]>} Across from 0 to 1, and down in rows of the inner grammar. */
const PLACES = {
  start: [0, 0],
  fork: [0.1, 0],
  a: [0.165, 0],
  0: [0.28, 0],
  1: [0.4, -1],
  2: [0.4, 1],
  3: [0.6, -1],
  4: [0.6, 1],
  5: [0.72, 0],
  z: [0.835, 0],
  join: [0.9, 0],
  end: [1, 0],
};

/** @param {ReturnType<typeof walk>} walked @param {Context} context
 * @param {(arrow: Arrow) => void} take */
function grammar({ path, node, open }, { width, narrow }, take) {
  const [row, apart, r] = narrow ? [21, 47, 4] : [25, 54, 6], height = 4 * apart;
  /** @param {string} name */
  function place(name) {
    const [across, down] = PLACES[name] ?? PLACES[name[1]];
    const middle = name in PLACES ? 0 : name[0] === "T" ? -apart : apart;
    return [10 + across * (width - 20), height / 2 + middle + down * row];
  }
  /** The line, its head and the place of its symbol. @param {Arrow} arrow */
  function shape({ from, to }) {
    const [x, y] = place(from), [x2, y2] = place(to);
    if (from === to) {
      const out = from[1] === "1" ? -1 : 1, rim = y + out * r, top = y + out * 27;
      const d = `M${x + 3},${rim}C${x + 18},${top} ${x - 18},${top} ${x - 4},${rim + out * 3}`;
      return { d, tip: [x - 3, rim], angle: -out * 70, at: [x + 19, y + out * 15] };
    }
    const angle = Math.atan2(y2 - y, x2 - x), dx = Math.cos(angle), dy = Math.sin(angle);
    const tip = [x2 - (r + 1) * dx, y2 - (r + 1) * dy];
    const d = `M${x + r * dx},${y + r * dy}L${tip[0] - 4 * dx},${tip[1] - 4 * dy}`;
    const at = [(x + x2) / 2 - 3 * dx, (y + y2) / 2 - 3 * dy];
    return { d, tip, angle: (angle * 180) / Math.PI, at };
  }
  const arrows = ARROWS.map((arrow) => {
    const { d, tip, angle, at: [x, y] } = shape(arrow);
    const next = open.includes(arrow), taken = path.includes(arrow);
    const colour = next ? "output" : taken ? "cell" : "ink", bold = next || taken;
    return h(
      "g",
      {},
      h("path.line", { d, stroke: paint(colour), "stroke-width": bold ? 2.6 : 1.1 }),
      h("path", {
        d: "M0,0L-7,-3.6V3.6Z",
        fill: paint(colour),
        transform: `translate(${tip}) rotate(${angle})`,
      }),
      h("circle", {
        cx: x,
        cy: y,
        r: (narrow ? 7 : 9) + 2 * +next,
        fill: paint("paper"),
        stroke: next && paint(colour),
        "stroke-width": 2,
      }),
      say(x, y, arrow.symbol, { colour, class: bold && "title" }),
      next && h("circle.pad", { cx: x, cy: y, r: 17, onclick: () => take(arrow) }),
    );
  });
  const nodes = [...new Set(["start", ...ARROWS.map(({ to }) => to)])].map((name) => {
    const [cx, cy] = place(name), here = name === node;
    const fill = here ? "currentColor" : paint("paper");
    return h("circle", { cx, cy, r: r + 2 * +here, fill, stroke: paint("ink") });
  });
  const name = tr("The embedded Reber grammar, with the path so far");
  return h("svg", { width, height, role: "img", "aria-label": name }, arrows, nodes);
}

/** @param {number[]} y @param {Arrow[]} open @param {number} width @param {number} height */
function outputs(y, open, width, height) {
  const each = width / y.length, floor = height - 22, tall = floor - 38;
  const bars = SYMBOLS.map((symbol, k) => {
    const allowed = open.some((arrow) => arrow.symbol === symbol), x = (k + 0.5) * each;
    const colour = allowed ? "output" : "ink", top = floor - y[k] * tall;
    const bar = { x: x - 0.3 * each, width: 0.6 * each };
    return [
      h("rect.slot", { ...bar, y: floor - tall, height: tall }),
      h("rect", { ...bar, y: top, height: floor - top, fill: paint(colour) }),
      say(x, floor - tall - 9, fixed(y[k]), { colour, class: "number" }),
      say(x, floor + 12, allowed ? `${symbol} ✓` : symbol, { colour, class: allowed && "title" }),
    ];
  });
  const title = tr("Output for each next symbol (✓ allowed)");
  return h(
    "svg",
    { width, height, role: "img", "aria-label": title },
    say(0, 10, title, { anchor: "start", class: "title" }),
    bars,
  );
}

/** @param {ReturnType<typeof compute>} found @param {Values} values @param {Context} context */
function view({ y, afterT, afterP }, { string, cell }, context) {
  const { width, narrow, set } = context, walked = walk(string);
  const { path, open, stuck } = walked, sofar = path.map(({ symbol }) => symbol).join("");
  const full = sofar.length >= LONGEST;
  /** @param {Arrow} arrow */
  const take = ({ symbol }) => full || set({ string: sofar + symbol });
  const remark = !open.length
    ? tr("The string is complete.")
    : stuck
    ? tr("Symbol {0} is not allowed.", path.length + 1)
    : full
    ? tr("There is room for no more.")
    : tr("Choose a ringed symbol.");
  const bar = h(
    "div.keys",
    {},
    h("span", { role: "status" }, remark),
    open.map((arrow) => h("button", { disabled: full, onclick: () => take(arrow) }, arrow.symbol)),
    h("button", {
      disabled: !string,
      onclick: () => set({ string: stuck ? sofar : sofar.slice(0, -1) }),
    }, tr("Undo")),
  );
  const lines = Object.entries({ T: afterT, P: afterP }).map(([copy, states]) => {
    const c = states[cell - 1], other = copy !== (sofar[1] ?? "T");
    const colour = other ? "ink" : "cell";
    return { x: range(c.length), y: c, colour, dash: other, label: tr("after {0}", copy) };
  });
  const steps = Math.max(10, lines[0].y.length - 1);
  return [
    bar,
    grammar(walked, context, take),
    panels(
      width,
      (/** @type {number} */ width) => outputs(y, open, width, narrow ? 96 : 170),
      (/** @type {number} */ width) =>
        chart({
          width,
          height: narrow ? 116 : 170,
          x: { label: tr("step"), domain: [0, steps] },
          y: { label: tr("State c of cell {0}, by the second symbol", cell), domain: [-1, 1] },
          lines,
        }),
    ),
  ];
}

export const render = explorer(compute, view);
