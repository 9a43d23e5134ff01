import { lerp } from '../../core/math/scalar.js';
import type { Point } from '../../core/options/schema.js';
import { distanceBetween, lengthOf, type PathStatus } from '../navigator.js';
import type { Surface } from '../surface.js';
import { BLOCKED, FREE, GHOST, HEIGHTS, MOVING, pointOf, setPlace } from './bodies.js';
import type { Bodies, PlaceName } from './bodies.js';
import type { Passages } from './passages.js';

function straightToward(from: Point, goal: Point, within: number): Point[] {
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
  readonly #surface: Surface | undefined;
  readonly #passages: Passages | undefined;

  constructor(bodies: Bodies, surface: Surface | undefined, passages?: Passages) {
    this.#passages = passages;
    this.#bodies = bodies;
    this.#surface = surface;
  }

  /** One of an agent's places, as a point of the surface. On a link, it is as good as across. */
  placeOf(name: PlaceName, id: number): Point {
    const { columns } = this.#bodies;
    const crossing = name === 'position' && this.#passages?.crossings.get(id);
    if (crossing) return crossing.to;
    const [x, y] = pointOf(columns[name], id);
    return this.#surface?.pointAt(x, y, columns[HEIGHTS[name]][id]) ?? [x, y];
  }

  /** From the agent's position to the end of its route. */
  pointsOf(id: number): Point[] {
    const ahead = [...this.#bodies.turns[id]].reverse();
    return [this.placeOf('position', id), this.placeOf('target', id), ...ahead];
  }

  /** Sets off for the agent's goal, or leaves it blocked where it stands. */
  plan(id: number): PathStatus {
    const { within, status } = this.#bodies.columns;
    const result = this.#head(id, this.placeOf('goal', id), within[id]);
    status[id] = result === 'found' ? MOVING : BLOCKED;
    return result;
  }

  /** Makes where it stands its place of rest. */
  halt(id: number): void {
    this.#follow(id, [this.placeOf('position', id)]);
  }

  /** Puts an agent at a point, or the nearest with room for it. */
  place(id: number, point: Point): void {
    const { columns } = this.#bodies;
    const { radius, traits } = columns;
    this.#passages?.crossings.delete(id);
    const free = traits[id] & GHOST ? point : this.#surface?.nearest(point, radius[id]);
    setPlace(columns, 'position', id, free ?? point);
    this.#surface?.settle(columns, id);
    setPlace(columns, 'previous', id, this.placeOf('position', id));
  }

  /** For an agent that is close to a turn: goes on round it, or over the link that starts there. */
  round(id: number): void {
    const { columns, turns } = this.#bodies;
    const next = turns[id][turns[id].length - 1];
    const crossing = this.#passages?.tryLink(id, this.placeOf('target', id), next);
    if (crossing ?? this.#surface?.hasRounded(columns, id, next) ?? true) this.#pass(id);
  }

  #pass(id: number): void {
    const { columns, turns } = this.#bodies;
    const next = turns[id].pop();
    if (!next) return;
    const leg = distanceBetween(this.placeOf('target', id), next);
    columns.beyond[id] = turns[id].length ? Math.max(0, columns.beyond[id] - leg) : 0;
    setPlace(columns, 'target', id, next);
  }

  /** Skips a turn that is no longer needed, or plans again for an agent pushed behind a wall. */
  review(id: number): void {
    const { columns, turns } = this.#bodies;
    const surface = this.#surface;
    const [here, target] = [this.placeOf('position', id), this.placeOf('target', id)];
    const radius = columns.radius[id];
    if (!surface || distanceBetween(here, target) < radius / 100) return;
    const next = turns[id].at(-1);
    const mayCut = surface.mayCut(distanceBetween(here, target), radius);
    if (next && mayCut && surface.canReach(columns, id, next, radius)) return this.#pass(id);
    // Sliding along a wall takes care of a corner that is only clipped.
    const width = columns.stalled[id] > 1 ? radius : 0.25 * radius;
    if (!surface.canReach(columns, id, target, width)) this.#renew(id);
  }

  /** After the ground has changed: nobody stays in a wall, or on a route through one. */
  mend(id: number): void {
    const { status, radius } = this.#bodies.columns;
    const surface = this.#surface;
    if (!surface || status[id] === FREE) return;
    const here = this.placeOf('position', id);
    if (!surface.canWalk(here, here, 0.99 * radius[id])) this.place(id, here);
    else if (!this.#passages?.crossings.has(id)) surface.settle(this.#bodies.columns, id);
    if (status[id] === BLOCKED) return void this.plan(id);
    const points = this.pointsOf(id);
    const cut = points.some(
      (to, at) => at && !surface.canWalk(points[at - 1], to, 0.9 * radius[id]),
    );
    if (cut) this.#renew(id);
  }

  #renew(id: number): void {
    const { columns, turns } = this.#bodies;
    if (columns.status[id] === MOVING) this.plan(id);
    else this.#head(id, turns[id][0] ?? this.placeOf('target', id), 0);
  }

  #head(id: number, goal: Point, within: number): PathStatus {
    const surface = this.#surface;
    const here = this.placeOf('position', id);
    const radius = this.#bodies.columns.radius[id];
    const path = surface?.findPath(here, goal, { radius, within });
    const points = path?.points ?? straightToward(here, goal, within);
    if (points.length > 1) this.#follow(id, points.slice(1));
    else this.halt(id);
    return path?.status ?? 'found';
  }

  #follow(id: number, points: Point[]): void {
    const { columns, turns } = this.#bodies;
    setPlace(columns, 'target', id, points[0]);
    columns.beyond[id] = lengthOf(points);
    turns[id] = points.slice(1).reverse();
  }
}
