// @ts-check
// An explorer's controls. They are the same in the page and in a notebook.
import { h } from "./dom.js";
import { slide } from "./gestures.js";
import { fixed, lettering, paint, rich } from "../drawing/text.js";
import { tr } from "./language.js";

/**
 * @typedef {import("./settings.js").Control} Control
 * @typedef {import("./settings.js").Slider} Slider
 * @typedef {{ target: HTMLInputElement }} Edit
 * @typedef {object} Desk What the shell lends to the controls.
 * @property {import("./settings.js").Settings} held
 * @property {Record<string, { text?: string, remark?: string }>} drafts
 * @property {(changes: import("./settings.js").Settings) => void} set
 * @property {(control: Control, text: string, finished: boolean) => void} type
 * @property {{ playing: boolean, toggle: () => void, step: (by: number) => void }} player
 * @property {import("./keep.js").Keep} keep
 * @property {string} [tab] The title of the group in front, which is at first the first.
 * @property {(tab: string) => void} showTab
 */

const MOST_ROWS = 6; // more than this go behind tabs
const ONE_LINE = 12; // characters
const TYPED = { spellcheck: "false", autocomplete: "off", autocapitalize: "off" };

/** @param {Slider} control @param {Desk} desk */
function slider(control, { held, drafts, set, type }) {
  const { name, label, low, high, step } = control, value = Number(held[name]);
  const move = (/** @type {number} */ to) => set({ [name]: to });
  const decimals = (String(step).split(".")[1] ?? "").length;
  return [
    h(
      "span.track",
      slide(control, value, move),
      h("input", {
        name,
        id: name,
        type: "range",
        min: low,
        max: high,
        step,
        value,
        oninput: (/** @type {Edit} */ event) => move(event.target.valueAsNumber),
      }),
    ),
    h("input.exact", {
      ...TYPED,
      type: "text",
      "data-for": name,
      "aria-label": tr("{0}, exact value", label),
      inputmode: low >= 0 && "decimal", // that keypad has no minus sign
      value: drafts[name]?.text ?? fixed(value, decimals),
      onfocus: (/** @type {Edit} */ event) => event.target.select(),
      oninput: (/** @type {Edit} */ event) => type(control, event.target.value, false),
      onchange: (/** @type {Edit} */ event) => type(control, event.target.value, true),
    }),
  ];
}

/** @param {Control} control @param {Desk} desk */
function field(control, desk) {
  const { name } = control, value = desk.held[name], named = { name, id: name };
  if (control.kind === "Slider") return slider(control, desk);
  if (control.kind === "Choice") {
    const onchange = (/** @type {Edit} */ event) =>
      desk.set({ [name]: Number(event.target.value) });
    return h(
      "select",
      { ...named, value, onchange },
      control.labels.map((label, index) => h("option", { value: index }, label)),
    );
  }
  if (control.kind === "Toggle") {
    const onchange = (/** @type {Edit} */ event) => desk.set({ [name]: event.target.checked });
    return h("input", { ...named, type: "checkbox", checked: value, onchange });
  }
  return h(control.kind === "Text" ? "textarea" : "input", {
    ...named,
    ...TYPED,
    type: control.kind === "Numbers" && "text",
    class: control.kind === "Text" && control.most <= ONE_LINE && "brief",
    "data-for": name,
    value: desk.drafts[name]?.text ?? value,
    oninput: (/** @type {Edit} */ event) => desk.type(control, event.target.value, true),
  });
}

/** @param {Control} control @param {Desk} desk */
function row(control, desk, label = control.label) {
  const { name } = control, played = name === "t";
  return desk.keep(
    `control ${name}`,
    [desk.held[name], desk.drafts[name], played && desk.player.playing],
    () =>
      h(
        `div.row.${control.kind}${played ? ".clock" : ""}`,
        { style: `--accent:${paint(control.colour)}` },
        played && buttons(desk),
        h("label", { for: name }, rich(label)),
        field(control, desk),
      ),
  );
}

/** @param {Desk} desk */
const buttons = ({ player }) => [
  h("button.play", { onclick: player.toggle }, player.playing ? tr("Pause") : tr("Play")),
  h("button", { onclick: () => player.step(-1), "aria-label": tr("Previous step") }, "‹"),
  h("button", { onclick: () => player.step(1), "aria-label": tr("Next step") }, "›"),
];

/** A slider named t comes first, with buttons that play it. If `shown` names some controls, they
 * stand under their groups' names, and the others are folded.
 * @param {{ controls: Control[], shown?: string[] }} spec @param {Desk} desk */
export function panel({ controls, shown }, desk) {
  const clock = controls.find(({ name }) => name === "t"),
    few = controls.filter(({ name }) => shown?.includes(name)),
    rest = controls.filter((c) => c !== clock && !few.includes(c));
  const titles = [...new Set(rest.map(({ group }) => group))];
  const tabbed = titles.length > 1 && rest.length > MOST_ROWS;
  const front = titles.find((title) => title === desk.tab) ?? titles[0];
  const members = (/** @type {string} */ title) => rest.filter(({ group }) => group === title);
  const style = (/** @type {string} */ title) =>
    title && `color:${lettering(members(title)[0].colour)}`;
  const group = (/** @type {string} */ title) =>
    h(
      "div",
      {
        class: `${title ? "group" : "singles"}${tabbed && title !== front ? " behind" : ""}`,
        role: "group",
        "aria-label": title || tr("other settings"),
      },
      title && !tabbed && h("b", { style: style(title) }, title),
      members(title).map((c) => row(c, desk)),
    );
  const tab = (/** @type {string} */ title) =>
    h("button", {
      style: style(title),
      "aria-pressed": `${title === front}`,
      onclick: () => desk.showTab(title),
    }, title.replace(/ gate$/, "") || tr("more"));
  const remark = Object.values(desk.drafts).findLast((draft) => draft.remark)?.remark ?? "";
  const groups = [
    tabbed && h("div.tabs", {}, titles.map(tab)),
    h(tabbed ? "div.groups.tabbed" : "div.groups", {}, titles.map(group)),
  ];
  return h(
    "div.controls",
    { part: "controls" },
    clock && row(clock, desk),
    shown
      ? [
        h("div.singles", {}, few.map((c) => row(c, desk, `${c.group} ${c.label}`.trim()))),
        h("details.more", {}, h("summary", {}, tr("More settings")), groups),
      ]
      : groups,
    h("p.mistake", { role: "status" }, remark),
  );
}
