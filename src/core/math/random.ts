import { hashText } from './hash.js';
import { cos, log, TAU } from './scalar.js';

/** The same seed gives the same life. `7` and `'7'` are one seed. */
export type Seed = number | string;

/** The seed of a named part. Parts with different names draw independently. */
export function deriveSeed(seed: Seed, ...names: readonly (string | number)[]): string {
  // Lengths keep ('ab', 'c') apart from ('a', 'bc').
  return seed + names.map((name) => `/${String(name).length}:${name}`).join('');
}

/** A stream of random numbers (the sfc32 generator). Give each purpose its own. */
export class Random {
  /** The whole state: save it with the rest, and `set` it to restore. */
  readonly state: Uint32Array;

  constructor(seed: Seed, ...names: readonly (string | number)[]) {
    const name = deriveSeed(seed, ...names);
    this.state = Uint32Array.from([0, 1, 2, 3], (salt) => hashText(name, salt));
  }

  /** 32 random bits. */
  bits(): number {
    const { state } = this;
    const result = (state[0] + state[1] + state[3]++) >>> 0;
    state[0] = state[1] ^ (state[1] >>> 9);
    state[1] = state[2] + (state[2] << 3);
    state[2] = ((state[2] << 21) | (state[2] >>> 11)) + result;
    return result;
  }

  /** From 0 up to, but not including, 1. */
  next(): number {
    return this.bits() / 0x100000000;
  }

  between(min: number, max: number): number {
    return min + (max - min) * this.next();
  }

  /** A whole number from `min` to `max`, both included. */
  whole(min: number, max: number): number {
    return min + Math.floor((max - min + 1) * this.next());
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  /** Normally distributed, with mean 0 and standard deviation 1. */
  normal(): number {
    return Math.sqrt(-2 * log(1 - this.next())) * cos(TAU * this.next());
  }
}
