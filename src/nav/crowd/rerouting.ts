/**
 * Checks and renews routes, a counted amount of work in each step, so that no change to the ground
 * stalls a frame. Whoever will first come to the break in its route is served first, and walks on
 * meanwhile.
 */
import type { Point } from '../../core/options/schema.js';
import { distanceBetween, type Path } from '../navigator.js';
import type { Surface } from '../surface.js';
import type { Work } from '../work.js';
import { BLOCKED, FREE, type Bodies } from './bodies.js';
import type { Errand, Routes } from './routes.js';

/** For each thousand agents or fewer. */
const WORK_A_SECOND = 3.6e6;
/** What a search counts as on a surface that cannot pause one, and what any leg of a route does. */
const SEARCH_WORK = 4000;
const LEG_WORK = 8;
/** In radii: further than anyone is pushed back in a jam. */
const DETOUR = 40;
/** The place in the queue of the agent whose search is under way. */
const SERVED = -1;

interface Search extends Errand {
  readonly id: number;
  /** The work done so far. A restore does it again, rather than save the search's memory. */
  spent: number;
}

export interface SavedRerouting {
  readonly waiting: readonly (readonly [id: number, due: number])[];
  readonly search: Search | null;
  readonly cursor: number;
  readonly unchecked: number;
  readonly restarts: number;
}

const AT_REST: SavedRerouting = { waiting: [], search: null, cursor: 0, unchecked: 0, restarts: 0 };

export class Rerouting {
  readonly #bodies: Bodies;
  readonly #surface: Surface;
  readonly #routes: Routes;
  /** The next agent whose route is to be checked, and how many remain. */
  #cursor = 0;
  #unchecked = 0;
  #search: Search | null = null;
  #work: Work<Path> | undefined;
  /** Times in a row that the ground changed under a search. Each doubles the allowance. */
  #restarts = 0;

  constructor(bodies: Bodies, surface: Surface, routes: Routes) {
    this.#bodies = bodies;
    this.#surface = surface;
    this.#routes = routes;
  }

  /** After the ground has changed, every route is in doubt. */
  doubtAll(): void {
    this.#unchecked = this.#bodies.slots;
    if (!this.#search) return;
    const { waiting } = this.#routes;
    if (waiting.has(this.#search.id)) waiting.set(this.#search.id, 0);
    this.#search = null;
    this.#restarts++;
  }

  /** Does the work that `seconds` allow. `time` is the crowd's. */
  step(time: number, seconds: number, onBlocked: (id: number) => void): void {
    const { waiting } = this.#routes;
    if (!this.#unchecked && !waiting.size && !this.#search) return;
    const share = Math.max(1, this.#bodies.count / 1000) * (1 << Math.min(20, this.#restarts));
    const allowance = WORK_A_SECOND * seconds * share;
    let spent = 0;
    for (
      ;
      this.#unchecked && spent < (waiting.size ? allowance / 2 : allowance);
      this.#unchecked--
    ) {
      spent += this.#check(this.#cursor, time);
      this.#cursor = (this.#cursor + 1) % this.#bodies.slots;
    }
    if (this.#search && waiting.get(this.#search.id) !== SERVED) this.#search = null;
    while (waiting.size && spent < allowance) {
      if (!this.#search) spent += waiting.size >> 2;
      spent += this.#advance(this.#search ?? this.#serveNext(), onBlocked);
    }
    if (!waiting.size) this.#restarts = 0;
    if (!this.#unchecked) this.#cursor = 0;
  }

  /** Nothing while there is nothing to do. */
  capture(): SavedRerouting | undefined {
    const waiting = [...this.#routes.waiting];
    if (!waiting.length && !this.#unchecked && !this.#search) return undefined;
    return {
      waiting,
      search: this.#search,
      cursor: this.#cursor,
      unchecked: this.#unchecked,
      restarts: this.#restarts,
    };
  }

  apply({ waiting, search, cursor, unchecked, restarts }: SavedRerouting = AT_REST): void {
    this.#routes.waiting = new Map(waiting);
    this.#search = search;
    this.#work = undefined;
    this.#cursor = cursor;
    this.#unchecked = unchecked;
    this.#restarts = restarts;
  }

  /** Queues an agent that is blocked or whose route is cut, and returns the work that this took. */
  #check(id: number, time: number): number {
    const { status, radius, speed } = this.#bodies.columns;
    const routes = this.#routes;
    if (status[id] === BLOCKED) routes.renew(id, time);
    if (status[id] === FREE || routes.waiting.has(id)) return 1;
    const points = routes.pointsOf(id);
    let walked = 0;
    let at = 1;
    for (; at < points.length; at++) {
      const clear = this.#surface.canWalk(points[at - 1], points[at], 0.9 * radius[id]);
      if (!clear) routes.renew(id, time + walked / Math.max(speed[id], 1e-6));
      walked += distanceBetween(points[at - 1], points[at]);
      if (!clear) break;
    }
    return LEG_WORK * (at + points.length) + (this.#surface.workOfWalk?.(walked, radius[id]) ?? 0);
  }

  #serveNext(): Search {
    const { waiting } = this.#routes;
    let id = 0;
    let soonest = Infinity;
    waiting.forEach((due, other) => {
      if (due < soonest) [id, soonest] = [other, due];
    });
    waiting.set(id, SERVED);
    this.#work = undefined;
    return (this.#search = { id, ...this.#routes.errandOf(id), spent: 0 });
  }

  #advance(search: Search, onBlocked: (id: number) => void): number {
    if (!this.#work) {
      const { from, goal, radius, within } = search;
      this.#work = this.#start(from, goal, { radius, within });
      for (let redone = 0; redone < search.spent;) redone += this.#work.next().value as number;
    }
    const next = this.#work.next();
    if (!next.done) {
      search.spent += next.value;
      return next.value;
    }
    const { status, best, radius } = this.#bodies.columns;
    // A much longer way round is no sign of a jam.
    if (next.value.length > best[search.id] + DETOUR * radius[search.id]) best[search.id] = 0;
    const before = status[search.id];
    this.#search = null;
    this.#restarts = 0;
    this.#routes.adopt(search.id, next.value);
    if (before !== BLOCKED && status[search.id] === BLOCKED) onBlocked(search.id);
    return LEG_WORK * (16 + next.value.points.length);
  }

  *#start(from: Point, goal: Point, options: { radius: number; within: number }): Work<Path> {
    const surface = this.#surface;
    if (surface.searchPath) return yield* surface.searchPath(from, goal, options);
    yield SEARCH_WORK;
    return surface.findPath(from, goal, options);
  }
}
