// @ts-check
// What the pages need beyond the theme: downloads, printing and formulas.
{
  // Over file:// a link only opens a file, and fetch is refused. So the build
  // wraps each source in a script, which is loaded when it is asked for.
  addEventListener("click", (event) => {
    const target = /** @type {Element} */ (event.target);
    const link = target.closest("a.btn-download-source-button");
    if (!(link instanceof HTMLAnchorElement)) return;
    event.preventDefault();
    const script = document.createElement("script");
    script.src = `${link.href}.js`;
    script.addEventListener("source", (loaded) => {
      const text = /** @type {CustomEvent<string>} */ (loaded).detail;
      const save = document.createElement("a");
      save.href = URL.createObjectURL(
        new Blob([text], { type: "application/octet-stream" }),
      );
      save.download = link.href.slice(link.href.lastIndexOf("/") + 1);
      save.click();
      script.remove();
    });
    document.head.append(script);
  });

  // Paper is white, so a page is printed in the light theme.
  const { dataset } = document.documentElement;
  /** @param {boolean} printing */
  const setTheme = (printing) => {
    const dark = dataset.mode === "auto"
      ? matchMedia("(prefers-color-scheme: dark)").matches
      : dataset.mode === "dark";
    dataset.theme = dark && !printing ? "dark" : "light";
  };
  addEventListener("beforeprint", () => setTheme(true));
  addEventListener("afterprint", () => setTheme(false));
  matchMedia("print").onchange = (event) => setTheme(event.matches);

  // Tab stops at a formula only if there is more of it to scroll to.
  addEventListener("keydown", (event) => {
    if (event.key !== "Tab") return;
    for (const formula of document.querySelectorAll("div.math mjx-container")) {
      const wide = formula.scrollWidth > formula.clientWidth;
      formula.setAttribute("tabindex", wide ? "0" : "-1");
    }
  });
}
