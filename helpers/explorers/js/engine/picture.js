// @ts-check
// A drawing, which is part HTML and part SVG, as one plain SVG that needs no style sheet.
import { h, patch } from "./dom.js";
import { breadth } from "./language.js";

/** @typedef {ReturnType<typeof h>} Part */

const PAINTED = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-opacity",
  "stroke-width",
  "stroke-dasharray",
  "stroke-linecap",
  "stroke-linejoin",
  "opacity",
  "text-anchor",
];
const LETTERED = ["font-size", "font-weight", "font-style", "font-family", "font-size-adjust"];
const MARGIN = 12, LINE = 15;

/** Most drawing programs know only rgb(), with its opacity given apart.
 * @param {string} colour As computed. @returns {[string, number]} */
function plain(colour) {
  const [r, g, b, alpha = 1] = colour.match(/[\d.]+(?:e-\d+)?/g)?.map(Number) ?? [];
  if (!/^(rgb|color)/.test(colour)) return [colour, 1];
  const scale = colour.startsWith("color") ? 255 : 1;
  return [`rgb(${[r, g, b].map((level) => Math.round(scale * level))})`, alpha];
}

/** @param {string} name "fill" or "stroke" @param {string} colour */
function painted(name, colour, opacity = 1) {
  const [rgb, alpha] = plain(colour);
  return { [name]: rgb, [`${name}-opacity`]: alpha * opacity };
}

/** @param {CSSStyleDeclaration} style @param {string[]} names */
const picked = (style, names) =>
  Object.fromEntries(names.map((name) => [name, style.getPropertyValue(name)]));

/** The reader's machine may lack the book's typeface, and a wider one would overprint.
 * @param {number} width */
const fitted = (width) => width > 0 && { textLength: width, lengthAdjust: "spacingAndGlyphs" };

/** @param {Node} node @returns {Part | string | null} */
function copyOf(node) {
  if (!(node instanceof Element)) return node.textContent;
  const style = getComputedStyle(node), own = [...node.attributes].map((a) => [a.name, a.value]);
  if (style.display === "none" || node.matches(".pad, .probe")) return null;
  const attributes = {
    ...Object.fromEntries(own.filter(([name]) => !/^(class|style|role|aria-|tabindex)/.test(name))),
    ...picked(style, node.matches("text, tspan") ? [...PAINTED, ...LETTERED] : PAINTED),
    ...painted("fill", style.fill, Number(style.fillOpacity)),
    ...painted("stroke", style.stroke, Number(style.strokeOpacity)),
    ...(node instanceof SVGTextElement && fitted(node.getComputedTextLength())),
    transform: style.transform === "none" ? node.getAttribute("transform") : style.transform,
  };
  return h(node.localName, attributes, [...node.childNodes].map(copyOf));
}

