import { atan2, cos, hypot, RADIANS_PER_DEGREE, sin, TAU } from './scalar.js';
import { cross, dot, length, perpendicular, scaled, unit, type Vec3 } from './vec3.js';

/** A rotation, of unit length. */
export type Quaternion = readonly [x: number, y: number, z: number, w: number];

export const IDENTITY: Quaternion = [0, 0, 0, 1];

export function quaternionAt(values: ArrayLike<number>, at: number): Quaternion {
  return [values[at], values[at + 1], values[at + 2], values[at + 3]];
}

/** Quicker than a typed array's `set`, for a few numbers. */
export function store(values: readonly number[], out: Float64Array, at: number): void {
  for (let index = 0; index < values.length; index++) out[at + index] = values[index];
}

/** The rotation `b`, then `a`. */
export function multiply(a: Quaternion, b: Quaternion): Quaternion {
  return [
    a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1],
    a[3] * b[1] - a[0] * b[2] + a[1] * b[3] + a[2] * b[0],
    a[3] * b[2] + a[0] * b[1] - a[1] * b[0] + a[2] * b[3],
    a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2],
  ];
}

export function inverse(q: Quaternion): Quaternion {
  return [-q[0], -q[1], -q[2], q[3]];
}

/** One of no length becomes no rotation. */
export function normalised(q: Quaternion): Quaternion {
  const size = Math.sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
  return size > 1e-12 ? [q[0] / size, q[1] / size, q[2] / size, q[3] / size] : IDENTITY;
}

export function rotate(q: Quaternion, v: Vec3): Vec3 {
  const x = 2 * (q[1] * v[2] - q[2] * v[1]);
  const y = 2 * (q[2] * v[0] - q[0] * v[2]);
  const z = 2 * (q[0] * v[1] - q[1] * v[0]);
  return [
    v[0] + q[3] * x + q[1] * z - q[2] * y,
    v[1] + q[3] * y + q[2] * x - q[0] * z,
    v[2] + q[3] * z + q[0] * y - q[1] * x,
  ];
}

export function aboutAxis(axis: Vec3, radians: number): Quaternion {
  const sine = sin(radians / 2);
  return [axis[0] * sine, axis[1] * sine, axis[2] * sine, cos(radians / 2)];
}

/** Turns about the fixed x axis, then y, then z. */
export function fromDegrees([x, y, z]: Vec3): Quaternion {
  const first = aboutAxis([1, 0, 0], x * RADIANS_PER_DEGREE);
  const second = aboutAxis([0, 1, 0], y * RADIANS_PER_DEGREE);
  return multiply(aboutAxis([0, 0, 1], z * RADIANS_PER_DEGREE), multiply(second, first));
}

/** The smallest rotation from one direction to another; none if either has no length. */
export function fromUnitVectors(from: Vec3, to: Vec3): Quaternion {
  const [a, b] = [unit(from), unit(to)];
  const real = 1 + dot(a, b);
  return real < 1e-12 ? [...perpendicular(a), 0] : normalised([...cross(a, b), real]);
}

/** The axis times the angle in radians, the short way round. */
export function toRotationVector(q: Quaternion): Vec3 {
  const sine = hypot(q[0], q[1], q[2]);
  const factor = sine < 1e-8 ? 2 : (2 * atan2(sine, Math.abs(q[3]))) / sine;
  return scaled([q[0], q[1], q[2]], q[3] < 0 ? -factor : factor);
}

export function fromRotationVector(turn: Vec3): Quaternion {
  const radians = length(turn);
  return radians < 1e-15 ? IDENTITY : aboutAxis(scaled(turn, 1 / radians), radians);
}

/** The same direction as an angle from −π to π. */
export function wrapAngle(radians: number): number {
  return radians - TAU * Math.round(radians / TAU);
}

/** Radians of a rotation that are about a unit axis, from −π to π. */
export function twistAbout(q: Quaternion, axis: Vec3): number {
  return wrapAngle(2 * atan2(dot([q[0], q[1], q[2]], axis), q[3]));
}

/** Radians about +y that take +z to a direction. */
export function yawOf(direction: Vec3): number {
  return atan2(direction[0], direction[2]);
}
