import { AstirError, quote } from '../core/error.js';
import { hypot } from '../core/math/scalar.js';
import type { Point } from '../core/options/schema.js';

/** A place on a grid, in world units. */
export type Point2 = readonly [x: number, y: number];

/**
 * `found`: it reaches the goal. `partial`: it only gets nearer. `unreachable`: there is no way.
 * `invalid`: the start is inside a wall, or an end is off the map.
 */
export type PathStatus = 'found' | 'partial' | 'unreachable' | 'invalid';

/** The answer to a search. */
export interface Path<P extends Point = Point> {
  readonly status: PathStatus;
  /** The start, each turn and the end. Empty when there is no route. */
  readonly points: P[];
  /** World units. 0 when there is no route. */
  readonly length: number;
  /** The length, with each part weighted by the cost of its ground. */
  readonly cost: number;
  /** Why the goal was not reached, in words. */
  readonly reason?: string;
}

export interface PathOptions {
  /** World units to keep from walls, even if that ends it a little short of the goal. Default 0. */
  readonly radius?: number;
  /** World units. Stop this near to the goal, which may then be solid. Default 0. */
  readonly within?: number;
  /** Take straight lines at any angle. If false, a grid gives its eight directions. Default true. */
  readonly smooth?: boolean;
  /** If the goal cannot be reached, get as near as possible. Default false. */
  readonly partial?: boolean;
  /** The most places to examine, after which the answer is `partial`. Default: no limit. */
  readonly budget?: number;
}

/** What grids and navigation meshes both offer. */
export interface Navigator<P extends Point = Point> {
  findPath(from: Point, to: Point, options?: PathOptions): Path<P>;
  /** Whether a body of this radius can go straight from one place to the other. */
  canWalk(from: Point, to: Point, radius?: number): boolean;
  /** The nearest place where a body of this radius can stand, if there is one. */
  nearest(point: Point, radius?: number): P | undefined;
}

export function noPath<P extends Point>(
  status: 'unreachable' | 'invalid',
  reason: string,
): Path<P> {
  return { status, points: [], length: 0, cost: 0, reason };
}

/** The place on flat ground: x and y of a 2D point, or x and z of a 3D one. */
export function onGround(point: Point): Point2 {
  return [point[0], point[2] ?? point[1]];
}

export function distanceBetween(a: Point, b: Point): number {
  return hypot(b[0] - a[0], b[1] - a[1], (b[2] ?? 0) - (a[2] ?? 0));
}

export function lengthOf(points: readonly Point[]): number {
  let length = 0;
  for (let at = 1; at < points.length; at++) length += distanceBetween(points[at - 1], points[at]);
  return length;
}

/** A check cheap enough for every query. NaN passes: such a point is off any map. */
export function checkPoint(point: Point, name: string): void {
  if (typeof point?.[0] === 'number' && typeof point[1] === 'number') return;
  const reason = `found ${quote(point)}, expected a point such as [3, 4]`;
  throw new AstirError('invalid-option', reason, { path: [name] });
}

export function checkDistance(distance: number, name: string): void {
  if (typeof distance === 'number' && distance >= 0) return;
  const reason = `found ${quote(distance)}, expected a number, 0 or more`;
  throw new AstirError('invalid-option', reason, { path: [name] });
}