/** Everything in `drawing`, at the place where it now stands. @param {HTMLElement} drawing */
function partsOf(drawing) {
  const origin = drawing.getBoundingClientRect(), zoom = origin.width / drawing.offsetWidth;
  const range = document.createRange();
  let ramps = 0;
  /** @param {DOMRect} box */
  const place = (box) => ({
    x: (box.x - origin.x) / zoom,
    y: (box.y - origin.y) / zoom,
    width: box.width / zoom,
    height: box.height / zoom,
  });

  /** A text element for each line. @param {Node} node @param {CSSStyleDeclaration} style
   * @param {DOMRect} frame What lies outside it has been scrolled out of sight. */
  function lines(node, style, frame) {
    /** @type {{ box: DOMRect, text: string, right: number }[]} */
    const found = [];
    for (const { 0: letter, index } of (node.textContent ?? "").matchAll(/[^\n]/gu)) {
      range.setStart(node, index);
      range.setEnd(node, index + letter.length);
      const box = range.getBoundingClientRect(), last = found.at(-1);
      if (!box.width || box.top < frame.top - 4 || box.bottom > frame.bottom + 4) continue;
      if (last && Math.abs(box.top - last.box.top) < box.height / 2) {
        last.text += letter;
        last.right = Math.max(last.right, box.right);
      } else found.push({ box, text: letter, right: box.right });
    }
    const look = { ...picked(style, LETTERED), ...painted("fill", style.color) };
    return found.map(({ box, text, right }) => {
      const { x, y, height } = place(box);
      const at = { x, y: y + 0.8 * height, ...fitted((right - box.left) / zoom) };
      return h("text", { ...look, ...at }, text.replaceAll(" ", "\u00a0"));
    });
  }

  /** Only a key's gradient is part of the picture. Others are shadows, for scrolling.
   * @param {DOMRect} box @param {CSSStyleDeclaration} style @param {boolean} isKey */
  function background(box, style, isKey) {
    const at = place(box);
    const stops = isKey && style.backgroundImage.match(/(rgba?|color)\([^()]*\)/g) || [];
    const id = `ramp-${ramps += Number(stops.length > 0)}`,
      rx = parseFloat(style.borderRadius) || 0;
    const edge = ["outline", "border-top"].find((name) =>
      style.getPropertyValue(`${name}-style`) !== "none"
    );
    const stop = (/** @type {string} */ colour, /** @type {number} */ k) => {
      const [rgb, alpha] = plain(colour), offset = k / (stops.length - 1);
      return h("stop", {
        offset,
        "stop-color": alpha ? rgb : plain(stops.at(-1) ?? "")[0],
        "stop-opacity": alpha,
      });
    };
    if (!edge && !stops.length && !plain(style.backgroundColor)[1]) return [];
    return [
      stops.length > 0 && h("linearGradient", { id }, stops.map(stop)),
      h("rect", {
        ...at,
        rx,
        ...(stops.length ? { fill: `url(#${id})` } : painted("fill", style.backgroundColor)),
        ...(edge && painted("stroke", style.getPropertyValue(`${edge}-color`))),
        "stroke-dasharray": style.outlineStyle === "dotted" && "2 2",
      }),
    ];
  }

  /** @param {Element} element @param {DOMRect} frame @returns {unknown[]} */
  function walk(element, frame) {
    const style = getComputedStyle(element), box = element.getBoundingClientRect();
    const unseen = style.visibility === "hidden" || box.bottom <= frame.top ||
      box.top >= frame.bottom;
    if (unseen || element.matches("button")) return [];
    if (element instanceof SVGSVGElement) {
      const size = { ...place(box), viewBox: element.getAttribute("viewBox"), overflow: "visible" };
      return [h("svg", size, [...element.childNodes].map(copyOf))];
    }
    const inner = style.overflowY === "visible" ? frame : box;
    return [
      background(box, style, element.matches(".ramp")),
      [...element.childNodes].map((node) =>
        node instanceof Element ? walk(node, inner) : lines(node, style, inner)
      ),
    ];
  }

  return walk(drawing, origin);
}

/** @param {HTMLElement} drawing @param {string} paper Its background, as computed.
 * @param {string[]} notes Sentences to set under it. The first is its title. */
export function pictureOf(drawing, paper, notes) {
  const [wide, tall] = [drawing.offsetWidth, drawing.offsetHeight];
  const under = notes.flatMap((note) => {
    const most = Math.floor(wide / (breadth(note) > note.length ? 12 : 6.6));
    const line = new RegExp(`.{1,${most}}(?=\\s|$)|\\S{1,${Math.floor(wide / 12)}}`, "gu");
    return note.match(line) ?? [];
  });
  const [width, height] = [wide + 2 * MARGIN, tall + 3 * MARGIN + LINE * under.length];
  const small = {
    "font-size": 11,
    "font-family": "sans-serif",
    ...painted("fill", getComputedStyle(drawing).color),
  };
  const holder = document.createElement("div");
  patch(holder, [h(
    "svg",
    { width, height, viewBox: `${-MARGIN} ${-MARGIN} ${width} ${height}` },
    h("title", {}, notes[0]),
    h("rect", { x: -MARGIN, y: -MARGIN, width, height, ...painted("fill", paper) }),
    partsOf(drawing),
    under.map((text, k) =>
      h("text", { ...small, y: tall + MARGIN + LINE * (k + 0.7) }, text.trim())
    ),
  )]);
  // XML forbids most control characters, and a reader may have pasted some.
  return new XMLSerializer().serializeToString(holder.children[0]).replace(/\p{Cc}/gu, " ");
}
