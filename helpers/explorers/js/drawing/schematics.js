// The LSTM and the GRU, drawn with the values of one step.
import { tr } from "../engine/language.js";
import { arrow, junction, layer, pipe, reading, rod, schematic, valve, wire } from "./plumbing.js";
import { fixed, label } from "./text.js";

// One step of a one-unit trace, counted from 1, with the state that it began from.
export function atStep(trace, xs, t, start = {}) {
  const now = Object.fromEntries(Object.entries(trace).map(([name, row]) => [name, row[t - 1]]));
  const old = (name) => trace[name]?.[t - 2] ?? start[name]?.[0] ?? 0;
  return { ...now, x: xs[t - 1], h0: old("h"), c0: old("c") };
}

const port = (x, y, name, value, colour, anchor) => [
  label(x, y, name, { colour, anchor, class: "reading" }),
  reading(x, y + 19, "", value, colour, anchor),
];

const feed = (from, y, targets, offset, colour) =>
  targets.map(([x, end]) => wire([...from, [x + offset, y], [x + offset, end]], colour));

const input = (x, targets) => [
  feed([[78, 308], [78, 274]], 274, targets, 7, "ink"),
  reading(88, 301, "x_t", x, undefined, "start"),
];

// `full` is the size that fills a pipe.
export function lstmSchematic({ x, h0, c0, f, i, g, o, c, h }, { full = 1, lit } = {}) {
  const layers = [112, 176, 252, 322].map((at) => [at, 237]);
  const [F, I, G, O] = layers.map(([at]) => at), OUT = 388, BELT = 52;
  const description = tr("An LSTM cell. Forget gate {0}, input gate {1}, output gate {2}; the cell state goes from {3} to {4}.",
    fixed(f), fixed(i), fixed(o), fixed(c0), fixed(c));
  return schematic(description, {
    inputs: [
      [feed([[0, 260]], 260, layers, -7, "hidden"), input(x, layers)],
      port(0, 224, "h_{t−1}", h0, "hidden", "start"),
    ],
    forget: [
      rod([[F, 207], [F, BELT]], "forget"),
      [layer(F, 222, "σ", f, "forget"), port(F - 8, 170, "f_t", f, "forget", "end"),
        valve(F, BELT, f, "forget"), label(F, 17, tr("forget"), { colour: "forget" })],
    ],
    input: [
      [rod([[I, 207], [I, 128], [G, 128]], "input"),
        pipe([[G, 207], [G, 128]], g, "candidate", full), pipe([[G, 128], [G, BELT]], i * g, "candidate", full)],
      [layer(I, 222, "σ", i, "input"), layer(G, 222, "tanh", g, "candidate"),
        valve(G, 128, i, "input", { upright: true }),
        label(G - 26, 113, tr("input"), { colour: "input", anchor: "end" }),
        port(I - 8, 170, "i_t", i, "input", "end"),
        port(G - 15, 170, "g_t", g, "candidate", "end"),
        reading(G + 15, 88, "", i * g, "candidate", "start")],
    ],
    output: [
      [rod([[O, 207], [O, 172], [OUT, 172]], "output"),
        pipe([[OUT, BELT], [OUT, 108]], c, "cell", full),
        pipe([[OUT, 108], [OUT, 172]], Math.tanh(c), "cell", full),
        pipe([[OUT, 172], [OUT, 260], [466, 260]], h, "hidden", full)],
      [layer(O, 222, "σ", o, "output"), junction(OUT, 108, "tanh"),
        valve(OUT, 172, o, "output", { upright: true }),
        label(OUT - 26, 157, tr("output"), { colour: "output", anchor: "end" }),
        port(O - 8, 170, "o_t", o, "output", "end"),
        arrow(466, 260, "hidden"), port(479, 214, "h_t", h, "hidden", "end")],
    ],
    belt: [
      [pipe([[0, BELT], [F, BELT]], c0, "cell", full),
        pipe([[F, BELT], [G, BELT]], f * c0, "cell", full),
        pipe([[G, BELT], [466, BELT]], c, "cell", full)],
      [junction(G, BELT, "+"), arrow(466, BELT, "cell"),
        reading((F + G) / 2, 30, "", f * c0, "cell"),
        port(0, 78, "c_{t−1}", c0, "cell", "start"), port(479, 78, "c_t", c, "cell", "end")],
    ],
  }, lit);
}

// With one unit, a reset before U and a reset after it are the same thing.
export function gruSchematic({ x, h0, r, z, g, h }, { lit } = {}) {
  const R = 140, G = 216, Z = 316, SUM = 392, BELT = 52, LOW = 140;
  const gates = [[R, 237], [Z, 237]];
  const description = tr("A GRU cell. Reset gate {0}, update gate {1}; the state goes from {2} to {3}.",
    fixed(r), fixed(z), fixed(h0), fixed(h));
  return schematic(description, {
    inputs: [
      [feed([[72, BELT], [72, 260]], 260, gates, -7, "hidden"),
        input(x, [...gates, [G - 7, LOW + 15]])],
      [],
    ],
    reset: [
      [rod([[R, 207], [R, LOW]], "reset"),
        pipe([[72, BELT], [72, LOW], [R, LOW]], h0, "hidden"),
        pipe([[R, LOW], [G, LOW]], r * h0, "hidden")],
      [layer(R, 222, "σ", r, "reset"), valve(R, LOW, r, "reset"),
        label(R, LOW - 34, tr("reset"), { colour: "reset" }),
        port(R - 8, 174, "r_t", r, "reset", "end")],
    ],
    candidate: [
      pipe([[G, LOW], [Z, LOW]], g, "candidate"),
      [layer(G, LOW, "tanh", g, "candidate"), port(270, LOW - 42, "g_t", g, "candidate")],
    ],
    update: [
      [rod([[Z, 207], [Z, BELT]], "update"),
        pipe([[Z, LOW], [SUM, LOW], [SUM, BELT]], (1 - z) * g, "candidate")],
      [layer(Z, 222, "σ", z, "update"), valve(Z, BELT, z, "update"), valve(Z, LOW, 1 - z, "update"),
        label(Z, 18, tr("update"), { colour: "update" }),
        port(Z + 8, 84, "z_t", z, "update", "start"),
        port(Z + 8, 174, "1 − z_t", 1 - z, "update", "start")],
    ],
    belt: [
      [pipe([[0, BELT], [Z, BELT]], h0, "hidden"), pipe([[Z, BELT], [SUM, BELT]], z * h0, "hidden"),
        pipe([[SUM, BELT], [466, BELT]], h, "hidden")],
      [junction(SUM, BELT, "+"), arrow(466, BELT, "hidden"),
        port(0, 78, "h_{t−1}", h0, "hidden", "start"), port(479, 78, "h_t", h, "hidden", "end")],
    ],
  }, lit);
}
