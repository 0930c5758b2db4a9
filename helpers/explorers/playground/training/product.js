// @ts-check
// The matrix product in which training spends most of its time.
import { block, numbers, ROOM } from "./block.js";

/** Entry (row, k) of a matrix is data[at + row * down + k * across].
 * @typedef {{ data: Float64Array, at: number, down: number, across: number }} Operand */

/** @param {Float64Array} data @param {number} at @param {number} down @param {number} across
 * @returns {Operand} */
export const operand = (data, at, down, across) => ({ data, at, down, across });

const FIRST = 16, SECOND = FIRST + ROOM; // where the operands go, after a block's sums

/** Copies `count` rows in strips of four, term by term, as `block` reads them.
 * @param {number} to @param {Operand} from @param {number} count @param {number} terms */
function pack(to, { data, at, down, across }, count, terms) {
  if ((count + 2) * terms > ROOM) throw new RangeError(`No room for ${count} rows of ${terms}`);
  for (let row = 0; row < count; row += 2) {
    let n = to + (row & ~3) * terms + (row & 3), i = at + row * down;
    for (let k = 0; k < terms; k++, n += 4, i += across) {
      numbers[n] = data[i];
      numbers[n + 1] = data[i + down];
    }
  }
}

/** Adds P Qᵀ to the rows of `out` that start at `at`. `rows` is 1 or a multiple of 4, and
 * `columns` is even.
 * @param {Float64Array} out @param {number} at @param {Operand} P @param {Operand} Q
 * @param {number} rows @param {number} columns @param {number} terms */
export function addProduct(out, at, P, Q, rows, columns, terms) {
  if (rows === 1) {
    const p = P.data, q = Q.data, { across, down } = Q;
    for (let column = 0; column < columns; column += 2) {
      let first = 0, second = 0, i = P.at, j = Q.at + column * down;
      for (let k = 0; k < terms; k++, i += P.across, j += across) {
        first += p[i] * q[j];
        second += p[i] * q[j + down];
      }
      out[at + column] += first;
      out[at + column + 1] += second;
    }
    return;
  }
  pack(FIRST, P, rows, terms);
  pack(SECOND, Q, columns, terms);
  for (let row = 0; row < rows; row += 4) {
    for (let column = 0; column < columns; column += 4) {
      block(8 * (FIRST + row * terms), 8 * (SECOND + column * terms), terms);
      const filled = 4 * Math.min(4, columns - column);
      for (let n = 0, o = at + row * columns + column; n < filled; n += 4, o++) {
        out[o] += numbers[n];
        out[o + columns] += numbers[n + 1];
        out[o + 2 * columns] += numbers[n + 2];
        out[o + 3 * columns] += numbers[n + 3];
      }
    }
  }
}
