// @ts-check
// The reader begins a Chinese character, and an LSTM finishes it in several ways.
import { key, swatch } from "../js/drawing/key.js";
import { paint } from "../js/drawing/text.js";
import { say } from "../js/drawing/typed.js";
import { h } from "../js/engine/dom.js";
import { pointIn } from "../js/engine/gestures.js";
import { tr } from "../js/engine/language.js";
import { explorer } from "../js/engine/shell.js";
import { range } from "../js/nets/maths.js";
import { chances, finish, LIFT, LINE, mixture, read } from "./handwriting/finishing.js";
import { asText, fromText, MOST_POINTS, SIDE, tidy } from "./handwriting/hand.js";
import { clouds, gateSheet, ink, paper, pixels, written } from "./handwriting/sheets.js";

/**
 * @typedef {{ strokes: string, temperature: number, t: number, way: number, seed: number }} Values
 * @typedef {{ weights: import("../js/nets/weights.js").Weights }} Data
 * @typedef {{ trail?: number[][], pointer?: number, refused?: string }} Local
 * @typedef {{ data: Data, width: number, narrow: boolean, set: (changes: object) => void,
 *   local: Local, redraw: () => void, keep: import("../js/engine/keep.js").Keep }} Context
 */

const WAYS = 6, SEEDS = 99, GAP = 6, GATES = ["forget", "input", "output"];

/** @param {Values} values @param {Data} data */
export function compute({ strokes: text, temperature, t, way, seed }, { weights }) {
  const { strokes } = fromText(text), given = strokes.flat().length;
  const ways = range(WAYS).map((k) => finish(weights, strokes, temperature, WAYS * seed + k));
  const chosen = ways[way - 1], now = Math.min(given + t, chosen.length - 1);
  const moves = chances(chosen[now], now === given, 1);
  return {
    placement: read(weights, strokes).placement,
    counts: ways.map((steps) => steps.length - 1),
    points: ways.flatMap((steps) => steps.slice(1).map(({ point }) => point)),
    gates: chosen.slice(1).map(({ state }) => state.gates),
    moves,
    next: [LINE, LIFT].flatMap((move) =>
      mixture(chosen[now], move).map(({ weight, mean, sigma, rho }) => [
        weight * moves[move],
        ...mean,
        ...sigma,
        rho,
      ])
    ),
  };
}

/** The handlers of the large square. A stroke becomes a setting when the pen is lifted.
 * @param {Values} values @param {number} side @param {Context} context */
function pen(values, side, { local, set, redraw }) {
  /** @param {PointerEvent} event */
  function follow(event) {
    if (event.pointerId !== local.pointer) return;
    local.trail?.push(pointIn(event).map((at) => Math.max(0, Math.min(SIDE, SIDE * at / side))));
    redraw();
  }
  /** @param {PointerEvent} event */
  function lift(event) {
    const { trail } = local, { strokes } = fromText(values.strokes);
    if (!trail || event.pointerId !== local.pointer) return;
    local.trail = local.pointer = undefined;
    const all = [...strokes, tidy(trail, strokes)], room = all.flat().length <= MOST_POINTS;
    local.refused = room ? undefined : values.strokes;
    if (room && event.type === "pointerup") set({ strokes: asText(all), t: 0 });
    else redraw();
  }
  return {
    /** @param {PointerEvent} event */
    onpointerdown(event) {
      if (event.button || local.trail) return; // a second finger, or a palm
      /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
      Object.assign(local, { trail: [], pointer: event.pointerId });
      follow(event);
    },
    onpointermove: follow,
    onpointerup: lift,
    onpointercancel: lift,
  };
}

/** The reader's strokes stay where they were drawn, and the network's are brought to them.
 * @param {ReturnType<typeof compute>} found @param {number[][]} points The chosen character.
 * @param {Values} values @param {number} side @param {Context} context */
