/** Each function writes to `out`, which may be one of its inputs. Without one, it makes a result. */
import { atan2, cos, hypot, RADIANS_PER_DEGREE, sin, TAU } from './scalar.js';
import { length, perpendicular, setVec3, vec3, unit, type Vec3, type Vec3Out } from './vec3.js';

/** A rotation, of unit length. */
export type Quaternion = readonly [x: number, y: number, z: number, w: number];

export const IDENTITY: Quaternion = [0, 0, 0, 1];

/** A rotation to write to. */
export type QuaternionOut = [x: number, y: number, z: number, w: number];

export function quat(): QuaternionOut {
  return [-0, -0, -0, 1];
}

function set(out: QuaternionOut, x: number, y: number, z: number, w: number): Quaternion {
  out[0] = x;
  out[1] = y;
  out[2] = z;
  out[3] = w;
  return out;
}

export function quaternionAt(
  values: ArrayLike<number>,
  at: number,
  out: QuaternionOut = quat(),
): Quaternion {
  out[0] = values[at];
  out[1] = values[at + 1];
  out[2] = values[at + 2];
  out[3] = values[at + 3];
  return out;
}

/** Quicker than a typed array's `set`, for a few numbers. */
export function store(values: readonly number[], out: Float64Array, at: number): void {
  for (let index = 0; index < values.length; index++) out[at + index] = values[index];
}

/** The rotation `b`, then `a`. */
export function multiply(a: Quaternion, b: Quaternion, out: QuaternionOut = quat()): Quaternion {
  const x = a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1];
  const y = a[3] * b[1] - a[0] * b[2] + a[1] * b[3] + a[2] * b[0];
  const z = a[3] * b[2] + a[0] * b[1] - a[1] * b[0] + a[2] * b[3];
  const w = a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2];
  out[0] = x;
  out[1] = y;
  out[2] = z;
  out[3] = w;
  return out;
}

export function inverse(q: Quaternion, out: QuaternionOut = quat()): Quaternion {
  out[0] = -q[0];
  out[1] = -q[1];
  out[2] = -q[2];
  out[3] = q[3];
  return out;
}

/** One of no length becomes no rotation. */
export function normalised(q: Quaternion, out: QuaternionOut = quat()): Quaternion {
  const size = Math.sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
  for (let part = 0; part < 4; part++) out[part] = size > 1e-12 ? q[part] / size : IDENTITY[part];
  return out;
}

export function rotate(q: Quaternion, v: Vec3, out: Vec3Out = vec3()): Vec3 {
  const x = 2 * (q[1] * v[2] - q[2] * v[1]);
  const y = 2 * (q[2] * v[0] - q[0] * v[2]);
  const z = 2 * (q[0] * v[1] - q[1] * v[0]);
  out[0] = v[0] + q[3] * x + q[1] * z - q[2] * y;
  out[1] = v[1] + q[3] * y + q[2] * x - q[0] * z;
  out[2] = v[2] + q[3] * z + q[0] * y - q[1] * x;
  return out;
}

export function aboutAxis(axis: Vec3, radians: number, out: QuaternionOut = quat()): Quaternion {
  const sine = sin(radians / 2);
  return set(out, axis[0] * sine, axis[1] * sine, axis[2] * sine, cos(radians / 2));
}

/** Turns about the fixed x axis, then y, then z. */
export function fromDegrees([x, y, z]: Vec3): Quaternion {
  const first = aboutAxis([1, 0, 0], x * RADIANS_PER_DEGREE);
  const second = aboutAxis([0, 1, 0], y * RADIANS_PER_DEGREE);
  return multiply(aboutAxis([0, 0, 1], z * RADIANS_PER_DEGREE), multiply(second, first));
}

/** The smallest rotation from one direction to another; none if either has no length. */
export function fromUnitVectors(a: Vec3, b: Vec3, out: QuaternionOut = quat()): Quaternion {
  const first = Math.sqrt(a[0] * a[0] + a[1] * a[1] + a[2] * a[2]);
  const second = Math.sqrt(b[0] * b[0] + b[1] * b[1] + b[2] * b[2]);
  if (!(first > 1e-12 && second > 1e-12)) return set(out, 0, 0, 0, 1);
  const scale = 1 / (first * second);
  const real = 1 + (a[0] * b[0] + a[1] * b[1] + a[2] * b[2]) * scale;
  if (real < 1e-12) return set(out, ...perpendicular(unit(a)), 0);
  out[0] = (a[1] * b[2] - a[2] * b[1]) * scale;
  out[1] = (a[2] * b[0] - a[0] * b[2]) * scale;
  out[2] = (a[0] * b[1] - a[1] * b[0]) * scale;
  out[3] = real;
  return normalised(out, out);
}

/** The axis times the angle in radians, the short way round. */
export function toRotationVector(q: Quaternion, out: Vec3Out = vec3()): Vec3 {
  const sine = hypot(q[0], q[1], q[2]);
  const factor = sine < 1e-8 ? 2 : (2 * atan2(sine, Math.abs(q[3]))) / sine;
  const signed = q[3] < 0 ? -factor : factor;
  return setVec3(out, q[0] * signed, q[1] * signed, q[2] * signed);
}

export function fromRotationVector(turn: Vec3, out: QuaternionOut = quat()): Quaternion {
  const radians = length(turn);
  if (radians < 1e-15) return set(out, 0, 0, 0, 1);
  const sine = sin(radians / 2) / radians;
  return set(out, turn[0] * sine, turn[1] * sine, turn[2] * sine, cos(radians / 2));
}

/** The same direction as an angle from −π to π. */
export function wrapAngle(radians: number): number {
  return radians - TAU * Math.round(radians / TAU);
}

/** Radians of a rotation that are about a unit axis, from −π to π. */
export function twistAbout(q: Quaternion, axis: Vec3): number {
  return wrapAngle(2 * atan2(q[0] * axis[0] + q[1] * axis[1] + q[2] * axis[2], q[3]));
}

/** Radians about +y that take +z to a direction. */
export function yawOf(direction: Vec3): number {
  return atan2(direction[0], direction[2]);
}

// The rest work on numbers where they lie in a pose. A `sense` of −1 inverts the rotation at `at`.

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

export function normaliseAt(rotations: Float64Array, at: number): void {
  let squared = 0;
  for (let part = at; part < at + 4; part++) squared += rotations[part] * rotations[part];
  if (Math.abs(squared - 1) < 1e-14) return;
  const scale = 1 / Math.sqrt(squared);
  for (let part = at; part < at + 4; part++) rotations[part] *= scale;
}
