/**
 * sin(t·θ) / sin θ, as its power series in cos θ − 1. It needs no trigonometry and no special case
 * for small angles, where it ends after a term or two.
 */
function arcWeight(t: number, cosineLessOne: number): number {
  let sum = t;
  for (let term = t, order = 1; Math.abs(term) > 1e-13; order++) {
    term *= ((t * t - order * order) * cosineLessOne) / (order * (2 * order + 1));
    sum += term;
  }
  return sum;
}

/** Spherical interpolation, the short way round. `out` may be either input. */
export function slerp(
  a: ArrayLike<number>,
  aAt: number,
  b: ArrayLike<number>,
  bAt: number,
  fraction: number,
  out: Float64Array,
  at: number,
): void {
  let cosine = 0;
  for (let part = 0; part < 4; part++) cosine += a[aAt + part] * b[bAt + part];
  const lessOne = Math.min(0, Math.abs(cosine) - 1);
  const first = arcWeight(1 - fraction, lessOne);
  const second = arcWeight(fraction, lessOne) * (cosine < 0 ? -1 : 1);
  for (let part = 0; part < 4; part++) {
    out[at + part] = a[aAt + part] * first + b[bAt + part] * second;
  }
}
