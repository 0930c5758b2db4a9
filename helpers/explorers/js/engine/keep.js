// @ts-check
// `patch` passes over a description that it was given last time. So a part that
// is kept costs nothing to redraw.

/** @typedef {<Part>(name: string, inputs: unknown[], make: () => Part) => Part} Keep */

/** Returns a function that makes a named part again only if its inputs changed.
 * @returns {Keep} */
export function keeper() {
  const parts = new Map();
  return (name, inputs, make) => {
    const last = parts.get(name);
    if (!last || inputs.some((input, k) => input !== last.inputs[k])) {
      parts.set(name, { inputs, part: make() });
    }
    return parts.get(name).part;
  };
}
