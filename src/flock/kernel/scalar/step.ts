/** The plain TypeScript kernel. It gives the same bits as `simd/`, which it mirrors. */
import type { Heap } from '../heap.js';
import { Boid, Goal, GoalKind, Grid, Plan, Request } from '../layout.js';
import { wrapped } from '../shared/space.js';
import { avoid } from './avoidance.js';
import { Body } from './body.js';
import { Settler } from './contact.js';
import { pursueGoals } from './goals.js';
import { sort } from './grid.js';
import { cruise, move } from './motion.js';
import { Neighbours } from './neighbours.js';
import { reactToTarget } from './targets.js';
import type { Vector } from './vector.js';

export class Twin {
  readonly body: Body;
  readonly neighbours: Neighbours;
  readonly #settler: Settler;

  constructor(heap: Heap) {
    this.body = new Body(heap);
    this.neighbours = new Neighbours(this.body);
    this.#settler = new Settler(this.body);
  }

  sort(grid: number): void {
    sort(this.body.heap, grid);
  }

  step(): void {
    const { ints } = this.body.heap;
    const sorted = ints[Plan.Grid + Grid.Sorted];
    const source = ints[Plan.Grid + Grid.Source];
    for (let slot = 0; slot < ints[Plan.Grid + Grid.Count]; slot++) {
      this.consider(sorted + slot * Boid.Words);
      move(this.body);
      this.#settler.settle(sorted + slot * Boid.Words);
      this.body.store(source + slot * Boid.Words);
    }
  }

  /** Fills the body's requests for the boid of a record, and changes no state. */
  consider(record: number): void {
    this.body.load(record);
    this.neighbours.flockTogether();
    avoid(this.body);
    pursueGoals(this.body);
    cruise(this.body);
  }

  /** What the boid of a record is asked to do to escape, if any threat is in its range. */
  threatTo(record: number): Vector | undefined {
    const { body } = this;
    const { ints } = body.heap;
    const escape = body.requests[Request.Escape].clear();
    for (let number = 0; number < ints[Plan.GoalCount]; number++) {
      const goal = ints[Plan.Goals] + number * Goal.Words;
      if (ints[goal + Goal.Kind] !== (GoalKind.Escape as number)) continue;
      if (!ints[goal + Goal.Targets] && !ints[goal + Goal.HasPoint]) continue;
      body.load(record);
      reactToTarget(body, goal);
    }
    return escape.dot(escape) > 0 ? escape : undefined;
  }

  /** Steps a boid from one record into another by a move chosen for it, and scales its bank. */
  carry(
    from: number,
    to: number,
    end: readonly number[],
    velocity: readonly number[],
    levelling: number,
  ): void {
    const { body } = this;
    body.load(from);
    body.position.set(end[0], end[1], end[2]);
    body.velocity.set(velocity[0], velocity[1], velocity[2]);
    body.bank *= levelling;
    this.#settler.settle(from);
    const { x, y, z } = body.position;
    body.position.set(wrapped(body.heap, x, 0), wrapped(body.heap, y, 1), wrapped(body.heap, z, 2));
    body.store(to);
  }

  /** Moves a boid that was put somewhere to the nearest place where it may be. */
  place(record: number): void {
    this.body.load(record);
    this.#settler.place();
    this.body.store(record);
  }
}
