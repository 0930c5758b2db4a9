// @ts-check
// Drags that leave scrolling alone. Each returns the handlers for one element.

/** Where each drag began. Handlers are made anew at every redraw, so it lives here.
 * @type {WeakMap<Element, { x: number, y: number, value: number, moving: boolean }>} */
const drags = new WeakMap();
const SLOP = 6, HANDLE = 20; // pixels

/** @param {PointerEvent | MouseEvent} event */
const holder = (event) => /** @type {HTMLElement} */ (event.currentTarget);

/** @param {PointerEvent} event @param {number} value @param {boolean} moving */
function begin(event, value, moving) {
  holder(event).setPointerCapture(event.pointerId);
  drags.set(holder(event), { x: event.clientX, y: event.clientY, value, moving });
}

/** @param {PointerEvent} event */
const dragOf = (event) =>
  holder(event).hasPointerCapture(event.pointerId) ? drags.get(holder(event)) : undefined;

/** For the track round a slider. A native slider jumps to any finger that lands
 * on it, so on a touch screen the style sheet hands its events to the track.
 * Nothing moves until the finger has gone sideways, or has tapped.
 * @param {{ low: number, high: number }} range @param {number} value
 * @param {(value: number) => void} set */
export function slide({ low, high }, value, set) {
  /** @param {MouseEvent} event */
  function under(event) {
    const { left, width } = holder(event).getBoundingClientRect();
    const perPixel = (high - low) / (width - HANDLE);
    const at = low + (event.clientX - left - HANDLE / 2) * perPixel;
    return { at, onHandle: Math.abs(at - value) < (perPixel * HANDLE) / 2 };
  }
  return {
    /** @param {PointerEvent} event */
    onpointerdown(event) {
      if (event.target === holder(event)) begin(event, value, event.pointerType === "mouse");
    },
    /** @param {PointerEvent} event */
    onpointermove(event) {
      const drag = dragOf(event);
      if (!drag) return;
      drag.moving ||=
        Math.abs(event.clientX - drag.x) > Math.max(SLOP, Math.abs(event.clientY - drag.y));
      if (drag.moving) set(under(event).at);
    },
    /** The browser has taken the gesture for a scroll. @param {PointerEvent} event */
    onpointercancel(event) {
      const drag = drags.get(holder(event));
      if (drag?.moving) set(drag.value);
    },
    /** @param {MouseEvent} event */
    onclick(event) {
      if (event.target !== holder(event)) return;
      const { at, onHandle } = under(event);
      if (!onHandle) set(at);
      holder(event).querySelector("input")?.focus({ preventScroll: true });
    },
  };
}

/** Where an event is, in the pixels of the drawing that handles it. @param {MouseEvent} event */
export function pointIn(event) {
  const svg = /** @type {SVGSVGElement} */ (holder(event).closest("svg"));
  const { left, top, width } = svg.getBoundingClientRect(), zoom = width / svg.width.baseVal.value;
  return [(event.clientX - left) / zoom, (event.clientY - top) / zoom];
}

/** @typedef {(x: number, y: number, finger: boolean) => void} Follow */
/** @type {WeakMap<Element, Follow>} */
const followers = new WeakMap();

/** For a part of a drawing. `grab` is told where it was pressed, and returns the function that
 * follows the pointer. A finger is followed only once it has gone sideways, or has tapped.
 * @param {(x: number, y: number) => Follow} grab */
export function dragging(grab) {
  /** @param {PointerEvent} event */
  function follow(event) {
    const [x, y] = pointIn(event);
    followers.get(holder(event))?.(x, y, event.pointerType !== "mouse");
  }
  return {
    /** @param {PointerEvent} event */
    onpointerdown(event) {
      if (event.button) return;
      const [x, y] = pointIn(event), mouse = event.pointerType === "mouse";
      followers.set(holder(event), grab(x, y));
      begin(event, 0, mouse);
      if (mouse) follow(event);
    },
    /** @param {PointerEvent} event */
    onpointermove(event) {
      const drag = dragOf(event);
      if (!drag) return;
      drag.moving ||=
        Math.abs(event.clientX - drag.x) > Math.max(3 * SLOP, Math.abs(event.clientY - drag.y));
      if (drag.moving) follow(event);
    },
    /** @param {PointerEvent} event */
    onpointerup(event) {
      const drag = dragOf(event);
      if (drag && !drag.moving && Math.abs(event.clientY - drag.y) < 3 * SLOP) follow(event);
    },
  };
}
