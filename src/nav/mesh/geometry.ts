/** Lines in a level. "In plan" means seen from above, with heights left out. */
import { clamp, hypot, lerp } from '../../core/math/scalar.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Point } from '../../core/options/schema.js';

/** A place in a level, in world units, with y up. */
export type Point3 = Vec3;

/** A point with two numbers is x and z, on the ground at y = 0. */
export function toVec3(point: Point): Vec3 {
  return point.length === 2 ? [point[0], 0, point[1]] : point;
}

export function between(a: Vec3, b: Vec3, part: number): Vec3 {
  return [lerp(a[0], b[0], part), lerp(a[1], b[1], part), lerp(a[2], b[2], part)];
}

export function distanceInPlan(a: Vec3, b: Vec3): number {
  return hypot(b[0] - a[0], b[2] - a[2]);
}

/** Twice the area of a triangle in plan. Its sign says which side of `a` to `b` the point is on. */
export function sideOf(a: Vec3, b: Vec3, point: Vec3): number {
  return (b[0] - a[0]) * (point[2] - a[2]) - (b[2] - a[2]) * (point[0] - a[0]);
}

/** How far from `a` to `b`, from 0 to 1, the line comes nearest to a point in plan. */
export function partInPlan(a: Vec3, b: Vec3, point: Vec3): number {
  const [x, z] = [b[0] - a[0], b[2] - a[2]];
  return clamp(((point[0] - a[0]) * x + (point[2] - a[2]) * z) / (x * x + z * z || 1), 0, 1);
}

/** The point of an edge that a line crosses in plan, or passes within `slack` of. */
export function crossing(from: Vec3, to: Vec3, a: Vec3, b: Vec3, slack: number): Vec3 | undefined {
  const [first, second] = [sideOf(from, to, a), sideOf(from, to, b)];
  const isNear = (point: Vec3): boolean =>
    distanceInPlan(point, between(from, to, partInPlan(from, to, point))) <= slack;
  const cut = first * second < 0 ? [between(a, b, first / (first - second))] : [];
  return [...cut, a, b].find(isNear);
}

/** Of points along a line that is straight in plan, those needed to keep heights within `error`. */
export function simplifyHeights(points: readonly Vec3[], error: number): Vec3[] {
  const kept = new Set([0, points.length - 1]);
  const pending = [[0, points.length - 1]];
  for (let span = pending.pop(); span; span = pending.pop()) {
    const [a, b] = [points[span[0]], points[span[1]]];
    let [worst, most] = [-1, error];
    for (let at = span[0] + 1; at < span[1]; at++) {
      const off = Math.abs(points[at][1] - lerp(a[1], b[1], partInPlan(a, b, points[at])));
      if (off > most) [worst, most] = [at, off];
    }
    if (worst < 0) continue;
    kept.add(worst);
    pending.push([span[0], worst], [worst, span[1]]);
  }
  return points.filter((_, at) => kept.has(at));
}
