// @ts-check
// Two networks race to learn one task, in the page.
import { chart } from "../js/drawing/chart.js";
import { lanes } from "./drawing/lanes.js";
import { lossChart } from "./drawing/losses.js";
import { fixed, lettering } from "../js/drawing/text.js";
import { h } from "../js/engine/dom.js";
import { keeper } from "../js/engine/keep.js";
import { tr } from "../js/engine/language.js";
import { explorer } from "../js/engine/shell.js";
import { inspect, SHOWN } from "./training/inspect.js";
import { LIMIT } from "./training/learner.js";
import { newRace } from "./training/race.js";
import { guessing, seeded, TASKS } from "./training/tasks.js";

/** @typedef {Record<string, string | number>} Values */
/** @typedef {ReturnType<typeof newRace>} Race */
/** @typedef {import("./training/learner.js").Recipe} Recipe */

/** bundle.py defines it, as the text of playground.worker.js. @type {string} */
// @ts-expect-error: no module declares it.
const SCRIPT = WORKER;
const inspected = keeper();
const SIDES = ["A", "B"], COLOURS = ["hidden", "cell"];

/** @param {Values} values @returns {Recipe[]} */
const recipesOf = (values) =>
  SIDES.map((side) => ({
    task: String(values.task),
    length: Number(values.length),
    seed: Number(values.seed),
    cell: String(values[`cell_${side}`]),
    units: Number(values[`units_${side}`]),
    start: String(values[`start_${side}`]),
    rate: Number(values[`rate_${side}`]),
    clip: values[`clip_${side}`] === "none" ? 0 : Number(values[`clip_${side}`]),
  }));

/** The steps that the reader chose, counted from 0. No task has two marks at one step.
 * @param {Values} values */
function chosenSteps({ first, second, length }) {
  const [a, b] = [first, second].map((at) => Math.ceil((Number(at) * Number(length)) / 100) - 1);
  return [a, b !== a ? b : a ? a - 1 : 1];
}

/** @param {Values} values @param {Race} race */
export function compute(values, race) {
  const recipes = recipesOf(values), [{ task, length }] = recipes;
  race.enter(recipes);
  const chosen = chosenSteps(values), example = TASKS[task].draw(seeded(1000), length, chosen);
  const [A, B] = recipes.map((recipe, n) => {
    const { weights } = race.reports[n];
    return inspected(SIDES[n], [weights, `${chosen}`], () => inspect(recipe, weights, example));
  });
  return {
    answer: example.answers[length - 1],
    updates: race.reports.map(({ losses }) => losses.length),
    gradients: [A.gradient, B.gradient],
    gates_A: A.gates,
    gates_B: B.gates,
    scores: [A.scores, B.scores],
  };
}

/** @param {Race} race @param {number} n */
function standing({ recipes, reports }, n) {
  const { cell, units, start, rate, clip } = recipes[n], { status, losses } = reports[n];
  const news = {
    training: tr("update {0}", losses.length),
    learned: tr("✓ learned in {0} updates", losses.length),
    diverged: tr("✗ diverged at update {0}", losses.length + 1),
    stopped: tr("✗ not learned in {0} updates", LIMIT),
  };
  const limit = clip || tr("none");
  const bias = { default: tr("default"), chrono: "chrono" }[start] ??
    tr("bias {0}", start.slice(5));
  const gated = !cell.endsWith("RNN");
  const ungated = start === "default" ? tr("no gates") : tr("no gate for {0}", bias);
  return h(
    "div",
    { style: "white-space:nowrap" },
    h("b", { style: `color:${lettering(COLOURS[n])}` }, `${SIDES[n]}: ${cell} `),
    h("b", { role: status === "training" ? null : "status" }, news[status]),
    h(
      "p.key",
      {},
      tr("{0} units, rate {1}, clip {2}, {3}", units, rate, limit, gated ? bias : ungated),
    ),
  );
}

/** @param {Race} race */
const buttons = (race) =>
  h(
    "div.transport",
    {},
    h(
      "button.play",
      { onclick: race.playing ? race.pause : race.play },
      race.playing ? tr("Pause") : tr("Play"),
    ),
    h("button", { onclick: race.step }, tr("Step")),
    h("button", { onclick: race.restart }, tr("Restart")),
    race.failed && h("b", { role: "status" }, tr("This page may not start a worker.")),
  );

const yesOrNo = (/** @type {unknown} */ yes) => (yes ? tr("yes") : tr("no"));

/** @param {string} task @param {number} answer */
function question(task, answer) {
  if (task === "counting") {
    return tr("As many 0s as 1s by the end? The answer is {0}", yesOrNo(answer));
  }
  if (task === "parity") return tr("An odd number of 1s? The answer is {0}", yesOrNo(answer));
  if (task === "adding") return tr("One example, whose answer is {0}", fixed(answer));
  return tr("This task has only one dot. The answer is {0}", answer);
}

