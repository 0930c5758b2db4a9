// What every explorer shares: its settings, its controls and redrawing.
import { h, patch } from "./dom.js";
import { litPreset, presetBar, promptList, verdict } from "./guide.js";
import { keeper } from "./keep.js";
import { tr } from "./language.js";
import { newLayout } from "./layout.js";
import { panel } from "./panel.js";
import { newPlayer } from "./player.js";
import { meaning, readTyped, settle } from "./settings.js";
import { newTools } from "./tools.js";

// In a notebook, the output before the widget is a note that stands in for it.
function removeNote(el) {
  const all = [...el.getRootNode().querySelectorAll(`[data-explorer="${el.dataset.explorer}"]`)];
  const before = all[all.indexOf(el) - 1];
  if (before?.querySelector(":scope > p")) before.remove();
}

// Returns an anywidget render function, given two pure ones:
//   compute(values, data) -> the numbers, which the tests compare with Python's;
//   view(numbers, values, { data, width, narrow, set, local, keep, redraw }) -> a drawing.
// `local` is an object in which a view may keep what is not a setting.
// A challenge is { goal, judge(values, data) -> { met, score } }.
// onTyping(text) -> other settings that follow what the reader types.
export function explorer(compute, view, challenge, onTyping) {
  return ({ model, el }) => {
    const spec = model.get("spec");
    const controls = Object.fromEntries(spec.controls.map((control) => [control.name, control]));
    const host = el.appendChild(document.createElement("div"));
    const shadow = host.attachShadow({ mode: "open" });
    shadow.appendChild(document.createElement("style")).textContent = STYLE;
    const screen = shadow.appendChild(Object.assign(document.createElement("div"), { className: "screen" }));
    const gauge = screen.appendChild(Object.assign(document.createElement("div"), { className: "gauge" }));
    const root = screen.appendChild(document.createElement("div"));
    Object.assign(root, { className: "explorer", role: "group", lang: tr("en"), ariaLabel: spec.summary });
    el.dataset.explorer = spec.name;
    // Otherwise a typed "dd" deletes the notebook's cell.
    host.dataset.lmSuppressShortcuts = "true";
    host.onkeydown = (event) => event.stopPropagation();

    // `held` is the model's settings, settled. `drafts` is what stands typed in a field.
    const held = { ...spec.start }, drafts = {}, local = {}, keep = keeper();
    const player = newPlayer(controls.t, () => held.t, (t) => set({ t }), redraw);
    const tools = newTools(spec, { root, page: model.page, held, apply, redraw });
    const judged = Object.keys(controls).filter((name) => name !== "t"); // no challenge looks at the step
    const layout = newLayout(root, gauge, draw);
    let queued = false, tab, asked;

    function receive(name) {
      const control = controls[name], value = model.get(name);
      if (shadow.activeElement?.dataset.for !== name) delete drafts[name];
      if (control.kind !== "Numbers") held[name] = settle(control, value);
      else {
        const { value: row, remark } = readTyped(control, value);
        if (row === undefined) drafts[name] = { text: value, remark, wrong: true };
        else held[name] = row;
      }
      redraw();
    }

    function set(changes) {
      for (const name in drafts) if (name in changes || drafts[name].text === undefined) delete drafts[name];
      for (const name in changes) model.set(name, settle(controls[name], changes[name]));
      model.save_changes();
      redraw();
    }

    function type(control, text, finished) {
      const { value, remark } = finished ? readTyped(control, text) : {};
      if (value !== undefined) set({ [control.name]: value, ...(control.kind === "Text" && onTyping?.(value)) });
      // A slider's field goes back to showing its value. Other text stays as typed.
      const taken = control.kind === "Slider" && value !== undefined;
      drafts[control.name] = { text: taken ? undefined : text, remark, wrong: finished && value === undefined };
      redraw();
    }

    function apply(settings, prompt) {
      player.stop();
      set(settings);
      asked = prompt;
      if (prompt === undefined) return void el.dispatchEvent(new Event("afresh"));
      // A prompt that names a weight opens the tab that holds it.
      const text = model.get("spec").prompts?.[prompt]?.text;
      tab = spec.controls.find(({ name }) => name.includes("_") && text?.includes(name))?.group ?? tab;
      draw(); // before scrolling, since the caption may change its place
      const notes = root.querySelector(".notes");
      notes.focus({ preventScroll: true });
      const scene = root.querySelector(".scene"), fits = scene.offsetHeight < gauge.offsetHeight + 16;
      (fits || root.matches(".side") ? scene : notes).scrollIntoView({ block: root.matches(".short") ? "start" : "nearest" });
    }

    function draw() {
      queued = false;
      const values = Object.fromEntries(spec.controls.map((c) => [c.name, meaning(c, held[c.name])]));
      const numbers = compute(values, spec.data), guide = model.get("spec");
      const { width, narrow } = layout, simple = Boolean(guide.shown);
      const context = { data: spec.data, width, narrow, simple, set, local, keep, redraw };
      const showTab = (title) => ((tab = title), redraw());
      const parts = [
        h("div.canvas", {}, h("div.drawing", {}, view(numbers, values, context))),
        panel(guide, { held, drafts, set, type, player, tab, showTab, keep }),
      ];
      // A phone's keyboard covers what lies under the box that is being typed in.
      const typed = spec.controls.some(({ kind, name }) => kind === "Text" && (guide.shown?.includes(name) ?? true));
      const wrong = Object.values(drafts).some((draft) => draft.wrong);
      const lit = litPreset(guide.presets, held);
      const goal = simple ? undefined : challenge?.goal, last = guide.prompts?.length ?? 0;
      const result = goal && (wrong ? { met: false, score: tr("mend what you typed") }
        : keep("verdict", judged.map((name) => held[name]), () => challenge.judge(values, spec.data)));
      const tried = asked === last ? result : undefined;
      root.querySelector(".probe")?.remove();
      patch(root, h("div", {},
        h("div.scene", {},
          keep("presets", [guide, lit, asked, tried], () => presetBar(guide, lit, asked, apply, goal, tried)),
          typed ? h("div.figure.typed", {}, parts.reverse()) : h("div.figure", {}, parts),
          tools.bar()),
        keep("prompts", [guide, asked], () => promptList(guide, asked, apply)),
        goal && verdict(goal, result, asked === last, () => apply({}, last)),
      ).children);
      root.classList.toggle("playing", player.playing);
      root.classList.toggle("asking", asked !== undefined);
      el.explorer = { values, numbers };
    }

    function redraw() {
      if (!queued) queueMicrotask(() => queued && draw());
      queued = true;
    }

    for (const name in controls) {
      receive(name);
      model.on(`change:${name}`, () => receive(name));
    }
    model.on("change:spec", redraw); // a prompt has been added
    const observer = new ResizeObserver(() => requestAnimationFrame(() => removeNote(el)));
    observer.observe(root);
    draw();
    layout.fit();
    removeNote(el);
    if (model.page) tools.resume();
    el.moved = tools.moved;
    return () => (observer.disconnect(), layout.close(), player.stop(), tools.close());
  };
}
