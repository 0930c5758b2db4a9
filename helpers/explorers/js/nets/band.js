// @ts-check
// A trained matrix times a vector, by band.wat.
import compiled from "./band.json" with { type: "json" };

const BAND = 8, PAGE = 65536; // rows, and bytes
const CODE = Uint8Array.from(compiled);

/** A browser in its strictest mode has no WebAssembly. `matvec` gives the same sums there. */
export const canRun = () => globalThis.WebAssembly?.validate(CODE);

/** @type {{ memory: WebAssembly.Memory,
 *   band: (band: number, vector: number, columns: number, sums: number) => void }} */
let program;
/** @type {Float64Array} The program's memory. Growing it empties every earlier view. */
let numbers;
let used = 0;

/** Sets aside some of the memory, and returns its first byte. @param {number} bytes */
function reserve(bytes) {
  program ??= /** @type {typeof program} */ (
    new WebAssembly.Instance(new WebAssembly.Module(CODE)).exports
  );
  const { memory } = program;
  used += bytes;
  memory.grow(Math.ceil(used / PAGE) - memory.buffer.byteLength / PAGE);
  numbers = new Float64Array(memory.buffer);
  return used - bytes;
}

/** Copies a matrix into the program's memory, where it stays.
 * @param {Float32Array[]} rows @returns {(v: ArrayLike<number>) => number[]} */
export function multiplier(rows) {
  const count = rows.length, columns = rows[0].length, padded = BAND * Math.ceil(count / BAND);
  const bands = reserve(4 * padded * columns), sums = reserve(8 * padded);
  const vector = reserve(8 * columns), entries = new Float32Array(numbers.buffer, bands);
  rows.forEach((row, r) => {
    const first = (r - r % BAND) * columns + r % BAND;
    for (let k = 0; k < columns; k++) entries[first + BAND * k] = row[k];
  });
  return (v) => {
    const product = new Array(count);
    numbers.set(v, vector / 8);
    for (let r = 0; r < count; r += BAND) {
      program.band(bands + 4 * r * columns, vector, columns, sums + 8 * r);
    }
    for (let r = 0, k = sums / 8; r < count; r++) product[r] = numbers[k + r];
    return product;
  };
}
