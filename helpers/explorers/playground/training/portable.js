// @ts-check
// Browsers round Math.exp, Math.log and ** differently, and training magnifies the last digit.
// These use only the operations that IEEE 754 fixes, so a link gives the same run everywhere.

const MOST = 1000, [LN2_HIGH, LN2_LOW] = [0.6931471803691238, 1.9082149292705877e-10];
const POWERS = new Float64Array(2 * MOST + 1).fill(1); // of two, from −MOST up
for (let k = 1; k <= MOST; k++) {
  POWERS[MOST + k] = 2 * POWERS[MOST + k - 1];
  POWERS[MOST - k] = POWERS[MOST - k + 1] / 2;
}

/** A power of two, times the Taylor series of what is left. @param {number} x */
export function exp(x) {
  const k = Math.floor(x * Math.LOG2E + 0.5);
  if (!(Math.abs(k) <= MOST)) return x < 0 ? 0 : x * Infinity;
  const r = x - k * LN2_HIGH - k * LN2_LOW, r2 = r * r, r4 = r2 * r2;
  const low = 1 + r + r2 * (1 / 2 + r * (1 / 6));
  const middle = 1 / 24 + r * (1 / 120) + r2 * (1 / 720 + r * (1 / 5040));
  const high = 1 / 40320 + r * (1 / 362880) + r2 * (1 / 3628800 + r * (1 / 39916800));
  return POWERS[MOST + k] * (low + r4 * (middle + r4 * (high + r4 * (1 / 479001600))));
}

/** Halley's method, from a guess that is too coarse to differ. @param {number} x */
export function log(x) {
  let y = Math.round(1024 * Math.log(x)) / 1024;
  for (let turn = 0; turn < 2; turn++) y += (2 * (x - exp(y))) / (x + exp(y));
  return y;
}
