// Vectors and matrices, as arrays and arrays of rows.

export const range = (count) => Array(Math.max(0, count)).fill(0).map((_, k) => k);
export const sigmoid = (a) => 1 / (1 + Math.exp(-a));
export const add = (u, v) => u.map((value, k) => value + v[k]);
export function times(u, v) {
  const product = new Array(u.length);
  for (let k = 0; k < u.length; k++) product[k] = u[k] * v[k];
  return product;
}
export const norm = (v) => Math.sqrt(dot(v, v));
export const transpose = (M) => M[0].map((_, k) => M.map((row) => row[k]));

export function dot(u, v) {
  let sum = 0;
  for (let k = 0; k < v.length; k++) sum += u[k] * v[k];
  return sum;
}

// Four rows at a time share each load of v, and do not wait on one another.
// A trained matrix brings a quicker way of its own.
export function matvec(M, v) {
  if (M.multiply) return M.multiply(v);
  const sums = new Array(M.length);
  for (let row = 0; row < M.length; row += 4) {
    const p = M[row], q = M[row + 1] ?? p, r = M[row + 2] ?? p, s = M[row + 3] ?? p;
    let a = 0, b = 0, c = 0, d = 0;
    for (let k = 0; k < v.length; k++) {
      const entry = v[k];
      a += p[k] * entry; b += q[k] * entry; c += r[k] * entry; d += s[k] * entry;
    }
    sums[row] = a;
    if (row + 1 < M.length) sums[row + 1] = b;
    if (row + 2 < M.length) sums[row + 2] = c;
    if (row + 3 < M.length) sums[row + 3] = d;
  }
  return sums;
}
