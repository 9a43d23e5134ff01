import type { SystemEvent } from '../core/sim/system.js';
import type { Engine } from './kernel/engine.js';
import { Boid } from './kernel/layout.js';
import { findNearest } from './kernel/scalar/targets.js';
import type { Tick } from './part.js';
import type { Population } from './population.js';
import type { TargetGoal } from './target-goal.js';

/** A pursuer came within `catch` of its target. `name` is the target's, if it has one. */
export interface CatchEvent extends SystemEvent {
  readonly type: 'catch';
  /** The hunter's id. */
  readonly index: number;
  /** The id of the boid that was caught, or the number of the target's copy. */
  readonly prey: number;
}

export type CatchReport = (name: string, hunter: number, prey: number) => void;

/** Finds catches, and keeps hunters resting after them. */
export class Hunt {
  /** For each hunter at rest, the age at which it can catch again. */
  resting: Map<number, number> = new Map();

  /** Call while the grids are fresh. No prey is caught twice in a step. */
  findCatches(
    goal: TargetGoal,
    engine: Engine,
    hunters: Population,
    { age }: Tick,
    report: CatchReport,
  ): void {
    const { catch: reach } = goal.reaction;
    if (!reach || !goal.tracker.count) return;
    const { body } = engine.twin;
    let caught: Set<number> | undefined;
    if (this.resting.size) {
      for (const [id, until] of this.resting) if (until <= age) this.resting.delete(id);
    }
    for (let slot = 0; slot < hunters.count; slot++) {
      body.load(hunters.records + slot * Boid.Words);
      const record = this.resting.has(body.id) ? 0 : findNearest(body, goal.grid, goal.catching);
      if (!record || caught?.has(record)) continue;
      (caught ??= new Set()).add(record);
      this.resting.set(body.id, age + reach.rest);
      const { target } = goal.tracker;
      const prey = goal.tracker.idAt(engine.heap.ints[record + Boid.Index]);
      report(typeof target === 'string' ? target : 'target', body.id, prey);
    }
  }
}
