/**
 * Agents walk on x and y in 2D, and on x and z in 3D: either way, on a point's first and last
 * coordinates.
 */
import { AstirError, quote, type OptionPath } from '../core/error.js';
import { hypot } from '../core/math/scalar.js';
import type { Point } from '../core/options/schema.js';

/** The second ground coordinate. */
export function depthOf(point: Point): number {
  return point[point.length - 1];
}

export function groundDistance(a: Point, b: Point): number {
  return hypot(a[0] - b[0], depthOf(a) - depthOf(b));
}

/** A point at the same height as `like`. */
export function groundPoint(like: Point, x: number, depth: number): Point {
  return like.length === 3 ? [x, like[1], depth] : [x, depth];
}

export function shifted(point: Point, x: number, depth: number): Point {
  return groundPoint(point, point[0] + x, depthOf(point) + depth);
}

export function checkDimensions(point: Point, dimensions: 2 | 3, path: OptionPath): void {
  if (point.length === dimensions) return;
  const reason = `found ${quote(point)}, expected ${dimensions} coordinates, like the other points`;
  throw new AstirError('invalid-option', reason, { path });
}
