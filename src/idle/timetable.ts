import { draw, drawWhole, type Dice } from './draw.js';
import type { IdleTiming } from './types.js';

/** What one break asks for, in turns or in seconds. */
export interface Slot {
  /** From one start to the next. */
  readonly min: number;
  readonly max: number;
  /** The longest that it keeps the layer busy. */
  readonly length: number;
  readonly timing?: IdleTiming | undefined;
}

/** How far off each break's next start is. `NaN` and `Infinity` both mean that it has none. */
type Waits = readonly number[];

/** Seconds. Sums of times differ by rounding. */
export const SLACK = 1e-7;
const GRID = 16;
/** Bookings that a search may try, in seconds and in turns. Fewer with over four breaks. */
const EFFORT = [300, 20_000];

function keyOf(waits: Waits): string {
  return waits.map((wait) => Math.round(wait / SLACK)).join();
}

function replace(waits: Waits, index: number, wait: number): Waits {
  return waits.map((other, place) => (place === index ? wait : other));
}

/**
 * Books the breaks of one layer so that none overlap, now or ever. Each books its next start as it
 * plays. A break with a wide range always finds room. For the others, the tight ones, a booking is
 * accepted only once a search has found a way to go on from it for good.
 */
export class Timetable {
  readonly slots: readonly Slot[];
  /** 1 where time comes in whole turns, 0 where it is seconds. */
  readonly #grain: number;
  readonly #tight: boolean[];

  constructor(slots: readonly Slot[], grain: number) {
    this.slots = slots;
    this.#grain = grain;
    const tight = (this.#tight = slots.map(() => false));
    // Each break found to be tight takes more room from the others.
    for (let found = -1; found < (found = tight.filter(Boolean).length);) {
      slots.forEach(({ min, max, length }, index) => {
        const taken = slots.reduce((sum, other, place) => {
          const each = length + other.length - grain;
          const times = tight[place] ? Math.ceil((max - min + each) / other.min) : 1;
          return place === index ? sum : sum + each * times;
        }, 0);
        tight[index] ||= taken > 0 && taken >= max - min + grain;
      });
    }
  }

  /** Whether every range can be kept for good. */
  get possible(): boolean {
    return this.#lasts(this.#unbooked());
  }

  /** The first wait of each break. Waits in seconds spread out, so that copies are out of step. */
  open(dice: Dice): number[] {
    let waits = this.#unbooked();
    for (const tight of [true, false]) {
      this.slots.forEach((_, index) => {
        if (this.#tight[index] !== tight) return;
        waits = replace(waits, index, this.book(waits, index, dice, true));
      });
    }
    // Tight breaks may have few ways to stand, but in seconds they can all move up together.
    const early = this.#grain || !this.#tight.includes(true) ? 0 : dice() * Math.min(...waits);
    return waits.map((wait) => wait - early);
  }

  /** Draws the next wait of a break that starts now. */
  book(waits: Waits, index: number, dice: Dice, first?: boolean): number {
    const { min, max, timing } = this.slots[index];
    if (min === max && !first) return max;
    const tight = this.#tight[index];
    for (let draws = tight ? 4 : 24; draws > 0; draws--) {
      const wait = this.#grain
        ? drawWhole(dice, [min, max], timing)
        : draw(dice, [first ? Math.min(min, max - min) : min, max], timing);
      if (this.allows(waits, index, wait)) return wait;
    }
    // A tight break falls back on the waits that the search tries, one of which it has proved.
    const candidates = this.#candidates(waits, index, first, tight ? GRID : GRID * GRID);
    for (let patience = 1; patience < 1000; patience *= 8) {
      const found = candidates.find((wait) => this.allows(waits, index, wait, patience));
      if (found !== undefined) return found;
    }
    return max;
  }

  /** Whether one break can have this wait, with the others as they are. */
  allows(waits: Waits, index: number, wait: number, patience = 1): boolean {
    return this.#free(waits, index, wait) && this.#lasts(replace(waits, index, wait), patience);
  }

  #unbooked(): Waits {
    return this.#tight.map((tight) => (tight ? NaN : Infinity));
  }

  #free(waits: Waits, index: number, wait: number): boolean {
    const end = wait + this.slots[index].length;
    return !waits.some(
      (other, place) =>
        place !== index && other + SLACK < end && wait + SLACK < other + this.slots[place].length,
    );
  }

  /** Waits worth trying: a grid over the range, and those that touch another booking. */
  #candidates(waits: Waits, index: number, first?: boolean, grid = GRID): number[] {
    const { min, max, length } = this.slots[index];
    const low = first ? this.#grain : min;
    const even = Array.from({ length: grid + 1 }, (_, mark) => ((max - low) * mark) / grid);
    const touching = waits.flatMap((other, at) => [other - length, other + this.slots[at].length]);
    const all = [...even.map((by) => max - (this.#grain ? Math.round(by) : by)), ...touching];
    return [...new Set(all)].filter(
      (wait) => wait >= low && wait <= max && this.#free(waits, index, wait),
    );
  }

  /** Where things can stand after the next booking. A loose break drops out once it has played. */
  #successors(waits: Waits): Waits[] {
    const unbooked = waits.findIndex(isNaN);
    const first = unbooked >= 0;
    const soonest = first ? 0 : Math.min(...waits);
    const index = first ? unbooked : waits.indexOf(soonest);
    const then = waits.map((wait) => wait - soonest);
    const choices = this.#tight[index] ? this.#candidates(then, index, first) : [Infinity];
    return choices.map((wait) => replace(then, index, wait)).reverse();
  }

  /**
   * If the tight breaks stand as they did earlier on the path, they can go round that way until
   * the next loose one is near. This skips there, and notes in `rounds` how far off it was.
   */
  #skipRounds(waits: Waits, rounds: Map<string, number>): [waits: Waits, round: string] {
    const tight = this.#tight;
    const round = keyOf(waits.map((wait, at) => (tight[at] || wait === Infinity ? wait : -1)));
    const loose = Math.min(...waits.filter((_, at) => !tight[at]));
    const near = 4 * Math.max(...this.slots.map(({ max }, at) => (tight[at] ? max : 0)));
    const period = (rounds.get(round) ?? loose) - loose;
    const skip = period > SLACK && loose > near ? period * Math.floor((loose - near) / period) : 0;
    rounds.set(round, loose - skip);
    return [waits.map((wait, at) => (tight[at] ? wait : wait - skip)), round];
  }

  /** A depth-first search for a cycle of bookings, which can then go round for ever. */
  #lasts(waits: Waits, patience = 1): boolean {
    if (!this.#tight.includes(true)) return true;
    let effort = Math.ceil((EFFORT[this.#grain] * patience * 4) / Math.max(4, waits.length));
    const onPath = new Map<string, boolean>();
    const rounds = new Map<string, number>();
    const path: [key: string, round: string, untried: Waits[]][] = [['', '', [waits]]];
    while (path.length && effort--) {
      const [key, round, untried] = path[path.length - 1];
      const next = untried.pop();
      if (next) {
        const nextKey = keyOf(next);
        if (onPath.get(nextKey)) return true;
        if (onPath.has(nextKey)) continue;
        onPath.set(nextKey, true);
        const [later, nextRound] = this.#skipRounds(next, rounds);
        path.push([nextKey, nextRound, this.#successors(later)]);
      } else {
        onPath.set(key, false);
        rounds.delete(round);
        path.pop();
      }
    }
    return false;
  }
}
