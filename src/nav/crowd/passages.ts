/**
 * Walkers who are opening a door or crossing a link. To the rest of the crowd each stands firm:
 * before the door, or on the link's far end, which keeps that clear for it.
 */
import { clamp, lerp } from '../../core/math/scalar.js';
import { distance, type Vec3 } from '../../core/math/vec3.js';
import type { Point } from '../../core/options/schema.js';
import type { Passage, Passageways, Surface } from '../surface.js';
import { FIXED, MOVING, setPlace, setPoint, type Bodies, type Columns } from './bodies.js';

export interface Crossing extends Passage {
  readonly from: Vec3;
  readonly to: Vec3;
  /** From 0 to 1. */
  progress: number;
  /** Seconds since it began. */
  elapsed: number;
}

/** The share of the way in plan that is covered while climbing: a ladder leans. */
const LEAN = 0.25;

function placeOf({ position, height }: Columns, id: number): Vec3 {
  return [position[2 * id], height[id], position[2 * id + 1]];
}

/** A jump is a parabola. A rise is climbed at its low end, and the rest is walked at the top. */
function pointAlong({ from, to, arc, progress }: Crossing): Vec3 {
  const rise = Math.abs(to[1] - from[1]);
  const climbing = rise / (rise + distance(from, [to[0], from[1], to[2]]) || 1);
  let [across, up] = [progress, progress];
  if (arc === undefined && climbing > 0.5) {
    const fromFoot = to[1] > from[1] ? progress : 1 - progress;
    const climbed = Math.min(1, fromFoot / climbing);
    const walked = clamp((fromFoot - climbing) / (1 - climbing || 1), 0, 1);
    [across, up] = [LEAN * climbed + (1 - LEAN) * walked, climbed];
    if (to[1] < from[1]) [across, up] = [1 - across, 1 - up];
  }
  const lift = 4 * (arc ?? 0) * progress * (1 - progress);
  return [
    lerp(from[0], to[0], across),
    lerp(from[1], to[1], up) + lift,
    lerp(from[2], to[2], across),
  ];
}

export class Passages {
  /** By agent. */
  crossings: Map<number, Crossing> = new Map();
  readonly #bodies: Bodies;
  readonly #surface: Surface;
  readonly #ways: Passageways;
  readonly #onBegin: (id: number, passage: Passage) => void;

  constructor(
    bodies: Bodies,
    surface: Surface,
    ways: Passageways,
    onBegin: (id: number, passage: Passage) => void,
  ) {
    this.#bodies = bodies;
    this.#surface = surface;
    this.#ways = ways;
    this.#onBegin = onBegin;
  }

  /**
   * If a link leads from a turn to the next, whether the agent has set out on it: it waits while
   * another is on it.
   */
  tryLink(id: number, turn: Point, next: Point): boolean | undefined {
    const link = this.#ways.linkBetween(turn, next);
    if (!link) return undefined;
    for (const { type, name } of this.crossings.values())
      if (type === 'link' && name === link.name) return false;
    this.#begin(id, link, next as Vec3);
    return true;
  }

  /** Lets `steer` move everyone else, and then moves these. */
  step(seconds: number, steer: () => void): void {
    const { columns } = this.#bodies;
    const { speed, traits, velocity } = columns;
    if (this.#ways.hasShutDoor) this.#knock();
    const held = [...this.crossings].map(([id, crossing]) => {
      const own = { id, crossing, last: placeOf(columns, id), pace: speed[id], trait: traits[id] };
      setPlace(columns, 'position', id, crossing.to);
      this.#surface.settle(columns, id);
      setPoint(velocity, id, [0, 0]);
      speed[id] = 0;
      traits[id] |= FIXED;
      return own;
    });
    steer();
    for (const { id, crossing, last, pace, trait } of held) {
      speed[id] = pace;
      traits[id] = trait;
      this.#advance(id, crossing, seconds);
      const now = placeOf(columns, id);
      setPlace(columns, 'previous', id, last);
      setPoint(velocity, id, [(now[0] - last[0]) / seconds, (now[2] - last[2]) / seconds]);
    }
    this.#ways.swingDoors(columns, seconds);
  }

  #advance(id: number, crossing: Crossing, seconds: number): void {
    const { columns } = this.#bodies;
    const total = crossing.seconds ?? distance(crossing.from, crossing.to) / columns.speed[id];
    crossing.elapsed += seconds;
    crossing.progress = Math.min(1, crossing.progress + seconds / (total || 0));
    if (crossing.progress < 1) return setPlace(columns, 'position', id, pointAlong(crossing));
    this.crossings.delete(id);
    if (crossing.type === 'door') this.#ways.openDoor(crossing.name);
  }

  /** Has whoever has come up to a shut door open it. */
  #knock(): void {
    const { columns, slots } = this.#bodies;
    const { status, position, target, radius } = columns;
    for (let id = 0; id < slots; id++) {
      if (status[id] !== MOVING || this.crossings.has(id)) continue;
      const dx = target[2 * id] - position[2 * id];
      const dy = target[2 * id + 1] - position[2 * id + 1];
      const share = Math.min(1, radius[id] / 2 / Math.sqrt(dx * dx + dy * dy));
      const door = this.#ways.doorAhead(columns, id, dx * share, dy * share);
      if (door) this.#begin(id, door, placeOf(columns, id));
    }
  }

  #begin(id: number, passage: Passage, to: Vec3): void {
    this.crossings.set(id, {
      ...passage,
      from: placeOf(this.#bodies.columns, id),
      to,
      progress: 0,
      elapsed: 0,
    });
    this.#onBegin(id, passage);
  }
}
