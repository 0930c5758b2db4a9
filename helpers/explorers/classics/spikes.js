// @ts-check
// Four networks listen to recordings of digits that the reader has joined.
import { key, ramp } from "../js/drawing/key.js";
import { paint } from "../js/drawing/text.js";
import { say } from "../js/drawing/typed.js";
import { h } from "../js/engine/dom.js";
import { tr } from "../js/engine/language.js";
import { explorer } from "../js/engine/shell.js";
import { range } from "../js/nets/maths.js";
import { matrix, once, softmax } from "../js/nets/network.js";
import { recent } from "../js/nets/recent.js";
import { hiddenStates, partsOf } from "../js/nets/weights.js";

/**
 * @typedef {import("../js/nets/weights.js").Weights} Weights
 * @typedef {{ networks: Record<string, Weights>,
 *   recordings: import("../js/nets/weights.js").PackedMatrix[][] }} Data By digit, then by take.
 * @typedef {{ digits: string, take: number, heard: number }} Values
 * @typedef {{ data: Data, width: number, narrow: boolean, set: (changes: object) => void,
 *   keep: import("../js/engine/keep.js").Keep }} Context
 */

const BLANK = 10, MOST_DIGITS = 5, PAUSE = 3, SILENCE = Array(13).fill(0), LEVELS = 6;
const VEIL = { fill: paint("paper"), opacity: 0.75 };
/** @type {Record<string, string>} */
const NAMES = {
  "one frame": tr("one frame"),
  "21 frames": tr("21 frames"),
  "one-way LSTM": tr("one-way LSTM"),
  "two-way LSTM": tr("two-way LSTM"),
};

/** @param {Weights} weights @returns {(frames: number[][]) => number[][]} Each frame's logits. */
function build(weights) {
  const { cell, linear, rows } = partsOf(weights), head = linear("head");
  if (!("first.weight" in weights)) {
    const cells = ["layers.0", "layers.1"].filter((name) => `${name}.weight_ih_l0` in weights)
      .map((name) => cell(name));
    return (frames) => hiddenStates(cells, frames).map(head);
  }
  const first = linear("first"), second = linear("second");
  const width = rows("first.weight")[0].length / SILENCE.length, reach = (width - 1) / 2;
  const relu = (/** @type {number[]} */ a) => a.map((value) => Math.max(0, value));
  return (frames) =>
    frames.map((_, t) => {
      const x = new Array(SILENCE.length * width);
      for (let k = 0; k < width; k++) {
        const frame = frames[t + k - reach] ?? SILENCE;
        for (let feature = 0; feature < frame.length; feature++) {
          x[feature * width + k] = frame[feature];
        }
      }
      return head(relu(second(relu(first(x)))));
    });
}

const networkOf = once(build), framesOf = once(matrix);

/** A digit that comes again is another recording of it.
 * @param {Data} data @param {string} digits @param {number} take */
function joined({ recordings }, digits, take) {
  const said = [...digits.replace(/[^0-9]/g, "")].slice(0, MOST_DIGITS).map(Number);
  /** @type {number[][][]} */
  const parts = said.map((digit, k) =>
    framesOf(recordings[digit][(take - 1 + k) % recordings[digit].length])
  );
  const frames = [...parts.flat(), ...Array(PAUSE).fill(SILENCE)];
  return { said, lengths: parts.map((part) => part.length), frames };
}

const listen = recent(
  /** @param {Data} data @param {string} digits @param {number} take @param {number} heard */
  (data, digits, take, heard) => {
    const { frames } = joined(data, digits, take);
    const part = frames.slice(0, Math.ceil(frames.length * heard / 100));
    return /** @type {number[][][]} */ (Object.values(data.networks).map((weights) =>
      networkOf(weights)(part).map((/** @type {number[]} */ logits) => softmax(logits))
    ));
  },
);

/** y[network][frame][symbol]. @param {Values} values @param {Data} data */
export const compute = ({ digits, take, heard }, data) => ({
  y: listen(data, digits, take, heard),
});

/** One path for each shade, since a string has over a thousand cells.
 * @param {number[][]} frames @param {number} wide @param {number} tall */
function features(frames, wide, tall) {
  const paths = Array(2 * LEVELS + 1).fill("");
  frames.forEach((frame, t) =>
    frame.forEach((value, k) => {
      const level = Math.round(LEVELS * Math.max(-1, Math.min(1, value / 2.5)));
      paths[LEVELS + level] += `M${t},${12 - k}h1v1h-1z`;
    })
  );
  return h(
    "g",
    { transform: `translate(0,22) scale(${wide},${tall / 13})` },
    paths.map((d, n) =>
      h("path", {
        d,
        fill: paint(n < LEVELS ? "ink" : "candidate"),
        "fill-opacity": 0.9 * Math.abs(n - LEVELS) / LEVELS,
      })
    ),
  );
}

