// One LSTM unit wired as a calculator's memory, with parts that can be taken out.
import { chart, panels } from "../js/drawing/chart.js";
import { h } from "../js/engine/dom.js";
import { tr } from "../js/engine/language.js";
import { firstUnit, lstmStep, unroll } from "../js/nets/cells.js";
import { arrow, junction, pipe, reading, valve } from "../js/drawing/plumbing.js";
import { explorer } from "../js/engine/shell.js";
import { fixed, label, paint } from "../js/drawing/text.js";

const WHOLE = { forget: true, output: true, candidate_tanh: true, output_tanh: true };
const MISSING = { forget: tr("no forget gate"), input: tr("no input gate"), output: tr("no output gate") };
const KEYS = { S: tr("store"), "+": tr("add"), "?": tr("recall"), ".": tr("no key") };

// The inputs are the number, then the keys S, + and ?. The rows are i, f, g, o.
const WIRING = { W: [[0, 16, 16, 0], [0, -16, 0, 0], [1, 0, 0, 0], [0, 0, 0, 16]], U: [[0], [0], [0], [0]], b: [-8, 8, 0, -8] };

function run(parts, { keys, numbers }) {
  const without = Object.entries({
    "forget gate": parts.forget, "input gate": parts.input !== "removed", "output gate": parts.output,
    "candidate tanh": parts.candidate_tanh, "output tanh": parts.output_tanh,
  }).flatMap(([part, present]) => (present ? [] : [part]));
  const xs = numbers.map((number, k) => [number, ...[..."S+?"].map((key) => +(keys[k] === key))]);
  return firstUnit(unroll(lstmStep, { ...WIRING, without, coupled: parts.input === "coupled: 1 − f" }, xs));
}

export function compute(values, data) {
  const whole = run(WHOLE, data);
  return { ...run(values, data), whole_c: whole.c, whole_h: whole.h };
}

// The outline of a part that has been taken out.
const gap = (x, y, width, height) => h("rect", {
  x: x - width / 2, y: y - height / 2, width, height, rx: 6,
  fill: "none", stroke: paint(), "stroke-width": 1.5, "stroke-dasharray": "3 3",
});

function plumbing(trace, values, { keys, numbers }) {
  const k = values.t - 1, [TOP, LOW] = [46, 116];
  const [f, i, g, o, c, out] = [..."figoch"].map((name) => trace[name][k]);
  const c0 = trace.c[k - 1] ?? 0, full = Math.max(1, ...trace.c.map(Math.abs));
  const shown = values.output_tanh ? Math.tanh(c) : c;
  const pipes = [
    pipe([[0, TOP], [170, TOP]], c0, "cell", full),
    pipe([[170, TOP], [236, TOP]], f * c0, "cell", full),
    pipe([[236, TOP], [466, TOP]], c, "cell", full),
    pipe([[0, LOW], [96, LOW]], numbers[k], "ink", full),
    pipe([[96, LOW], [170, LOW]], g, "candidate", full),
    pipe([[170, LOW], [236, LOW], [236, TOP]], i * g, "candidate", full),
    pipe([[280, TOP], [280, LOW], [330, LOW]], c, "cell", full),
    pipe([[330, LOW], [400, LOW]], shown, "cell", full),
    pipe([[400, LOW], [466, LOW]], out, "hidden", full),
  ];
  const gate = (present, x, y, name, value, colour) => h("g", {},
    present ? valve(x, y, value, colour) : gap(x, y, 20, 42),
    label(x, y + (y === TOP ? -33 : 34), present ? `${name} = ${fixed(value)}` : MISSING[colour],
      { colour: present && colour, class: "reading" }));
  const squash = (present, x) => (present ? junction(x, LOW, "tanh") : gap(x, LOW, 46, 30));
  const name = tr("Step {0}: the cell state goes from {1} to {2}.", values.t, fixed(c0), fixed(c));
  return h("svg.schematic", { viewBox: "0 0 480 164", role: "img", "aria-label": name },
    pipes.map(([bore]) => bore), pipes.map((parts) => parts.slice(1)),
    gate(values.forget, 170, TOP, "f", f, "forget"),
    gate(values.input !== "removed", 170, LOW, values.input.startsWith("coupled") ? "i = 1 − f" : "i", i, "input"),
    gate(values.output, 400, LOW, "o", o, "output"),
    squash(values.candidate_tanh, 96), squash(values.output_tanh, 330), junction(236, TOP, "+"),
    arrow(466, TOP, "cell"), arrow(466, LOW, "hidden"),
    reading(0, TOP - 24, "c_{t−1}", c0, "cell", "start"),
    reading(479, TOP - 24, "c_t", c, "cell", "end"),
    reading(0, LOW - 26, "v_t", numbers[k], undefined, "start"),
    label(0, LOW + 26, `${keys[k].replace(".", "")} ${KEYS[keys[k]]}`.trim(), { anchor: "start", class: "reading" }),
    reading(479, LOW - 32, "h_t", out, "hidden", "end"));
}

// The sum that c holds, and what is shown of it: why 0.6 and 1.0 do not come out as 1.6.
function account({ f, i, o, c, h: out }, { t, candidate_tanh, output_tanh }, { numbers }) {
  const k = t - 1, squashed = (on, text) => (on ? `tanh(${text})` : text.replace(/^−.*/, "($&)"));
  const wiped = Math.max(0, f.slice(0, t).findLastIndex((gate) => gate < 0.5));
  const terms = numbers.flatMap((number, at) =>
    (wiped <= at && at <= k && i[at] > 0.5 ? [squashed(candidate_tanh, fixed(number, 1))] : []));
  const shown = terms.length > 2 ? ["…", ...terms.slice(-2)] : terms;
  return [
    h("span", {}, `c = ${shown.join(" + ") || tr("nothing written")} = ${fixed(c[k])}`),
    h("span", {}, `h = ${fixed(o[k], 0)} · ${squashed(output_tanh, fixed(c[k]))} = ${fixed(out[k])}`),
  ];
}

function view(trace, values, { data, width, narrow, set }) {
  const steps = data.numbers.length;
  const history = (name, title, colour, domain) => (each) => chart({
    width: each, height: narrow ? 112 : 170, right: 8, cursor: values.t, drag: (t) => set({ t }),
    x: { label: tr("step"), domain: [1, steps] },
    y: { label: title, domain: [domain[0], Math.max(domain[1], 1.25 * Math.max(...trace[name]))] }, // room for the keys
    lines: [{ y: trace[`whole_${name}`], colour: "ink", dash: true }, { y: trace[name].map((value) => +value.toFixed(3)), colour }],
    marks: (sx) => [...data.keys].map((key, k) => key !== "." && label(sx(k + 1) + 3, 35, key, { class: "ticks" })),
  });
  return [
    plumbing(trace, values, data),
    h("p.account", {}, account(trace, values, data)),
    panels(width,
      history("c", tr("cell state c (dashed: whole cell)"), "cell", [0, 2]),
      history("h", tr("hidden state h"), "hidden", [0, 1.5])),
  ];
}

export const render = explorer(compute, view);
