/**
 * Rotations on numbers where they lie, for loops that cannot afford to allocate. A `sense` of −1
 * takes the inverse of the rotation at `at`.
 */

/** Follows the rotation in `source` at `place` with the one at `at`, into `out` at that same place. */
export function turnInto(
  rotations: Float64Array,
  at: number,
  sense: number,
  source: Float64Array,
  out: Float64Array,
  place: number,
): void {
  const x = rotations[at] * sense;
  const y = rotations[at + 1] * sense;
  const z = rotations[at + 2] * sense;
  const w = rotations[at + 3];
  const sx = source[place];
  const sy = source[place + 1];
  const sz = source[place + 2];
  const sw = source[place + 3];
  out[place] = w * sx + x * sw + y * sz - z * sy;
  out[place + 1] = w * sy - x * sz + y * sw + z * sx;
  out[place + 2] = w * sz + x * sy - y * sx + z * sw;
  out[place + 3] = w * sw - x * sx - y * sy - z * sz;
}

/** Turns the vector in `vectors` at `place` by the rotation at `at`. */
export function rotateInPlace(
  rotations: Float64Array,
  at: number,
  sense: number,
  vectors: Float64Array,
  place: number,
): void {
  const x = rotations[at];
  const y = rotations[at + 1];
  const z = rotations[at + 2];
  const w = rotations[at + 3] * sense;
  const vx = vectors[place];
  const vy = vectors[place + 1];
  const vz = vectors[place + 2];
  const cx = 2 * (y * vz - z * vy);
  const cy = 2 * (z * vx - x * vz);
  const cz = 2 * (x * vy - y * vx);
  vectors[place] = vx + w * cx + y * cz - z * cy;
  vectors[place + 1] = vy + w * cy + z * cx - x * cz;
  vectors[place + 2] = vz + w * cz + x * cy - y * cx;
}
