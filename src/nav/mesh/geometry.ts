/** Lines and triangles in a level. "In plan" means seen from above, with heights left out. */
import { clamp, hypot, lerp } from '../../core/math/scalar.js';
import { distanceBetween } from '../navigator.js';

/** A place in a level, in world units, with y up. */
export type Point3 = readonly [x: number, y: number, z: number];
export type Vector = [x: number, y: number, z: number];
export type Triangle = readonly [Point3, Point3, Point3];

export function between(a: Point3, b: Point3, part: number): Vector {
  return [lerp(a[0], b[0], part), lerp(a[1], b[1], part), lerp(a[2], b[2], part)];
}

export function distanceInPlan(a: Point3, b: Point3): number {
  return hypot(b[0] - a[0], b[2] - a[2]);
}

/** Twice the area of a triangle in plan. Its sign says which side of `a` to `b` the point is on. */
function sideOf(a: Point3, b: Point3, point: Point3): number {
  return (b[0] - a[0]) * (point[2] - a[2]) - (b[2] - a[2]) * (point[0] - a[0]);
}

function minus(a: Point3, b: Point3): Vector {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

function dot(a: Point3, b: Point3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/** How far from `a` to `b`, from 0 to 1, the line comes nearest to a point in plan. */
export function partInPlan(a: Point3, b: Point3, point: Point3): number {
  const [x, z] = [b[0] - a[0], b[2] - a[2]];
  return clamp(((point[0] - a[0]) * x + (point[2] - a[2]) * z) / (x * x + z * z || 1), 0, 1);
}

/** The point of an edge that a line crosses in plan, or passes within `slack` of. */
export function crossing(
  from: Point3,
  to: Point3,
  a: Point3,
  b: Point3,
  slack: number,
): Point3 | undefined {
  const [first, second] = [sideOf(from, to, a), sideOf(from, to, b)];
  const isNear = (point: Point3): boolean =>
    distanceInPlan(point, between(from, to, partInPlan(from, to, point))) <= slack;
  const cut = first * second < 0 ? [between(a, b, first / (first - second))] : [];
  const ends = [from, to].map((end) => between(a, b, partInPlan(a, b, end)));
  return [...cut, a, b, ...ends].find(isNear);
}

function nearestOnEdge(a: Point3, b: Point3, point: Point3): Vector {
  const edge = minus(b, a);
  return between(a, b, clamp(dot(minus(point, a), edge) / (dot(edge, edge) || 1), 0, 1));
}

export function nearestOnTriangle([a, b, c]: Triangle, point: Point3): Vector {
  const [u, v, w] = [minus(b, a), minus(c, a), minus(point, a)];
  const [uu, uv, vv] = [dot(u, u), dot(u, v), dot(v, v)];
  const area = uu * vv - uv * uv;
  const s = (vv * dot(w, u) - uv * dot(w, v)) / area;
  const t = (uu * dot(w, v) - uv * dot(w, u)) / area;
  if (s >= 0 && t >= 0 && s + t <= 1) {
    return a.map((value, axis) => value + s * u[axis] + t * v[axis]) as Vector;
  }
  return [
    nearestOnEdge(a, b, point),
    nearestOnEdge(b, c, point),
    nearestOnEdge(c, a, point),
  ].reduce((best, next) =>
    distanceBetween(next, point) < distanceBetween(best, point) ? next : best,
  );
}

/** Of points along a line that is straight in plan, those needed to keep heights within `error`. */
export function simplifyHeights(points: readonly Point3[], error: number): Point3[] {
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
