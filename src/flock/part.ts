import type { Space } from './plan.js';
import type { Tracker } from './tracker.js';

/** A goal or an obstacle, which keeps one record in the kernel's memory up to date. */
export interface Part {
  readonly tracker?: Tracker | undefined;
  /** True when its target has outgrown the space that it took. */
  readonly cramped?: boolean;
  /** Takes the words that it needs besides its record. */
  claim?(space: Space): void;
  /** Writes what never changes, into a record of zeros. */
  write(record: number): void;
  /** Writes what changes from step to step. `age` is the flock's own time, in seconds. */
  refresh?(record: number, age: number): void;
}
