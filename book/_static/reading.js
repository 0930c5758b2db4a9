// @ts-check
// What opens as one reads: folded code, the meaning of a term, and the book's contents.
{
  const KEY = "gated-memory-code";

  /** @param {boolean} open */
  const showCode = (open) => {
    for (const fold of document.querySelectorAll("details.fold")) {
      fold.toggleAttribute("open", open);
    }
  };

  /** A link to a claim opens the folds that it is in, and one to a solution opens that. */
  const reveal = () => {
    const target = document.getElementById(location.hash.slice(1));
    const next = target?.closest("p")?.nextElementSibling;
    if (next?.matches("details.solution")) next.setAttribute("open", "");
    let fold = target?.closest("details:not([open])");
    if (!fold) return;
    for (; fold; fold = fold.closest("details:not([open])")) fold.setAttribute("open", "");
    target?.scrollIntoView({ behavior: "instant" });
  };

  addEventListener("hashchange", reveal);
  addEventListener("DOMContentLoaded", () => {
    const all = document.querySelector(".code-switch input");
    if (!(all instanceof HTMLInputElement)) return;
    all.checked = localStorage.getItem(KEY) === "true";
    if (all.checked) showCode(true);
    all.onchange = () => {
      localStorage.setItem(KEY, `${all.checked}`);
      showCode(all.checked);
    };
    reveal();
  });

  const gloss = Object.assign(document.createElement("div"), { className: "gloss" });

  /** @param {Event} event */
  const explain = ({ target }) => {
    const term = /** @type {Element} */ (target).closest(".term");
    if (!(term instanceof HTMLElement)) return gloss.remove();
    const entry = document.createElement("b");
    entry.textContent = term.dataset.entry + (document.documentElement.lang === "en" ? ". " : "：");
    gloss.replaceChildren(entry, term.getAttribute("aria-description") ?? "");
    document.body.append(gloss);
    const [{ left, top, bottom }] = term.getClientRects();
    const most = document.documentElement.clientWidth - gloss.offsetWidth - 8;
    const above = top - gloss.offsetHeight - 4;
    gloss.style.left = `${Math.min(left, most)}px`;
    gloss.style.top = `${scrollY + (above > 50 ? above : bottom + 4)}px`;
  };
  addEventListener("pointermove", (event) => event.pointerType === "mouse" && explain(event));
  addEventListener("click", explain);
  addEventListener("keydown", ({ key }) => key === "Escape" && gloss.remove());

  // The theme keeps the contents beside the text from 992 pixels up. Figures need that room, so
  // until layout.css has some to spare, they open in the theme's drawer.
  addEventListener("click", (event) => {
    if (!/** @type {Element} */ (event.target).closest(".primary-toggle")) return;
    const drawer = document.querySelector("#pst-primary-sidebar-modal");
    const contents = document.querySelector("#pst-primary-sidebar");
    if (!(drawer instanceof HTMLDialogElement) || !contents) return;
    if (!matchMedia("(992px <= width < 1760px)").matches) return;
    event.stopPropagation();
    drawer.append(...contents.childNodes);
    [drawer.className, contents.className] = [contents.className, ""];
    drawer.showModal();
  }, { capture: true });
}
