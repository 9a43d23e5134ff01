import {
  EFFORT_IN_SECONDS,
  EFFORT_IN_TURNS,
  GRID,
  LOOSE_DRAWS,
  SLACK,
  TIGHT_DRAWS_IN_SECONDS,
  TIGHT_DRAWS_IN_TURNS,
} from './constants.js';
import { draw, drawWhole, type Rng } from './sample.js';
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

/** When each break next starts. `NaN` is yet to be booked, and `Infinity` needs no booking. */
export type Starts = readonly number[];

export interface Timetable<S extends Slot> {
  readonly slots: readonly S[];
  /** Whether its bookings are known never to overlap. */
  readonly isLasting: boolean;
  /** The first start of each break. Starts in seconds spread out, so that copies are out of step. */
  open(dice: Rng): number[];
  /** Draws the next start of a break that starts now. */
  book(starts: Starts, index: number, dice: Rng): number;
  /** Whether one break can start then, with the others as they are. */
  allows(starts: Starts, index: number, start: number): boolean;
}

function keyOf(starts: Starts): string {
  return starts.map((start) => Math.round(start / SLACK)).join();
}

function replace(starts: Starts, index: number, start: number): Starts {
  return starts.map((other, place) => (place === index ? start : other));
}

/** Whether a start overlaps no other booking. */
export function isFree(
  slots: readonly Slot[],
  starts: Starts,
  index: number,
  start: number,
): boolean {
  return !starts.some(
    (other, place) =>
      place !== index &&
      other + SLACK < start + slots[index].length &&
      start + SLACK < other + slots[place].length,
  );
}

/**
 * Books the breaks of one layer so that none overlap, now or ever; or gives nothing if they cannot.
 * Each books its next start as it plays. A break with a wide range always finds room. For the others,
 * the tight ones, a booking is accepted only once a search has found a way to go on from it for good.
 * `grain` is 1 where time comes in whole turns, and 0 where it is seconds.
 */
export function createTimetable<S extends Slot>(
  slots: readonly S[],
  grain: number,
): Timetable<S> | false {
  /** The longest wait of each tight break, and 0 for a loose one. */
  const tight = slots.map(() => 0);
  // Each break found to be tight takes more room from the others, so there is a pass for each.
  slots.forEach(() =>
    slots.forEach(({ min, max, length }, index) => {
      const taken = slots.reduce((sum, other, place) => {
        const each = length + other.length - grain;
        const times = tight[place] ? Math.ceil((max - min + each) / other.min) : 1;
        return place === index ? sum : sum + each * times;
      }, 0);
      if (taken && taken >= max - min + grain) tight[index] = max;
    }),
  );
  /** A loose break any further off cannot be in the way. With no tight ones, 0. */
  const near = 4 * Math.max(0, ...tight);

  /** Starts worth trying: a grid over the range, and those that touch another booking. */
  const candidates = (starts: Starts, index: number, grid = GRID): number[] => {
    const { min, max, length } = slots[index];
    const low = starts[index] + min || grain;
    const high = starts[index] + max || max;
    const even = Array.from({ length: grid + 1 }, (_, mark) => ((high - low) * mark) / grid);
    const touching = starts.flatMap((other, place) => [
      other - length,
      other + slots[place].length,
    ]);
    return [
      ...new Set([...even.map((by) => high - (grain ? Math.round(by) : by)), ...touching]),
    ].filter((start) => start >= low && start <= high && isFree(slots, starts, index, start));
  };

  /** A depth-first search for a cycle of bookings, which can then go round for ever. */
  const lasts = (from: Starts, patience = 1): boolean => {
    let effort =
      ((grain ? EFFORT_IN_TURNS : EFFORT_IN_SECONDS) * patience * 4) / Math.max(4, slots.length);
    const onPath: Record<string, number> = {};
    /** For each way that the tight breaks have stood on the path, how far off the next loose one was. */
    const rounds: Record<string, number> = {};
    /** Standings to try, each above a way to back out of the one that led to it. */
    const agenda: (Starts | (() => void))[] = [from];
    for (let starts; near && (starts = agenda.pop());) {
      if (typeof starts === 'function') {
        starts();
        continue;
      }
      const soonest = Math.min(...starts);
      const index = starts.findIndex((start) => Object.is(start, soonest));
      let waits = starts.map((start) => start - (soonest || 0));
      const key = keyOf(waits);
      if (onPath[key]) return true;
      if (key in onPath || effort-- < 0) continue;
      onPath[key] = 1;
      // If the tight breaks stood so before, they can go round that way until a loose one is near.
      const round = keyOf(
        waits.map((wait, place) => (tight[place] || wait === Infinity ? wait : -1)),
      );
      const loose = Math.min(...waits.filter((_, place) => !tight[place]));
      const period = rounds[round] - loose;
      const skip =
        period > SLACK && loose > near ? period * Math.floor((loose - near) / period) : 0;
      rounds[round] = loose - skip;
      waits = waits.map((wait, place) => (tight[place] ? wait : wait - skip));
      // A loose break drops out once it has played.
      const choices = tight[index] ? candidates(waits, index) : [Infinity];
      agenda.push(
        () => {
          onPath[key] = rounds[round] = 0;
        },
        ...choices.map((start) => replace(waits, index, start)).reverse(),
      );
    }
    return !near;
  };

  const allows = (starts: Starts, index: number, start: number, patience?: number): boolean =>
    isFree(slots, starts, index, start) && lasts(replace(starts, index, start), patience);

  const book = (starts: Starts, index: number, dice: Rng): number => {
    const { min, max, timing } = slots[index];
    const last = starts[index] || 0;
    const first = isNaN(starts[index]);
    if (min === max && !first) return last + max;
    const tightDraws = grain ? TIGHT_DRAWS_IN_TURNS : TIGHT_DRAWS_IN_SECONDS;
    for (let draws = tight[index] ? tightDraws : LOOSE_DRAWS; draws--;) {
      const wait = grain
        ? drawWhole(dice, [min, max], timing)
        : draw(dice, [first ? Math.min(min, max - min) : min, max], timing);
      if (allows(starts, index, last + wait)) return last + wait;
    }
    // A tight break falls back on the starts that the search tries, one of which it has proved.
    for (let patience = 1; patience < 1000; patience *= 8) {
      for (const start of candidates(starts, index, tight[index] ? GRID : GRID * GRID)) {
        if (allows(starts, index, start, patience)) return start;
      }
    }
    return last + max;
  };

  const open = (dice: Rng): number[] => {
    const starts = slots.map(() => NaN);
    for (const loose of [false, true]) {
      tight.forEach((max, index) => {
        if (!max === loose) starts[index] = book(starts, index, dice);
      });
    }
    // Tight breaks may have few ways to stand, but in seconds they can all move up together.
    const early = near && !grain ? dice() * Math.min(...starts) : 0;
    return starts.map((start) => start - early);
  };

  return lasts(slots.map(() => NaN)) && { slots, isLasting: true, open, book, allows };
}
