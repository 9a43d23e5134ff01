import { hypot } from './scalar.js';

/** A place or direction in 3D, with y up. */
export type Vec3 = readonly [x: number, y: number, z: number];

export const ZERO: Vec3 = [0, 0, 0];
export const UP: Vec3 = [0, 1, 0];

export function vectorAt(values: ArrayLike<number>, at: number): Vec3 {
  return [values[at], values[at + 1], values[at + 2]];
}

export function add(a: Vec3, b: Vec3, times = 1): Vec3 {
  return [a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times];
}

export function subtract(a: Vec3, b: Vec3): Vec3 {
  return add(a, b, -1);
}

export function scaled(a: Vec3, factor: number): Vec3 {
  return [a[0] * factor, a[1] * factor, a[2] * factor];
}

export function dot(a: Vec3, b: Vec3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function length(a: Vec3): number {
  return hypot(a[0], a[1], a[2]);
}

export function distance(a: Vec3, b: Vec3): number {
  return hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

/** The direction of a vector, or `fallback` for one too short to have any. */
export function unit(a: Vec3, fallback: Vec3 = ZERO): Vec3 {
  const size = length(a);
  return size > 1e-12 ? scaled(a, 1 / size) : fallback;
}

/** The part of a vector at right angles to a unit axis. */
export function projectOnPlane(a: Vec3, axis: Vec3): Vec3 {
  return add(a, axis, -dot(a, axis));
}

/** Some unit vector at right angles to a unit axis. */
export function perpendicular(axis: Vec3): Vec3 {
  return unit(projectOnPlane(Math.abs(axis[0]) < 0.7 ? [1, 0, 0] : [0, 0, 1], axis));
}

/** The one of ±x, ±y and ±z that is nearest to a direction. */
export function nearestAxis(a: Vec3): Vec3 {
  const [x, y, z] = a.map(Math.abs);
  if (x >= y && x >= z) return [a[0] < 0 ? -1 : 1, 0, 0];
  return y >= z ? [0, Math.sign(a[1]), 0] : [0, 0, Math.sign(a[2])];
}

/** The axis that a unit vector is near, by a cosine of at least `near`, or else the vector. */
export function snapped(a: Vec3, near: number): Vec3 {
  const axis = nearestAxis(a);
  return dot(a, axis) >= near ? axis : a;
}