function pad({ placement: [size, right, down], next }, points, values, side, context) {
  const given = fromText(values.strokes).strokes.flat().length, { trail } = context.local;
  const at = (/** @type {number[]} */ [x, y]) =>
    pixels(side)([(x - right) / size, (y - down) / size]);
  const width = Math.max(2.5, side / 48 / Math.max(1, size)), done = given + values.t;
  const gaussians = next.map(([weight, x, y, across, up, rho]) => (
    { weight, mean: [x, y], sigma: [across, up], rho }
  ));
  const look = {
    id: `pad ${values.strokes} ${values.seed} ${values.way}`,
    "stroke-width": width,
    opacity: trail || !given ? 0.12 : values.t ? 0.18 : 0.8,
  };
  const drawn = (trail ?? []).map((point) => [...point.map((v) => 2 * v / SIDE - 1), LINE]);
  const [cx, cy] = at(points[Math.min(done, points.length) - 1] ?? [0, 0]);
  return h(
    "svg.sheet.open",
    {
      width: side,
      height: side,
      role: "img",
      "aria-label": tr("A square to draw in, with your strokes and the network's"),
      ...pen(values, side, context),
    },
    paper(side),
    h("path.grid", { d: `M${side / 2},8V${side - 8}M8,${side / 2}H${side - 8}` }),
    h("g", {}, !trail && clouds(gaussians, at)),
    written(points.slice(given), at, look),
    ink(points.slice(given, done), at, paint("cell"), width),
    ink(points.slice(0, given), at, "currentColor", width),
    ink(drawn, pixels(side), "currentColor", width),
    h("g", {}, values.t > 0 && h("circle.knob", { cx, cy, r: 0.75 * width })),
    !given && !trail && !values.t &&
      say(side / 2, side / 2 - 12, tr("Draw here"), { class: "reading" }),
  );
}

/** @param {ReturnType<typeof compute>} found @param {Values} values @param {Local} local */
function remark({ placement: [size, right, down], moves }, values, local) {
  if (!fromText(values.strokes).whole) return tr("Some strokes could not be read.");
  if (local.refused === values.strokes) return tr("There is room for no more.");
  if (values.t) {
    const [line, lift, stop] = moves.map((chance) => Math.round(100 * chance));
    return tr("Next: line {0}%, lift {1}%, stop {2}%", line, lift, stop);
  }
  if (size !== 1) return tr("Read at {0} times the size.", size);
  return right || down ? tr("Read as if drawn elsewhere.") : tr("Draw a stroke in the square.");
}

/** @param {ReturnType<typeof compute>} found @param {Values} values @param {Context} context */
function view(found, values, context) {
  const { width, narrow, set, local, keep } = context, { counts, gates } = found;
  const { strokes } = fromText(values.strokes), given = strokes.flat().length;
  const left = [...found.points], ways = counts.map((count) => left.splice(0, count));
  const chosen = ways[values.way - 1], beside = width >= 520;
  const small = Math.floor(
    beside ? Math.min(narrow ? 88 : 118, (width - 64) / 6) : (width - 18) / 4,
  );
  const side = beside ? 3 * small + 2 * GAP + 32 : 3 * small + 2 * GAP;
  const drawing = [small, values.strokes, values.temperature, values.seed, values.way];

  const sheets = keep("ways", drawing, () =>
    ways.map((points, k) => {
      const at = pixels(small, 6), thick = small / 40, id = `${k} ${values.strokes} ${values.seed}`;
      return h(
        "svg.sheet",
        { width: small, height: small, role: "img", "aria-label": tr("Completion {0}", k + 1) },
        paper(small, k + 1 === values.way),
        written(points.slice(given), at, { id, "stroke-width": thick }),
        ink(points.slice(0, given), at, "currentColor", thick),
        h("rect.pad", { width: small, height: small, onclick: () => set({ way: k + 1 }) }),
      );
    }));
  const gateSheets = keep(
    "gates",
    drawing,
    () => GATES.map((name, k) => gateSheet(name, chosen, gates.map((three) => three[k]), small)),
  );
  /** @param {number} across @param {unknown[]} parts */
  const block = (across, ...parts) => h("div.sheets", { style: `width:${across}px` }, parts);
  /** @param {string} name @param {object} changes */
  const button = (name, changes, disabled = false) =>
    h("button", { disabled, onclick: () => set({ ...changes, t: 0 }) }, name);
  const large = pad(found, chosen, values, side, context);
  return h(
    "div",
    { style: `max-width:${side + 3 * small + 4 * GAP}px;margin:auto` },
    h(
      "div.keys",
      {},
      h("span", { role: "status" }, remark(found, values, local)),
      button(tr("Undo"), { strokes: asText(strokes.slice(0, -1)) }, !given),
      button(tr("Clear"), { strokes: "" }, !values.strokes),
      button(tr("Again"), { seed: values.seed % SEEDS + 1 }),
    ),
    h(
      "div.sheets",
      {},
      large,
      beside
        ? block(3 * small + 2 * GAP, sheets, gateSheets)
        : [block(small, sheets.slice(0, 3)), block(width, gateSheets, sheets[3])],
    ),
    key(
      swatch("cell", 0.7, tr("the network's")),
      swatch("hidden", 0.6, tr("next point")),
      tr("Gates: thick is open"),
    ),
  );
}

export const render = explorer(compute, view);
