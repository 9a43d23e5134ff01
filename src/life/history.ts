import type { Rule } from './rule.js';
import type { Tree } from './tree/tree.js';

/** The cells at one generation, from which any later one up to the next edit can be worked out. */
export interface Checkpoint {
  readonly generation: bigint;
  readonly rule: Rule;
  readonly tree: Tree;
  /** False if it follows from the checkpoint before it, and so only saves time. */
  readonly edited: boolean;
}

const MAX_CHECKPOINTS = 64;
const MAX_BYTES = 32 << 20;

/** Checkpoints for stepping back, oldest first, in bounded memory. */
export class History {
  #checkpoints: Checkpoint[] = [];

  get oldest(): Checkpoint | undefined {
    return this.#checkpoints[0];
  }

  /** The latest checkpoint that is not after a generation. */
  before(generation: bigint): Checkpoint | undefined {
    return this.#checkpoints.findLast((checkpoint) => checkpoint.generation <= generation);
  }

  forgetAfter(generation: bigint): void {
    this.#checkpoints = this.#checkpoints.filter(
      (checkpoint) => checkpoint.generation <= generation,
    );
  }

  /** Takes the place of any checkpoint at the same generation. */
  add(checkpoint: Checkpoint): void {
    const replaced = this.before(checkpoint.generation);
    if (replaced?.generation === checkpoint.generation && !checkpoint.edited) return;
    this.forgetAfter(checkpoint.generation - 1n);
    const all = this.#checkpoints;
    all.push(checkpoint);
    const bytes = (): number => all.reduce((sum, { tree }) => sum + tree.store.bytes, 0);
    while (all.length > MAX_CHECKPOINTS || (all.length > 2 && bytes() > MAX_BYTES)) {
      all.splice(this.#leastUseful(), 1);
    }
  }

  /** The one whose loss leaves the smallest gap for its age; failing that, the oldest. */
  #leastUseful(): number {
    const all = this.#checkpoints;
    const now = all[all.length - 1].generation;
    let [choice, least] = [0, Infinity];
    for (let index = 1; index < all.length - 1; index++) {
      const gap = Number(all[index + 1].generation - all[index - 1].generation);
      const worth = gap / Number(now - all[index].generation);
      if (!all[index].edited && worth < least) [choice, least] = [index, worth];
    }
    return choice;
  }
}