/** @param {number[]} scores */
function says(scores) {
  if (!scores.every((score) => Math.abs(score) < 1e4)) return tr("nonsense");
  if (scores.length === 2) return yesOrNo(scores[1] > scores[0]);
  return scores.length === 1 ? fixed(scores[0]) : `${scores.indexOf(Math.max(...scores))}`;
}

/** @param {ReturnType<typeof compute>} numbers @param {Values} values
 * @param {{ width: number, narrow: boolean, set: (changes: Values) => void,
 *   keep: import("../js/engine/keep.js").Keep }} room @param {Race} race */
function view(numbers, values, { width, narrow, set, keep }, race) {
  const [{ task, length }] = race.recipes, chosen = chosenSteps(values);
  const guess = keep("guess", [task, length], () => guessing(task, length));
  const height = narrow ? 165 : 232, first = Math.floor((narrow ? 0.5 : 0.6) * width);
  const line = (/** @type {number} */ n) => ({ label: SIDES[n], colour: COLOURS[n] });
  const models = race.reports.map(({ losses, status }, n) => ({ losses, status, ...line(n) }));
  const gradient = keep("gradient", [...numbers.gradients, width, height], () =>
    chart({
      width: width - first - 8,
      height,
      right: 20,
      x: { label: tr("steps back"), domain: [0, length] },
      y: { label: tr("gradient's size"), domain: [1e-4, 1], log: true },
      lines: numbers.gradients.map((y, n) => ({ x: y.map((_, k) => k), y, ...line(n) })),
    }));
  const gates = lanes({
    width,
    tall: narrow ? 36 : 66,
    keep,
    title: question(task, numbers.answer),
    example: TASKS[task].draw(seeded(1000), length, chosen),
    chosen: chosen.slice(0, task === "cued recall" ? 1 : 2),
    move: (dot, t) => set({ [dot ? "second" : "first"]: Math.floor((100 * (t + 1)) / length) }),
    lanes: [numbers.gates_A, numbers.gates_B].map((gates, n) => ({
      title: tr("{0} says {1}", SIDES[n], says(numbers.scores[n])),
      colour: COLOURS[n],
      names: SHOWN[race.recipes[n].cell].map(([name]) => name),
      gates,
    })),
  });
  return [
    h("div.race", {}, buttons(race), standing(race, 0), standing(race, 1)),
    h(
      "div.panels",
      { style: "gap:0 8px" },
      keep("loss", [
        first,
        height,
        guess,
        `${numbers.updates} ${models.map(({ status }) => status)}`,
        race.reports[0].losses.at(-1),
        race.reports[1].losses.at(-1),
      ], () => lossChart({ width: first, height, guess, models })),
      gradient,
    ),
    gates,
  ];
}

/** In a kernel, the weights go to Python whenever the race stands still.
 * @param {{ el: HTMLElement, model: { set: (name: string, value: unknown) => void,
 *   save_changes: () => void } }} widget */
export function render({ model, el }) {
  let redraw = () => {}, drawing = false, handedOver = true;
  const race = newRace(SCRIPT, () => {
    if (!drawing) redraw();
    if (race.playing) return;
    if (race.reports.every(({ losses }) => !losses.length) && !handedOver) return;
    const trained = race.reports.map(({ weights, losses, status }, n) => (
      { ...race.recipes[n], status, losses, weights: Array.from(weights) }
    ));
    handedOver = trained.some(({ losses }) => losses.length);
    model.set("runners", handedOver ? trained : []);
    model.save_changes();
  });
  const remove = explorer(
    (/** @type {Values} */ values) => {
      drawing = true; // new settings restart the race, which needs no second drawing
      const numbers = compute(values, race);
      drawing = false;
      return numbers;
    },
    /** @param {ReturnType<typeof compute>} numbers @param {Values} values
     * @param {Parameters<typeof view>[2] & { redraw: () => void }} room */
    (numbers, values, room) => ((redraw = room.redraw), view(numbers, values, room, race)),
  )({ model, el });
  const watcher = new IntersectionObserver((seen) => {
    if (race.playing && !seen.at(-1)?.isIntersecting) race.pause();
  });
  const hidden = () => race.playing && document.hidden && race.pause();
  watcher.observe(el);
  el.addEventListener("afresh", race.restart);
  document.addEventListener("visibilitychange", hidden);
  return () => {
    document.removeEventListener("visibilitychange", hidden);
    watcher.disconnect();
    race.close();
    remove();
  };
}
