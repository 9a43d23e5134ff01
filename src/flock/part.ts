import type { Arena } from './arena.js';

/** The step at hand. Times travel in this, since a fraction passed to a function is boxed. */
export interface Tick {
  /** The flock's own time at the end of the step, in seconds. */
  age: number;
  /** The step's length. */
  seconds: number;
}

/** A goal or an obstacle, which keeps one record in the kernel's memory up to date. */
export interface Part {
  /** True when its target has outgrown the space that it took. */
  readonly cramped?: boolean;
  /** Takes the words that it needs besides its record. */
  claim?(space: Arena): void;
  /** Writes what never changes, into a record of zeros. */
  write(record: number): void;
  /** Writes what changes from step to step. */
  refresh?(record: number, tick: Tick): void;
}
