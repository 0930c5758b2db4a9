// @ts-check
// The words round a drawing: presets and their captions, prompts, a challenge.
import { h } from "./dom.js";
import { rich } from "../drawing/text.js";
import { tr } from "./language.js";

/**
 * @typedef {import("./settings.js").Settings} Settings
 * @typedef {{ id: string, label: string, note: string, values: Settings }} Preset
 * @typedef {{ text: string, answer?: string, values: Settings }} Prompt
 * @typedef {{ presets: Preset[], prompts?: Prompt[], start: Settings }} Spec
 * @typedef {(values: Settings, prompt?: number) => void} Apply
 * @typedef {{ met: boolean, score: string }} Result
 */

/** Text with **bold** and `code`, besides its subscripts. @param {string} text */
const prose = (text) =>
  text.split(/(\*\*.+?\*\*|`.+?`)/).map((part, k) => {
    if (k % 2 === 0) return rich(part);
    return part[0] === "*" ? h("b", {}, rich(part.slice(2, -2))) : h("code", {}, part.slice(1, -1));
  });

/** The preset that is lit. Stepping leaves it so, unless the step is all that
 * tells it from another. @param {Preset[]} presets @param {Settings} held */
export function litPreset(presets, held) {
  const alike = presets.filter(({ values }) =>
    Object.keys(held).every((name) => name === "t" || held[name] === values[name])
  );
  return alike.length === 1 ? alike[0] : alike.find(({ values }) => values.t === held.t);
}

/** `asked` is the prompt being tried. It stands in place of the caption, which
 * would often give its answer away. A challenge counts as one more prompt, and has
 * a `result` while it is being tried.
 * @param {Spec} spec @param {Preset | undefined} active
 * @param {number | undefined} asked @param {Apply} apply
 * @param {string} [goal] @param {Result} [result] */
export function presetBar({ presets, prompts = [] }, active, asked, apply, goal, result) {
  const questions = prompts.map(({ text }) => prose(text));
  if (goal) {
    questions.push([...prose(goal), h("span.score", {}, result ? score(result) : "\u00a0")]);
  }
  const captions = [tr("Your own settings."), ...presets.map(({ note }) => note)];
  const notes = [...questions, ...captions.map(prose)];
  const shown = asked ?? questions.length + 1 + (active ? presets.indexOf(active) : -1);
  return [
    h(
      "div.presets",
      {},
      presets.map((preset) =>
        h(
          "button",
          { onclick: () => apply(preset.values), "aria-pressed": `${preset === active}` },
          preset.label,
        )
      ),
    ),
    // All the notes share one grid cell, so nothing moves when one takes the place of another.
    h(
      "div.notes",
      { tabindex: -1 },
      notes.map((note, k) => h("p", { class: k === shown && "shown" }, note)),
    ),
  ];
}

/** @param {Spec} spec @param {number | undefined} asked @param {Apply} apply */
export const promptList = ({ prompts = [] }, asked, apply) =>
  h(
    "ol.prompts",
    {},
    prompts.map(({ text, answer, values }, k) =>
      h(
        "li",
        {},
        h(
          "button",
          { onclick: () => apply(values, k), "aria-pressed": `${k === asked}` },
          tr("Try {0}", k + 1),
        ),
        h(
          "div",
          {},
          h("p", {}, prose(text)),
          answer ? h("details.answer", {}, h("summary", {}, tr("Answer")), prose(answer)) : null,
        ),
      )
    ),
  );

/** @param {Result} result @param {string} [role] */
const score = ({ met, score }, role) => [
  h("b", { role }, met ? tr("✓ Solved") : tr("Not yet")),
  tr(": "),
  rich(score),
];

/** @param {string} goal @param {Result} result @param {boolean} tried @param {() => void} onclick */
export const verdict = (goal, result, tried, onclick) =>
  h(
    "div",
    { class: result.met ? "challenge met" : "challenge" },
    h("button", { onclick, "aria-pressed": `${tried}` }, tr("Challenge")),
    h("p", {}, prose(goal)),
    h("p.score", {}, score(result, "status")),
  );
