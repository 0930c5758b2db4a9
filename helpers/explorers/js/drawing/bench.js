// One unit on a workbench: its schematic, its equations and its history.
import { h } from "../engine/dom.js";
import { tr } from "../engine/language.js";
import { strips } from "./strips.js";
import { fixed, lettering, rich } from "./text.js";

export const COLOUR = {
  f: "forget", i: "input", g: "candidate", o: "output",
  c: "cell", h: "hidden", z: "update", r: "reset",
};

const tinted = (text, name) =>
  h("span", { style: name && `color:${lettering(COLOUR[name])}` }, text);

// A number inside an equation, in the colour of the quantity that it is.
export const term = (value, name) => tinted(fixed(value).replace(/^−.*/, "($&)"), name);

// An equation in symbols, over the same equation in numbers.
export function equation(name, symbols, numbers, result) {
  return h("div.equation", { "data-name": name, style: `border-color:var(--${COLOUR[name]})` },
    h("div.symbols", {}, rich(`${name}_t = ${symbols}`)),
    h("div.numbers", {}, "= ", numbers, " = ", h("b", {}, tinted(fixed(result), name))));
}

// A gate or a candidate: squash(W x + U h + b), without the weights that
// `values` leaves out. With `reset`, h passes through the reset gate first.
export function layerEquation(name, values, now, { reset = false } = {}) {
  const weight = (kind) => values[`${kind}_${name}`];
  const past = reset ? [term(now.r, "r"), "·", term(now.h0, "h")] : term(now.h0, "h");
  const terms = [
    ["W", " x_t", ["·", term(now.x)]],
    ["U", reset ? " r_t h_{t−1}" : " h_{t−1}", ["·", past]],
    ["b", "", []],
  ].filter(([kind]) => weight(kind) !== undefined);
  const squash = name === "g" ? "tanh" : "σ";
  const symbols = terms.map(([kind, factor]) => `${kind}_${name}${factor}`).join(" + ");
  const numbers = terms.map(([kind, , factor], k) => {
    const sign = weight(kind) < 0 ? (k ? " − " : "−") : k ? " + " : "";
    return [sign, String(+Math.abs(weight(kind)).toFixed(2)), factor];
  });
  const drawn = equation(name, `${squash}(${symbols})`, [`${squash}(`, numbers, ")"], now[name]);
  return reset ? h("div.long", {}, drawn) : drawn;
}

export const cellEquation = ({ f, c0, i, g, c }) =>
  equation("c", "f_t c_{t−1} + i_t g_t",
    [term(f, "f"), "·", term(c0, "c"), " + ", term(i, "i"), "·", term(g, "g")], c);

export const hiddenEquation = ({ o, c, h: result }) =>
  equation("h", "o_t tanh(c_t)", [term(o, "o"), "·tanh(", tinted(fixed(c), "c"), ")"], result);

export const blendEquation = ({ z, h0, g, h: result }) =>
  equation("h", "z_t h_{t−1} + (1 − z_t) g_t",
    [term(z, "z"), "·", term(h0, "h"), " + ", term(1 - z, "z"), "·", term(g, "g")], result);

export const rowsOf = (trace, names) =>
  [...names].map((name) => ({ label: name, colour: COLOUR[name], values: trace[name] }));

// The explorer needs controls named `inputs` and `t`. Beside the schematic go its `equations`,
// and a `chart`, which is a function of its width. A `twin` is a second schematic, behind a tab.
// A phone has room for one of these at a time.
export function bench({ inputs, t }, { width, narrow, simple, set, keep, local, redraw }, parts) {
  const beside = width >= 500, stripsAside = narrow || simple;
  const share = stripsAside ? 0.46 : parts.chart ? 0.44 : 0.38;
  const rest = beside ? Math.floor(share * width) : width;
  const edit = (tape, step) => set({ inputs: tape.join(" "), t: step });
  const pick = (step) => set({ t: step });
  const history = h("div.history", {},
    strips({ width: stripsAside ? rest : width, rows: parts.rows, left: parts.left, tape: inputs, cursor: t, edit, pick, keep }));
  const panes = [
    stripsAside && [tr("Steps"), () => history],
    !simple && [tr("Equations"), () => [parts.equations, !narrow && parts.chart?.(rest)]],
    narrow && parts.chart && [tr("Chart"), () => parts.chart(rest)],
    parts.twin && [tr("LSTM on the same input"), parts.twin],
  ].filter(Boolean);
  const open = panes.find(([name]) => name === local.pane) ?? panes[0];
  const tab = (pane) => h("button", {
    "aria-pressed": `${pane === open}`, onclick: () => ((local.pane = pane[0]), redraw()),
  }, pane[0]);
  return h("div.bench", { style: beside && `grid-template-columns:minmax(0,1fr) ${rest}px` },
    h("div.stage", {}, parts.schematic, parts.readouts),
    h("div.aside", {},
      panes.length > 1 && h("div.tabs.panes", {}, panes.map(tab)),
      h("div.tabbed", {}, (narrow ? panes : [open]).map((pane) =>
        h("div", { class: pane === open ? "pane" : "pane behind" }, pane[1]())))),
    !stripsAside && history);
}
