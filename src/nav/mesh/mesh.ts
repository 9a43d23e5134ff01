import type * as Navcat from 'navcat';
import { AstirError, messageOf } from '../../core/error.js';
import { hypot, lerp } from '../../core/maths.js';
import type { Point } from '../../core/schema.js';
import { checkDistance, checkPoint, distanceBetween, lengthOf, noPath } from '../navigator.js';
import type { Navigator, Path, PathOptions } from '../navigator.js';
import { parsePathOptions, REASONS } from '../path-options.js';
import { generateMesh } from './generate.js';
import { parseMeshOptions, type NavMeshOptions } from './options.js';
import { Surface, type Point3, type Vector } from './surface.js';

/** A point with two numbers is x and z, on the ground at y = 0. */
function toVector(point: Point, name: string): Vector {
  checkPoint(point, name);
  return point.length === 2 ? [point[0], 0, point[1]] : [point[0], point[1], point[2]];
}

/** Cuts a route where its last approach comes within `range` of the goal. */
function stopShort(points: Point3[], goal: Point3, range: number): Point3[] {
  const [from, to] = points.slice(-2);
  if (!to || !range) return points;
  if (distanceBetween(from, goal) <= range) return points.slice(0, -1);
  let [outside, inside] = [from, to];
  for (let halving = 0; halving < 40; halving++) {
    const middle = outside.map((value, axis) => lerp(value, inside[axis], 0.5)) as Vector;
    if (distanceBetween(middle, goal) > range) outside = middle;
    else inside = middle;
  }
  return [...points.slice(0, -1), inside];
}

/** The ground of a 3D level, for bodies up to one radius. */
export class NavMesh implements Navigator<Point3> {
  /** World units. The room that it keeps from walls. */
  readonly radius: number;
  readonly #surface: Surface;

  /** @internal */
  constructor(surface: Surface, radius: number) {
    this.#surface = surface;
    this.radius = radius;
  }

  /** Routes are always smooth, and their cost is their length. */
  findPath(from: Point, to: Point, options?: PathOptions): Path<Point3> {
    const { radius, within, partial, budget } = parsePathOptions(options);
    this.#checkRadius(radius);
    const goal = toVector(to, 'to');
    const start = this.#surface.standing(toVector(from, 'from'));
    if (!start) return noPath('invalid', 'the start is not on the mesh');
    if (!isFinite(hypot(...goal))) return noPath('invalid', 'the goal is off the map');
    const standing = this.#surface.standing(goal);
    const ends = standing ? [standing] : this.#surface.around(goal, within);
    const end = ends[0] ?? (partial ? this.#surface.around(goal, Infinity)[0] : undefined);
    if (!end) return noPath('unreachable', REASONS.solid);
    let { points, outcome } = this.#surface.search(start, end, budget);
    // The nearest ground may be an island, such as the top of a table.
    for (const other of outcome === 'exhausted' ? this.#surface.around(goal, within) : []) {
      const attempt = this.#surface.search(start, other, budget);
      if (attempt.outcome !== 'found') continue;
      ({ points, outcome } = attempt);
      break;
    }
    if (outcome === 'exhausted' && !partial) return noPath('unreachable', REASONS.exhausted);
    const found = outcome === 'found' && ends.length > 0;
    if (found) points = stopShort(points, goal, within);
    const route = { points, length: lengthOf(points), cost: lengthOf(points) };
    if (found) return { status: 'found', ...route };
    return {
      status: 'partial',
      ...route,
      reason: REASONS[outcome === 'found' ? 'solid' : outcome],
    };
  }

  canWalk(from: Point, to: Point, radius = 0): boolean {
    this.#checkRadius(radius);
    const [start, end] = [
      this.#surface.standing(toVector(from, 'from')),
      this.#surface.standing(toVector(to, 'to')),
    ];
    return !!start && !!end && this.#surface.joins(start, end);
  }

  nearest(point: Point, radius = 0): Point3 | undefined {
    this.#checkRadius(radius);
    const place = toVector(point, 'point');
    return (this.#surface.standing(place) ?? this.#surface.around(place, Infinity)[0])?.position;
  }

  #checkRadius(radius: number): void {
    checkDistance(radius, 'radius');
    if (radius <= this.radius) return;
    const reason = `found ${radius}, expected at most ${this.radius}, for which this mesh was made`;
    throw new AstirError('invalid-option', reason, { path: ['radius'] });
  }
}

/** Makes a navigation mesh from a level's triangles, or takes over one of navcat's. */
export async function createNavMesh(options: NavMeshOptions): Promise<NavMesh> {
  const settings = parseMeshOptions(options);
  const [library, blocks] = await Promise.all([import('navcat'), import('navcat/blocks')]).catch(
    (error: unknown) => {
      const reason = `this needs the package navcat. Install it with "npm install navcat" (${messageOf(error)})`;
      throw new AstirError('missing-dependency', reason);
    },
  );
  const mesh = (settings.navcat as Navcat.NavMesh | undefined) ?? generateMesh(blocks, settings);
  return new NavMesh(new Surface(library, mesh, settings), settings.radius);
}
