import { hypot } from '../core/math/scalar.js';
import type { Point } from '../core/options/schema.js';
import type { Heap } from './kernel/heap.js';
import { Boid, Edge, Plan, Solid } from './kernel/layout.js';
import { hasEdge } from './kernel/shared/space.js';
import type { Part, Tick } from './part.js';
import type { Arena } from './arena.js';
import type { ClusterIndex } from './cluster.js';
import type { Entry } from './obstacle-list.js';
import { FAR, writeShape, type ObstacleShape } from './obstacle-shape.js';
import type { Tracker } from './tracker.js';

export interface SolidMotion {
  readonly velocity?: Point | undefined;
  /** The flock's age when the obstacle was set. */
  readonly since: number;
  readonly tracker?: Tracker | undefined;
}

/** One obstacle, a cluster of them, the bounds or the ground. */
export class ObstaclePart implements Part {
  readonly form: ObstacleShape;
  readonly cluster: ClusterIndex | undefined;
  readonly tracker: Tracker | undefined;
  readonly #heap: Heap;
  readonly #motion: SolidMotion;
  readonly #velocity = new Float64Array(3);
  readonly #leader = new Float32Array(Boid.Words);
  #data = 0;

  constructor(heap: Heap, { form, cluster }: Entry, motion: SolidMotion) {
    this.#heap = heap;
    this.form = form;
    this.cluster = cluster;
    this.#motion = motion;
    this.tracker = motion.tracker;
    this.#velocity.set(motion.velocity ?? []);
  }

  /** False while the target that it follows is absent. */
  get present(): boolean {
    return this.tracker?.count !== 0;
  }

  get moves(): boolean {
    return !!this.tracker || this.#velocity.some(Boolean);
  }

  /** How far it has moved along an axis at an age. */
  shift(axis: number, age: number): number {
    return this.#velocity[axis] * (age - this.#motion.since) + this.#readLeader()[axis];
  }

  claim(space: Arena): void {
    this.#data = space.take(this.cluster?.words ?? this.form.data?.values.length ?? 0);
  }

  write(record: number): void {
    writeShape(this.#heap, record, this.form, this.#data);
    this.#heap.ints[record + Solid.Moves] = Number(this.moves);
    this.cluster?.write(this.#heap, record);
  }

  refresh(record: number, tick: Tick): void {
    const { age } = tick;
    const { floats } = this.#heap;
    const { at, low, high } = this.form;
    const { since } = this.#motion;
    const rate = record + Solid.Velocity;
    const leader = this.#readLeader();
    for (let axis = 0; axis < 3; axis++) {
      floats[rate + axis] = this.#velocity[axis] + leader[Boid.Velocity + axis];
    }
    this.#writeDrift(record, tick);
    const closing = floats[Plan.MaxSpeed] + hypot(floats[rate], floats[rate + 1], floats[rate + 2]);
    const seconds = floats[Plan.AvoidSeconds] + floats[Plan.Seconds];
    const reach = closing * seconds + 2 * floats[Plan.Clearance];
    for (let axis = 0; axis < 3; axis++) {
      const centre = at[axis] + (this.#velocity[axis] * (age - since) + leader[axis]);
      const pad = reach + Math.abs(floats[record + Solid.Drift + axis]) + Math.abs(centre) * 1e-5;
      floats[record + Solid.At + axis] = centre;
      floats[record + Solid.Low + axis] = centre + low[axis] - pad;
      floats[record + Solid.High + axis] = centre + high[axis] + pad;
    }
    // Written apart, since choosing between a sum and a constant boxes the sum.
    if (!floats[Plan.SolidDepth]) {
      floats[record + Solid.Low + 2] = -FAR;
      floats[record + Solid.High + 2] = FAR;
    }
    if (!this.present) floats.fill(Infinity, record + Solid.Low, record + Solid.Low + 3);
  }

  finishStep(): void {
    const { tracker } = this;
    if (!tracker) return;
    const leader = this.#readLeader();
    for (let axis = 0; axis < 3; axis++) tracker.led[axis] = leader[axis];
    if (!this.present) tracker.led.fill(NaN);
  }

  /** A target's velocity is smoothed, so its true move is measured. Appearing or wrapping is none. */
  #writeDrift(record: number, { seconds }: Tick): void {
    const { tracker } = this;
    const space = tracker?.flock?.heap;
    const wraps = space !== undefined && hasEdge(space, Edge.Wrap);
    for (let axis = 0; axis < 3; axis++) {
      const drift = record + Solid.Drift + axis;
      this.#heap.floats[drift] = this.#velocity[axis] * seconds;
      if (!tracker || Number.isNaN(tracker.led[axis])) continue;
      const moved = this.#leader[axis] - tracker.led[axis];
      if (wraps && Math.abs(moved) * 2 > space.floats[Plan.Period + axis]) continue;
      this.#heap.floats[drift] += moved;
    }
  }

  /** The record of the target's first member, or zeros. */
  #readLeader(): Float32Array {
    const { tracker } = this;
    if (!tracker?.count) return this.#leader.fill(0);
    const { flock, floats } = tracker;
    const record = flock ? flock.recordOf(flock.idAt(0)) : 0;
    for (let word = 0; word < this.#leader.length; word++)
      this.#leader[word] = floats[record + word];
    return this.#leader;
  }
}
