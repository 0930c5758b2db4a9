// A reader's text: cut up as helpers/tasks/labelling.py does, and shown piece by piece.
import { h } from "../engine/dom.js";
import { tr } from "../engine/language.js";
import { once } from "../nets/network.js";

export const UNKNOWN = 1;

export const vocabulary = once(({ tokens, separator }) => {
  const list = ["", "", ...(separator ? tokens.split(separator) : tokens)];
  const numbers = new Map(list.map((token, k) => [token, k]));
  return { list, number: (token) => numbers.get(token) ?? UNKNOWN };
});

export function clues(word) {
  const shape = word.replace(/[0-9]+/g, "9").replace(/[a-z]+/g, "a").replace(/[A-Z]+/g, "A");
  const lower = word.toLowerCase();
  return [lower, `…${[...lower].slice(-3).join("")}`, `#${[...shape].slice(0, 4).join("")}`];
}

// A background whose strength is the size of a value from −1 to 1. Negative is grey.
export const tint = (colour, value) =>
  `background-color:${PALETTE[value < 0 ? "ink" : colour]}${Math.round(0.62 * 255 * Math.abs(value)).toString(16).padStart(2, "0")}`;

export const piece = (text, { unknown, picked, style }) =>
  h("span", { class: `piece${unknown ? " unknown" : ""}${picked ? " picked" : ""}`, style }, text);

// A box of fixed height, so that the page does not move as the reader types.
export const passage = (kind, name, children, attrs) =>
  h("div", { class: `passage ${kind}`, tabindex: 0, role: "group", "aria-label": name, ...attrs },
    children);

export const unknownCount = (tokens) =>
  ({ label: tr("unknown (dotted)"), value: `${tokens.filter((token) => token === UNKNOWN).length}` });

export const NONE_KNOWN = tr("There is no character that the network knows.");
export const allUnknown = (letters, tokens) =>
  tokens.includes(UNKNOWN) && letters.every((letter, k) => tokens[k] === UNKNOWN || !letter.trim());
