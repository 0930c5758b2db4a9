// @ts-check
// The buttons of every explorer: Reset, Copy link, Present and Save figure.
import { h } from "./dom.js";
import { tr } from "./language.js";
import { asPython, fragment, readFragment } from "./link.js";
import { pictureOf } from "./picture.js";

/** @typedef {import("./settings.js").Settings} Settings */

const SLIDE = 1120; // pixels across, before it is magnified to fill the screen
const CREDIT = tr("From Gated Memory, by the Gated Memory authors. MIT licence.");

/** `root` is the explorer inside its shadow, and `page` the address of the section that it is in.
 * A notebook has none that another reader could open.
 * @param {import("./link.js").Spec & { summary: string }} spec
 * @param {{ root: HTMLElement, page?: string, held: Settings,
 *   apply: (settings: Settings) => void, redraw: () => void }} shell */
export function newTools(spec, { root, page, held, apply, redraw }) {
  const stage = /** @type {HTMLElement} */ (root.parentElement);
  const host = /** @type {HTMLElement} */ (/** @type {ShadowRoot} */ (stage.getRootNode()).host);
  let place = 0;
  const said = { remark: "", copied: "", at: "" };
  const presenting = () => stage.matches(":fullscreen");

  /** It stands until a setting changes. */
  function say(remark = "", copied = "") {
    Object.assign(said, { remark, copied, at: JSON.stringify(held) });
    redraw();
  }

  async function copy() {
    const text = page ? new URL(fragment(spec, held), page).href : asPython(spec, held);
    try {
      await navigator.clipboard.writeText(text);
      say(tr("Copied:"), text);
    } catch {
      say(tr("Copy this:"), text);
    }
  }

  async function present() {
    if (!presenting()) { // the page behind keeps its length, and so its place
      place = scrollY;
      host.style.height = `${host.offsetHeight}px`;
    }
    try {
      await (presenting() ? document.exitFullscreen() : stage.requestFullscreen());
    } catch {
      host.style.height = "";
      say(tr("This browser does not let it fill the screen here."));
    }
  }

  function save() {
    const drawing = /** @type {HTMLElement} */ (root.querySelector(".drawing"));
    const paper = getComputedStyle(/** @type {Element} */ (root.querySelector(".controls")));
    const svg = pictureOf(drawing, paper.backgroundColor, [
      spec.summary,
      asPython(spec, held),
      CREDIT,
    ]);
    const href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
    Object.assign(document.createElement("a"), { href, download: `${spec.name}.svg` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** The switch between languages passes on the settings of each explorer that has been moved. */
  function resume() {
    for (const kept of new URLSearchParams(location.search).getAll("kept")) {
      const link = readFragment(spec, kept);
      if (link) apply(link.settings);
    }
    follow();
  }

  function follow() {
    const link = readFragment(spec, location.hash);
    if (!link) return;
    apply(link.settings);
    if (link.refused.length) {
      say(tr("Not understood in the link, and left out: {0}.", link.refused.join(", ")));
    }
    const show = () => root.scrollIntoView({ behavior: "instant" });
    show();
    if (document.readyState !== "complete") addEventListener("load", show);
  }

  function fit() {
    const zoom = Math.max(1, 0.96 * stage.clientWidth / SLIDE), { style } = stage;
    style.setProperty("--zoom", presenting() ? `${zoom}` : "");
  }
  const fitter = new ResizeObserver(() => requestAnimationFrame(fit));
  fitter.observe(stage);
  stage.onfullscreenchange = () => {
    fit();
    redraw();
    if (presenting()) return;
    scrollTo({ top: place, behavior: "instant" });
    requestAnimationFrame(() => requestAnimationFrame(() => (host.style.height = "")));
  };
  if (page) addEventListener("hashchange", follow);

  return {
    resume,
    moved: () => fragment(spec, held) !== fragment(spec, spec.start) && fragment(spec, held),
    close: () => fitter.disconnect(),
    bar() {
      const { remark, copied } = said.at === JSON.stringify(held)
        ? said
        : { remark: "", copied: "" };
      const onfocus = (/** @type {{ target: HTMLInputElement }} */ event) => event.target.select();
      return h(
        "div.tools",
        {},
        h("button.reset", { onclick: () => apply(spec.start) }, tr("Reset")),
        h("button", { onclick: copy }, page ? tr("Copy link") : tr("Copy settings")),
        h("button", { onclick: present }, presenting() ? tr("Leave full screen") : tr("Present")),
        h("button", { onclick: save }, tr("Save figure")),
        h("span", { role: "status" }, remark),
        copied
          ? h("input", {
            type: "text",
            readonly: "",
            "aria-label": tr("The copy"),
            value: copied,
            onfocus,
          })
          : null,
      );
    },
  };
}
