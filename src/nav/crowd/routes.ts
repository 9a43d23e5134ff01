import { lerp } from '../../core/math/scalar.js';
import type { Point } from '../../core/options/schema.js';
import { distanceBetween, lengthOf, type Path, type PathStatus } from '../navigator.js';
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

/** What an agent asks a search for. */
export interface Errand {
  readonly from: Point;
  readonly goal: Point;
  readonly radius: number;
  readonly within: number;
}

/** Plans each agent's route, and moves its target along it. */
export class Routes {
  /** The agents that wait for a new route, each with the time by which it needs one. */
  waiting: Map<number, number> = new Map();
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
    const { status, best, stagnant, attempts } = this.#bodies.columns;
    status[id] = MOVING;
    best[id] = stagnant[id] = attempts[id] = 0;
    const { from, goal, radius, within } = this.errandOf(id);
    const path = this.#surface?.findPath(from, goal, { radius, within }) ?? {
      status: 'found',
      points: straightToward(from, goal, within),
    };
    this.adopt(id, path);
    return path.status;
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
    if (surface.canReach(columns, id, target, width)) return;
    // One that is blocked has no route to get back to.
    if (columns.status[id] === BLOCKED) this.halt(id);
    else this.renew(id);
  }

  /** After the ground has changed: nobody stays in a wall. */
  mend(id: number): void {
    const { status, radius } = this.#bodies.columns;
    const surface = this.#surface;
    if (!surface || status[id] === FREE) return;
    const here = this.placeOf('position', id);
    if (!surface.canWalk(here, here, 0.99 * radius[id])) this.place(id, here);
    else if (!this.isCrossing(id)) surface.settle(this.#bodies.columns, id);
  }

  isCrossing(id: number): boolean {
    return this.#passages?.crossings.has(id) ?? false;
  }

  /** Queues the agent for a new route. `due` is the time by which it needs one. */
  renew(id: number, due = 0): void {
    if (!this.waiting.has(id)) this.waiting.set(id, due);
  }

  /** An agent is bound for its goal or, at rest, for its place. */
  errandOf(id: number): Errand {
    const { columns, turns } = this.#bodies;
    const [from, radius] = [this.placeOf('position', id), columns.radius[id]];
    if (this.#hasGoal(id))
      return { from, radius, goal: this.placeOf('goal', id), within: columns.within[id] };
    return { from, radius, goal: turns[id][0] ?? this.placeOf('target', id), within: 0 };
  }

  /** Takes the answer to an agent's errand. It may have walked on since it asked. */
  adopt(id: number, { status, points }: Pick<Path, 'status' | 'points'>): void {
    const { columns } = this.#bodies;
    if (this.#hasGoal(id)) columns.status[id] = status === 'found' ? MOVING : BLOCKED;
    if (points.length < 2) return this.halt(id);
    const hasStrayed =
      distanceBetween(points[0], this.placeOf('position', id)) > columns.radius[id] &&
      !this.#surface?.canReach(columns, id, points[1], columns.radius[id] / 4);
    this.#follow(id, hasStrayed ? points : points.slice(1));
  }

  #hasGoal(id: number): boolean {
    const { status } = this.#bodies.columns;
    return status[id] === MOVING || status[id] === BLOCKED;
  }

  #follow(id: number, points: Point[]): void {
    const { columns, turns } = this.#bodies;
    this.waiting.delete(id);
    setPlace(columns, 'target', id, points[0]);
    columns.beyond[id] = lengthOf(points);
    turns[id] = points.slice(1).reverse();
  }
}
