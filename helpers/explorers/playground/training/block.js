// @ts-check
// Starts block.wat, the innermost loop of a matrix product.
import compiled from "./block.json" with { type: "json" };

/** The room for each operand, in numbers. */
export const ROOM = 8192;

const made = new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from(compiled)));
const { buffer } = /** @type {WebAssembly.Memory} */ (made.exports.memory);

/** A block's 4 by 4 sums, column by column, and then the room for both operands. */
export const numbers = new Float64Array(buffer);

/** From the byte `p`, and likewise `q`, each term has four numbers, one for each row.
 * @typedef {(p: number, q: number, terms: number) => void} Block */
export const block = /** @type {Block} */ (made.exports.block);
