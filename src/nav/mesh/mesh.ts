import type * as Navcat from 'navcat';
import { AstirError, messageOf } from '../../core/error.js';
import { hypot } from '../../core/math/scalar.js';
import type { Point } from '../../core/options/schema.js';
import { checkDistance, checkPoint, distanceBetween, lengthOf, noPath } from '../navigator.js';
import type { Navigator, Path, PathOptions } from '../navigator.js';
import { parsePathOptions, REASONS } from '../path-options.js';
import { generateMesh } from './generate.js';
import { between, type Point3, type Vector } from './geometry.js';
import { parseMeshOptions, type NavMeshOptions } from './options.js';
import { Surface } from './surface.js';

/** A point with two numbers is x and z, on the ground at y = 0. */
function toVector(point: Point, name: string): Vector {
  checkPoint(point, name);
  return point.length === 2 ? [point[0], 0, point[1]] : [point[0], point[1], point[2]];
}

/** Cuts a route's last leg where it comes within `range` of the goal. */
function stopShort(points: Point3[], goal: Point3, range: number): Point3[] {
  const first = points.findIndex((point) => distanceBetween(point, goal) <= range);
  if (first < 0) return points;
  if (first === 0) return points.slice(0, 1);
  let [outside, inside] = [points[first - 1], points[first]];
  for (let halving = 0; halving < 40; halving++) {
    const middle = between(outside, inside, 0.5);
    if (distanceBetween(middle, goal) > range) outside = middle;
    else inside = middle;
  }
  return [...points.slice(0, first), inside];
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
    const surface = this.#surface;
    const end = surface.standing(goal) ?? surface.nearest(goal, within);
    let attempt = end && surface.search(start, end, budget);
    let shortfall = attempt?.outcome === 'spent' ? REASONS.spent : undefined;
    if (!attempt || attempt.outcome === 'exhausted') {
      // The nearest ground may be an island, such as the top of a table.
      const reason = attempt ? REASONS.exhausted : REASONS.solid;
      const other = surface.nearest(goal, partial ? Infinity : within, start);
      if (!other) return noPath('unreachable', reason);
      attempt = surface.search(start, other, budget);
      if (attempt.outcome === 'spent') shortfall = REASONS.spent;
      else if (distanceBetween(other.position, goal) > within) shortfall = reason;
    }
    const { corners } = attempt;
    const legs = corners.slice(1).map((corner, at) => surface.drape(corners[at], corner));
    const last = legs.pop();
    if (last) legs.push(shortfall || !within ? last : stopShort(last, goal, within));
    const points = [corners[0], ...legs.flatMap((leg) => leg.slice(1))];
    const route = { points, length: lengthOf(points), cost: lengthOf(points) };
    return shortfall
      ? { status: 'partial', ...route, reason: shortfall }
      : { status: 'found', ...route };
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
    return (this.#surface.standing(place) ?? this.#surface.nearest(place, Infinity))?.position;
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
  const library = await import('navcat').catch((error: unknown) => {
    const reason = `this needs the package navcat. Install it with "npm install navcat" (${messageOf(error)})`;
    throw new AstirError('missing-dependency', reason);
  });
  const mesh = (settings.navcat as Navcat.NavMesh | undefined) ?? generateMesh(library, settings);
  return new NavMesh(new Surface(library, mesh, settings), settings.radius);
}
