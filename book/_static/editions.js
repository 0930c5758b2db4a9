// @ts-check
// The switch between languages keeps the reader's place, and the explorers' settings.
{
  /** @param {Event} event */
  const aim = ({ target }) => {
    const link = /** @type {Element} */ (target).closest?.("a.language-switch");
    if (!(link instanceof HTMLAnchorElement)) return;
    const query = new URLSearchParams(location.search);
    query.delete("kept");
    for (const explorer of document.querySelectorAll("[data-explorer]")) {
      const settings = /** @type {{ moved?: () => string | false }} */ (explorer).moved?.();
      if (settings) query.append("kept", settings);
    }
    // At the foot of a page, a heading that was linked to may be unable to reach the top.
    const atFoot = scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
    const reached = [...document.querySelectorAll("article section section[id]")].findLast(
      (section) =>
        section.checkVisibility() &&
        section.getBoundingClientRect().top < innerHeight / 4,
    );
    link.search = `${query}`;
    link.hash = (atFoot && document.querySelector("section:target") || reached)?.id ?? "";
  };
  // A link may also be opened in a new tab, or copied.
  for (const type of ["click", "pointerdown"]) addEventListener(type, aim);
}
