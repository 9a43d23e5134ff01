import type { Point } from '../../core/options/schema.js';
import { rescale, UNSCALED, type Rescaling } from '../grid/saved-grid.js';
import { onGround, type Point2 } from '../navigator.js';

/** What is in a slot. The order is that of `STATUS_NAMES`. */
export const FREE = 0;
export const IDLE = 1;
export const MOVING = 2;
export const ARRIVED = 3;
export const BLOCKED = 4;

export const FIXED = 1;
export const GHOST = 2;
/** The agent states its own, and does not follow the crowd's. */
export const OWN_RADIUS = 4;
export const OWN_SPEED = 8;
/** A manoeuvre says where it goes, for now. */
export const LED = 16;

/** The numbers that each agent has in each column. */
const WIDTHS = {
  status: 1,
  /** `FIXED`, `GHOST`, `OWN_RADIUS`, `OWN_SPEED` and `LED`. */
  traits: 1,
  radius: 1,
  speed: 1,
  position: 2,
  /** The position before the last step. */
  previous: 2,
  velocity: 2,
  /** Of `position`, `previous`, `goal` and `target`, which are in plan. 0 on flat ground. */
  height: 1,
  previousHeight: 1,
  goalHeight: 1,
  targetHeight: 1,
  /** Which part of the surface it stands on. */
  patch: 1,
  /** Where it was sent, or stopped. */
  goal: 2,
  /** How near to the goal is near enough. */
  within: 1,
  /** The point that it walks straight toward: the next turn, or its place of rest. */
  target: 2,
  /** The length of its route after the target. */
  beyond: 1,
  /** How far it looks for neighbours. */
  range: 1,
  /** From 0 to 1: how much of the speed that it wants it has lately been denied. */
  frustration: 1,
  /** Seconds for which it has been held up; at rest, for which it has been off its place. */
  stalled: 1,
  /** Its right of way, or one passed on to it. The lowest wins; Infinity is none. */
  claim: 1,
  /** Whose claim that is. */
  claimant: 1,
  /** How many agents passed that claim on. */
  hops: 1,
  /** The direction in which the claim wants room. */
  push: 2,
  /** The least that it has had left to walk, or 0 if that is not yet known. */
  best: 1,
  /** Seconds since then, and the plans that it has tried. */
  stagnant: 1,
  attempts: 1,
  /** Where a manoeuvre wants it. */
  spot: 2,
} as const;

export type Columns = Record<keyof typeof WIDTHS, Float64Array>;

export function mapColumns(make: (name: keyof Columns, width: number) => Float64Array): Columns {
  const entries = Object.entries(WIDTHS).map(([name, width]) => [
    name,
    make(name as keyof Columns, width),
  ]);
  return Object.fromEntries(entries) as Columns;
}

export interface SavedBodies {
  readonly columns: Columns;
  readonly turns: Point[][];
}

/** Moves and sizes saved bodies, in place, to suit cells of another size. */
export function rescaleBodies({ columns, turns }: SavedBodies, rescaling: Rescaling): void {
  if (rescaling === UNSCALED) return;
  const { radius, speed, velocity, within, beyond, range, status } = columns;
  for (const lengths of [radius, speed, velocity, within, beyond, range, columns.best])
    lengths.forEach((length, at) => (lengths[at] = length * rescaling.scale));
  turns.forEach((points, id) => {
    if (status[id] === FREE) return;
    turns[id] = points.map((point) => rescale(rescaling, ...onGround(point)));
    for (const places of [columns.position, columns.previous, columns.goal, columns.target])
      setPoint(places, id, rescale(rescaling, ...pointOf(places, id)));
  });
}

/** The agents of a crowd, as a column for each property. An agent's id is its slot. */
export class Bodies {
  columns: Columns = mapColumns(() => new Float64Array(0));
  /** For each agent, the points of its route after the target, last first. */
  turns: Point[][] = [];
  /** How many slots are in use. */
  count = 0;
  /** No slot below this is free. */
  #firstFree = 0;

  /** One more than the highest id so far. */
  get slots(): number {
    return this.turns.length;
  }

  has(id: number): boolean {
    return Number.isInteger(id) && this.columns.status[id] > FREE;
  }

  /** Takes the lowest free slot. */
  add(): number {
    const { columns } = this;
    let id = this.#firstFree;
    while (id < this.slots && columns.status[id] !== FREE) id++;
    if (id === columns.status.length) {
      this.columns = mapColumns((name, width) => {
        const larger = new Float64Array(Math.max(16, 2 * id) * width);
        larger.set(columns[name]);
        return larger;
      });
    }
    this.turns[id] = [];
    this.columns.status[id] = IDLE;
    this.columns.claim[id] = Infinity;
    this.#firstFree = id + 1;
    this.count++;
    return id;
  }

  remove(id: number): void {
    for (const [name, width] of Object.entries(WIDTHS)) {
      this.columns[name as keyof Columns].fill(0, id * width, (id + 1) * width);
    }
    this.turns[id] = [];
    this.#firstFree = Math.min(this.#firstFree, id);
    this.count--;
  }

  capture(): SavedBodies {
    const columns = mapColumns((name, width) => this.columns[name].subarray(0, this.slots * width));
    return { columns, turns: this.turns };
  }

  apply({ columns, turns }: SavedBodies): void {
    this.columns = columns;
    this.turns = turns;
    this.count = columns.status.reduce((sum, status) => sum + (status === FREE ? 0 : 1), 0);
    this.#firstFree = 0;
  }
}

/** Each column of places in plan, with the column of their heights. */
export const HEIGHTS = {
  position: 'height',
  previous: 'previousHeight',
  goal: 'goalHeight',
  target: 'targetHeight',
} as const;
export type PlaceName = keyof typeof HEIGHTS;

export function setPlace(columns: Columns, name: PlaceName, id: number, point: Point): void {
  setPoint(columns[name], id, onGround(point));
  columns[HEIGHTS[name]][id] = point.length === 3 ? point[1] : 0;
}

export function pointOf(column: Float64Array, id: number): Point2 {
  return [column[2 * id], column[2 * id + 1]];
}

export function setPoint(column: Float64Array, id: number, point: ArrayLike<number>): void {
  column[2 * id] = point[0];
  column[2 * id + 1] = point[1];
}
