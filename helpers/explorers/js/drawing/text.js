// Numbers, subscripts and colours as the reader sees them.
import { h } from "../engine/dom.js";

// A fixed number of decimals, with a true minus sign and never "-0.00".
export function fixed(value, decimals = 2) {
  const digits = Math.abs(value).toFixed(decimals);
  return value < 0 && Number(digits) ? `−${digits}` : digits;
}

// Any magnitude in a few characters, for rich(): 0.51, 120, 2.7×10^{−5}.
export function scientific(value) {
  if (!Number.isFinite(value)) return "∞";
  const [digits, power] = value.toExponential(1).split("e").map(Number);
  if (power < -2 || power > 3) return `${fixed(digits, 1)}×10^{${fixed(power, 0)}}`;
  return fixed(value, Math.max(0, 1 - power));
}

// "c_{t−1}", "W_f" or "10^{−3}" with real subscripts and superscripts. For the
// book's own labels only: a reader's underscores must stay underscores.
export function rich(source, { svg = false } = {}) {
  if (!/[_^]/.test(source)) return source;
  const known = SET[+svg];
  if (known.size > 500) known.clear();
  return known.get(source) ?? known.set(source, typeset(source, svg)).get(source);
}

const SET = [new Map(), new Map()];

function typeset(source, svg) {
  let shift = 0;
  return source.split(/([_^](?:\{[^}]*\}|.))/).map((part, k) => {
    if (!part) return null;
    const script = k % 2 === 1;
    const text = script ? part.slice(1).replace(/[{}]/g, "") : part;
    if (!svg) return script ? h(part[0] === "_" ? "sub" : "sup", {}, text) : text;
    const last = shift;
    shift = !script ? 0 : part[0] === "_" ? 3.5 : -5;
    return h("tspan", { dy: shift - last, "font-size": script && "80%" }, text);
  });
}

// A colour of palette.json, for lines and areas.
export const paint = (colour = "ink") => `var(--${colour})`;

// The same colour leaning towards the page's text colour, for lettering.
export const lettering = (colour = "ink") =>
  `color-mix(in srgb, ${paint(colour)} 62%, currentColor)`;

// SVG lettering, centred vertically on y.
export function label(x, y, source, { colour, anchor = "middle", ...attrs } = {}) {
  const style = colour && `fill:${lettering(colour)}`;
  const place = { x, y: y + 4.5, "text-anchor": anchor, style };
  return h("text", { ...place, ...attrs }, rich(String(source), { svg: true }));
}

// A row of headline numbers: [{ label, value, colour }], with value a string.
export function readouts(items) {
  return h("div.readouts", {}, items.map((item) =>
    h("div", {},
      h("span", {}, rich(item.label)),
      h("b", { style: `color:${lettering(item.colour)}` }, rich(item.value)))));
}
