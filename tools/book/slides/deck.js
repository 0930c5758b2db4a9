// @ts-check
// Starts reveal.js, and keeps each slide's point as large as its room allows.
{
  const page = /** @type {typeof globalThis & {
    Reveal: { initialize: (options: object) => void }, MathJax: object }} */
    (globalThis);

  // A hidden slide has no text to measure the formulas against.
  page.MathJax = { chtml: { matchFontHeight: false }, options: { enableMenu: false } };
  page.Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0.02,
    center: false,
    display: "flex",
    hash: true,
    transition: "none",
    slideNumber: "c/t",
    scrollActivationWidth: null,
  });

  const fitter = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      const point = /** @type {HTMLElement} */ (target);
      const room = /** @type {HTMLElement} */ (point.parentElement);
      const fits = [room.clientWidth / point.offsetWidth, room.clientHeight / point.offsetHeight];
      if (point.offsetHeight) point.style.scale = `${Math.min(1, ...fits)}`;
    }
  });
  for (const point of document.querySelectorAll(".point")) fitter.observe(point);
}
