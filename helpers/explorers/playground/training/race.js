// @ts-check
// The page's side of a race: Play, Pause and Step, and the worker that does the training.
import { keeper } from "../../js/engine/keep.js";
import { firstWeights } from "./learner.js";

/** @typedef {import("./learner.js").Recipe} Recipe */
/** @typedef {ReturnType<typeof import("./learner.js").newLearner>["report"]} Report */

const UPDATES = 5, PACE_MS = 50; // no faster than can be watched

/** `changed` is called whenever there is something new to draw.
 * @param {string} script The worker's. @param {() => void} changed */
export function newRace(script, changed) {
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  /** @type {Worker | undefined} */
  let worker;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const keep = keeper();
  let asked = 0; // when, if an answer is awaited

  function ask() {
    if (asked || race.over()) return;
    worker ??= Object.assign(new Worker(address), { onmessage: hear, onerror: fail });
    asked = performance.now();
    worker.postMessage({ recipes: race.recipes, updates: UPDATES });
  }

  /** @param {MessageEvent<Report[]>} event */
  function hear({ data }) {
    race.reports = data;
    race.playing &&= !race.over();
    if (race.playing) timer = setTimeout(ask, asked + PACE_MS - performance.now());
    asked = 0;
    changed();
  }

  function fail() {
    race.restart();
    race.failed = true;
  }

  const race = {
    /** @type {Recipe[]} */
    recipes: [],
    /** @type {Report[]} */
    reports: [],
    playing: false,
    failed: false,
    over: () => race.reports.every(({ status }) => status !== "training"),
    /** Other recipes start a new race. @param {Recipe[]} recipes */
    enter(recipes) {
      if (JSON.stringify(recipes) === JSON.stringify(race.recipes)) return;
      race.recipes = recipes;
      race.restart();
    },
    restart() {
      worker?.terminate();
      [worker, asked, race.failed] = [undefined, 0, false];
      race.reports = race.recipes.map((recipe, n) => (
        {
          weights: keep(`${n}`, [JSON.stringify(recipe)], () => firstWeights(recipe)),
          losses: [],
          status: "training",
        }
      ));
      race.pause();
    },
    play() {
      if (race.over()) race.restart();
      race.playing = true;
      ask();
      changed();
    },
    pause() {
      clearTimeout(timer);
      race.playing = false;
      changed();
    },
    step() {
      race.pause();
      ask();
    },
    close() {
      clearTimeout(timer);
      worker?.terminate();
      URL.revokeObjectURL(address);
    },
  };
  return race;
}