/** A bar for each frame: the probability of its likeliest digit.
 * @param {string} name @param {number[][]} y
 * @param {number[] | null} said What to mark it against, once all has been heard.
 * @param {{ width: number, wide: number, top: number, tall: number }} place */
function panel(name, y, said, { width, wide, top, tall }) {
  const floor = top + tall - 2, reach = tall - 36;
  const best = y.map((row) => row.indexOf(Math.max(...row)));
  const starts = range(y.length).filter((t) => best[t] !== BLANK && best[t] !== best[t - 1]);
  const written = starts.map((t) => best[t]).join(" "),
    mark = written === said?.join(" ") ? "✓" : "✗";
  const bars = y.map((row, t) =>
    `M${(t * wide).toFixed(1)},${floor}h${(0.86 * wide).toFixed(1)}` +
    `v${(-reach * Math.max(...row.slice(0, BLANK))).toFixed(1)}H${(t * wide).toFixed(1)}z`
  );
  const colour = name.includes("LSTM") ? name.startsWith("two") ? "cell" : "hidden" : "ink";
  const verdict = written.length > 23 ? `${written.slice(0, 22)}…` : written || tr("nothing");
  return h(
    "g",
    {},
    say(0, top + 11, NAMES[name], { anchor: "start", class: "title", colour }),
    say(width, top + 11, `${verdict} ${said ? mark : "…"}`, { anchor: "end", class: "title" }),
    h("path", { d: bars.join(""), fill: paint(colour) }),
    h("path.axis", { d: `M0,${floor}H${width}` }),
    starts.map((t) => say((t + 0.43) * wide, floor - reach - 8, best[t], { class: "number" })),
  );
}

/** @param {ReturnType<typeof compute>} found @param {Values} values @param {Context} context */
function view({ y }, { digits, take, heard }, { data, width, narrow, set, keep }) {
  const { said, lengths, frames } = joined(data, digits, take), full = said.length >= MOST_DIGITS;
  const wide = width / frames.length, [sound, tall] = narrow ? [46, 64] : [58, 72];
  const top = sound + 24, bottom = top + y.length * tall, cut = y[0].length * wide;
  const ends = lengths.map((_, k) => wide * lengths.slice(0, k + 1).reduce((a, b) => a + b));
  const spans = said.map((digit, k) => {
    const x = ends[k - 1] ?? 0;
    return [
      k % 2 === 0 && h("rect.slot", { x, width: ends[k] - x, height: bottom }),
      say((x + ends[k]) / 2, 11, `“${digit}”`, { class: "title" }),
    ];
  });
  /** @param {string} name @param {number[]} next @param {boolean} disabled */
  const button = (name, next, disabled) =>
    h("button", { disabled, onclick: () => set({ digits: next.join("") }) }, name);
  const ticks = range(Math.ceil(frames.length / 20)).slice(1).map((k) => 20 * k)
    .filter((t) => t * wide > 50 && t * wide < width - 12);
  const name = tr("The recordings' frames, and each network's probability of a digit in each");
  return [
    h(
      "div.keys.many",
      {},
      width > 560 && h("span", {}, tr("Join up to five recordings:")),
      range(10).map((digit) => button(`${digit}`, [...said, digit], full)),
      button(tr("Undo"), said.slice(0, -1), !digits),
    ),
    h(
      "svg",
      { width, height: bottom + 18, role: "img", "aria-label": name },
      h("g", {}, spans),
      keep("sound", [digits, take, width, sound], () => features(frames, wide, sound)),
      Object.keys(data.networks).map((rival, k) =>
        panel(rival, y[k], heard < 100 ? null : said, { width, wide, top: top + k * tall, tall })
      ),
      h("rect", { x: cut, y: 22, width: width - cut + 1, height: sound, ...VEIL }),
      y[0].length < frames.length && h("path.cursor", { d: `M${cut},22V${bottom}` }),
      h("g.ticks", {}, ticks.map((t) => say(t * wide, bottom + 9, t))),
      say(0, bottom + 9, tr("frame"), { anchor: "start", class: "ticks" }),
    ),
    key(
      said.length < [...digits.replaceAll(" ", "")].length
        ? tr("Only the first five digits are used, and no other signs.")
        : [
          ramp("candidate", 0.9, "MFCC −2.5", "2.5", true),
          h("span", {}, tr("Bars: P(digit), 0 to 1")),
        ],
    ),
  ];
}

export const render = explorer(compute, view);
