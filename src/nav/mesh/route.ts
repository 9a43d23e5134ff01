/** Finds a route on a mesh with a grid's options and statuses. */
import { hypot } from '../../core/math/scalar.js';
import { distance, type Vec3 } from '../../core/math/vec3.js';
import { lengthOf, noPath, type Path } from '../navigator.js';
import { REASONS, type PathSettings } from '../path-options.js';
import { between } from './geometry.js';
import type { Queries } from './queries.js';
import type { Stop } from './search.js';

/** Cuts a route's last leg where it comes within `range` of the goal. */
function stopShort(mesh: Queries, stops: Stop[], goal: Vec3, range: number): Stop[] {
  const [before, last] = stops.slice(-2);
  if (!last || last.link !== undefined) return stops;
  const points = mesh.drape(before, last.position);
  const first = points.findIndex((point) => distance(point, goal) <= range);
  if (first <= 0) return first ? stops : stops.slice(0, -1);
  let [outside, inside] = [points[first - 1], points[first]];
  for (let halving = 0; halving < 40; halving++) {
    const middle = between(outside, inside, 0.5);
    if (distance(middle, goal) > range) outside = middle;
    else inside = middle;
  }
  mesh.isStraight(before, inside);
  return stops.with(-1, { polygon: mesh.tracer.polygon, position: inside });
}

/** `shape` turns the places that the route passes into its points. */
export function findRoute(
  mesh: Queries,
  from: Vec3,
  goal: Vec3,
  { within, partial, budget }: Pick<PathSettings, 'within' | 'partial' | 'budget'>,
  shape: (stops: readonly Stop[]) => Vec3[],
): Path<Vec3> {
  const start = mesh.standing(from);
  if (!start) return noPath('invalid', 'the start is not on the mesh');
  if (!isFinite(hypot(...goal))) return noPath('invalid', 'the goal is off the map');
  const end = mesh.standing(goal) ?? mesh.nearest(goal, within);
  let attempt = end && mesh.search(start, end, budget);
  let shortfall = attempt?.outcome === 'spent' ? REASONS.spent : undefined;
  if (!attempt || attempt.outcome === 'exhausted') {
    // The nearest ground may be an island, such as the top of a table.
    const reason = attempt ? REASONS.exhausted : REASONS.solid;
    const other = mesh.nearest(goal, partial ? Infinity : within, (polygon) =>
      mesh.islands.leads(start.polygon, polygon),
    );
    attempt = other && mesh.search(start, other, budget);
    if (!other || !attempt || attempt.outcome === 'exhausted') return noPath('unreachable', reason);
    if (attempt.outcome === 'spent') shortfall = REASONS.spent;
    else if (distance(other.position, goal) > within) shortfall = reason;
  }
  const { stops } = attempt;
  const points = shape(shortfall || !within ? stops : stopShort(mesh, stops, goal, within));
  const length = lengthOf(points);
  return shortfall
    ? { status: 'partial', points, length, cost: length, reason: shortfall }
    : { status: 'found', points, length, cost: length };
}
