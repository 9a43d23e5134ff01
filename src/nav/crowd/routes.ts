import { lerp } from '../../core/math/scalar.js';
import type { Grid } from '../grid/grid.js';
import { distanceBetween, lengthOf, type PathStatus, type Point2 } from '../navigator.js';
import { BLOCKED, FREE, GHOST, MOVING, pointOf, setPoint, type Bodies } from './bodies.js';

function straightToward(from: Point2, goal: Point2, within: number): Point2[] {
  const distance = distanceBetween(from, goal);
  if (distance <= within) return [from];
  return [
    from,
    [lerp(goal[0], from[0], within / distance), lerp(goal[1], from[1], within / distance)],
  ];
}

/** Plans each agent's route, and moves its target along it. */
export class Routes {
  readonly #bodies: Bodies;
  readonly #grid: Grid | undefined;

  constructor(bodies: Bodies, grid: Grid | undefined) {
    this.#bodies = bodies;
    this.#grid = grid;
  }

  /** From the agent's position to the end of its route. */
  pointsOf(id: number): Point2[] {
    const { columns, turns } = this.#bodies;
    const ahead = [...turns[id]].reverse();
    return [pointOf(columns.position, id), pointOf(columns.target, id), ...ahead];
  }

  /** Sets off for the agent's goal, or leaves it blocked where it stands. */
  plan(id: number): PathStatus {
    const { goal, within, status } = this.#bodies.columns;
    const result = this.#head(id, pointOf(goal, id), within[id]);
    status[id] = result === 'found' ? MOVING : BLOCKED;
    return result;
  }

  /** Makes where it stands its place of rest. */
  halt(id: number): void {
    this.#follow(id, [pointOf(this.#bodies.columns.position, id)]);
  }

  /** Puts an agent at a point, or the nearest with room for it. */
  place(id: number, point: Point2): void {
    const { position, previous, radius, traits } = this.#bodies.columns;
    const free = traits[id] & GHOST ? point : this.#grid?.nearest(point, radius[id]);
    setPoint(position, id, free ?? point);
    setPoint(previous, id, free ?? point);
  }

  /** Moves on to the next turn. */
  pass(id: number): void {
    const { columns, turns } = this.#bodies;
    const next = turns[id].pop();
    if (!next) return;
    const leg = distanceBetween(pointOf(columns.target, id), next);
    columns.beyond[id] = turns[id].length ? Math.max(0, columns.beyond[id] - leg) : 0;
    setPoint(columns.target, id, next);
  }

  /** Skips a turn that is no longer needed, or plans again for an agent pushed behind a wall. */
  review(id: number): void {
    const { columns, turns } = this.#bodies;
    const grid = this.#grid;
    const [here, target] = [pointOf(columns.position, id), pointOf(columns.target, id)];
    const radius = columns.radius[id];
    if (!grid || distanceBetween(here, target) < radius / 100) return;
    const next = turns[id].at(-1);
    // On weighted ground a turn may be there to keep to a road.
    const mayCut =
      !grid.cells.weighted || distanceBetween(here, target) < 2 * radius + grid.cellSize;
    if (next && mayCut && grid.canWalk(here, next, radius)) return this.pass(id);
    // Sliding along a wall takes care of a corner that is only clipped.
    const width = columns.stalled[id] > 1 ? radius : 0.25 * radius;
    if (!grid.canWalk(here, target, width)) this.#renew(id);
  }

  /** After the grid has changed: nobody stays in a wall, or on a route through one. */
  mend(id: number): void {
    const { status, position, radius } = this.#bodies.columns;
    const grid = this.#grid;
    if (!grid || status[id] === FREE) return;
    const here = pointOf(position, id);
    if (!grid.canWalk(here, here, 0.99 * radius[id])) this.place(id, here);
    if (status[id] === BLOCKED) return void this.plan(id);
    const points = this.pointsOf(id);
    const cut = points.some((to, at) => at && !grid.canWalk(points[at - 1], to, 0.9 * radius[id]));
    if (cut) this.#renew(id);
  }

  #renew(id: number): void {
    const { columns, turns } = this.#bodies;
    if (columns.status[id] === MOVING) this.plan(id);
    else this.#head(id, turns[id][0] ?? pointOf(columns.target, id), 0);
  }

  #head(id: number, goal: Point2, within: number): PathStatus {
    const grid = this.#grid;
    const here = pointOf(this.#bodies.columns.position, id);
    const radius = this.#bodies.columns.radius[id];
    const path = grid?.findPath(here, goal, { radius, within });
    const points = path?.points ?? straightToward(here, goal, within);
    if (points.length > 1) this.#follow(id, points.slice(1));
    else this.halt(id);
    return path?.status ?? 'found';
  }

  #follow(id: number, points: Point2[]): void {
    const { columns, turns } = this.#bodies;
    setPoint(columns.target, id, points[0]);
    columns.beyond[id] = lengthOf(points);
    turns[id] = points.slice(1).reverse();
  }
}
