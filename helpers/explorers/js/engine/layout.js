// @ts-check
// Where the controls stand, and how large the drawing is. The widths are those of explorer.css.

const SIDE_FROM = 920, SHORT_FROM = 540, SHORT_UNDER = 480, NARROW_UNDER = 620;
const DESIGNED_FOR = 780, MOST_ZOOM = 1.5, LEAST_ZOOM = 0.7;

/** A view draws at `width`, and is then magnified by `zoom` to fill its place. A page that knows
 * how much height is free sets the CSS variable --room, which `gauge` takes as its own height.
 * @param {HTMLElement} root @param {HTMLElement} gauge @param {() => void} draw */
export function newLayout(root, gauge, draw) {
  const part = (
    /** @type {string} */ name,
  ) => /** @type {HTMLElement} */ (root.querySelector(name));
  const layout = { width: NARROW_UNDER, narrow: false, fit, close: () => watcher.disconnect() };
  let fitted = "", frame = 0;

  const sizes = () => `${[root.clientWidth, gauge.offsetHeight, part(".drawing").offsetHeight]}`;

  function fit() {
    const whole = root.clientWidth, room = gauge.offsetHeight;
    if (!whole) return;
    const short = room > 0 && room < SHORT_UNDER && whole >= SHORT_FROM;
    const side = short || whole >= SIDE_FROM;
    layout.narrow = short || whole < NARROW_UNDER;
    for (const [name, on] of Object.entries({ side, short, narrow: layout.narrow })) {
      root.classList.toggle(name, on);
    }
    const across = part(".canvas").clientWidth, drawing = part(".drawing");
    const free = side && room ? room - (short ? 0 : part(".notes").offsetHeight + 8) : Infinity;
    let zoom = free < Infinity ? Math.min(MOST_ZOOM, Math.max(1, across / DESIGNED_FOR)) : 1;
    for (let turn = 0; turn < 4; turn++) { // a wider drawing may be taller, or less tall
      layout.width = Math.floor(across / zoom);
      drawing.style.width = `${layout.width}px`;
      draw();
      const most = Math.max(LEAST_ZOOM, free / drawing.offsetHeight);
      if (zoom <= most) break;
      zoom = most;
    }
    drawing.style.scale = `${zoom}`;
    drawing.style.marginBottom = `${(zoom - 1) * drawing.offsetHeight}px`;
    fitted = sizes();
  }

  const watcher = new ResizeObserver(() => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => sizes() !== fitted && fit());
  });
  queueMicrotask(() => [root, gauge, part(".drawing")].forEach((each) => watcher.observe(each)));
  return layout;
}
