/** The plain TypeScript kernel. It gives the same bits as `simd/`, which it mirrors. */
import type { Heap } from '../heap.js';
import { Boid, Grid, Plan } from '../layout.js';
import { avoid } from './avoidance.js';
import { Body } from './body.js';
import { Settler } from './contact.js';
import { pursueGoals } from './goals.js';
import { sort } from './grid.js';
import { cruise, move } from './motion.js';
import { Neighbours } from './neighbours.js';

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

  /** Moves a boid that was put somewhere to the nearest place where it may be. */
  place(record: number): void {
    this.body.load(record);
    this.#settler.place();
    this.body.store(record);
  }
}
