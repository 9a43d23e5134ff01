import {
  EFFORT_IN_SECONDS,
  EFFORT_IN_TURNS,
  GRID,
  LOOSE_DRAWS,
  SLACK,
  TIGHT_DRAWS,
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
  open(rng: Rng): number[];
  /** Draws the next start of a break that starts now. */
  book(starts: Starts, index: number, rng: Rng): number;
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

/** For each break, whether the others could take up the whole of its range. */
function findTight(slots: readonly Slot[], grain: number): boolean[] {
  const tight = slots.map(() => false);
  // Each break found to be tight takes more room from the others, so there is a pass for each.
  for (let pass = 0; pass < slots.length; pass++) {
    slots.forEach(({ min, max, length }, index) => {
      const taken = slots.reduce((sum, other, place) => {
        const each = length + other.length - grain;
        const times = tight[place] ? Math.ceil((max - min + each) / other.min) : 1;
        return place === index ? sum : sum + each * times;
      }, 0);
      if (taken > 0 && taken >= max - min + grain) tight[index] = true;
    });
  }
  return tight;
}

/** A step of the search: bookings to go on from, or the way back out of some that led nowhere. */
type SearchStep =
  { readonly starts: Starts } | { readonly deadKey: string; readonly round: string };

/**
 * Books the breaks of one layer so that none overlap, now or ever; or gives nothing if they cannot.
 * Each books its next start as it plays. A break with a wide range always finds room. For the others,
 * the tight ones, a booking is accepted only once a search has found a way to go on from it for good.
 * `grain` is 1 where time comes in whole turns, and 0 where it is seconds.
 */
export function createTimetable<S extends Slot>(
  slots: readonly S[],
  grain: number,
): Timetable<S> | undefined {
  const tight = findTight(slots, grain);
  const hasTight = tight.includes(true);
  /** A loose break any further off cannot be in the way. */
  const near = 4 * Math.max(0, ...slots.map(({ max }, index) => (tight[index] ? max : 0)));

  /** Starts worth trying: a grid over the range, and those that touch another booking. */
  const candidates = (starts: Starts, index: number, grid = GRID): number[] => {
    const { min, max, length } = slots[index];
    const isFirst = isNaN(starts[index]);
    const low = isFirst ? grain : starts[index] + min;
    const high = isFirst ? max : starts[index] + max;
    const even = Array.from({ length: grid + 1 }, (_, mark) => ((high - low) * mark) / grid);
    const touching = starts.flatMap((other, place) => [
      other - length,
      other + slots[place].length,
    ]);
    return [
      ...new Set([...even.map((by) => high - (grain ? Math.round(by) : by)), ...touching]),
    ].filter((start) => start >= low && start <= high && isFree(slots, starts, index, start));
  };

  /**
   * Depth-first search for a cycle. A node is the time left until each break, and an edge is the
   * soonest playing and booking again. Bookings that lead back to themselves can go round for ever.
   */
  const lasts = (from: Starts, patience = 1): boolean => {
    if (!hasTight) return true;
    let effort =
      ((grain ? EFFORT_IN_TURNS : EFFORT_IN_SECONDS) * patience * 4) / Math.max(4, slots.length);
    const visited = new Map<string, 'on-path' | 'dead'>();
    /** For each way that the tight breaks have stood on the path, how far off the next loose one was. */
    const rounds = new Map<string, number>();
    const stack: SearchStep[] = [{ starts: from }];
    for (let step = stack.pop(); step; step = stack.pop()) {
      if ('deadKey' in step) {
        visited.set(step.deadKey, 'dead');
        rounds.delete(step.round);
        continue;
      }
      const { starts } = step;
      // A break that is yet to be booked comes first, and no time passes for it.
      const soonest = Math.min(...starts);
      const index = starts.findIndex((start) => Object.is(start, soonest));
      let waits = isNaN(soonest) ? starts : starts.map((start) => start - soonest);
      const key = keyOf(waits);
      if (visited.get(key) === 'on-path') return true;
      if (visited.has(key) || effort-- < 0) continue;
      visited.set(key, 'on-path');
      // If the tight breaks stood so before, they can go round that way until a loose one is near.
      const round = keyOf(
        waits.map((wait, place) => (tight[place] || wait === Infinity ? wait : -1)),
      );
      const loose = Math.min(...waits.filter((_, place) => !tight[place]));
      const period = (rounds.get(round) ?? 0) - loose;
      const skip =
        period > SLACK && loose > near ? period * Math.floor((loose - near) / period) : 0;
      rounds.set(round, loose - skip);
      waits = waits.map((wait, place) => (tight[place] ? wait : wait - skip));
      // A loose break drops out once it has played.
      const choices = tight[index] ? candidates(waits, index) : [Infinity];
      stack.push(
        { deadKey: key, round },
        ...choices.map((start) => ({ starts: replace(waits, index, start) })).reverse(),
      );
    }
    return false;
  };

  const allows = (starts: Starts, index: number, start: number, patience?: number): boolean =>
    isFree(slots, starts, index, start) && lasts(replace(starts, index, start), patience);

  const book = (starts: Starts, index: number, rng: Rng): number => {
    const { min, max, timing } = slots[index];
    const first = isNaN(starts[index]);
    const last = first ? 0 : starts[index];
    if (min === max && !first) return last + max;
    for (let draws = 0; draws < (tight[index] ? TIGHT_DRAWS : LOOSE_DRAWS); draws++) {
      const wait = grain
        ? drawWhole(rng, [min, max], timing)
        : draw(rng, [first ? Math.min(min, max - min) : min, max], timing);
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

  const open = (rng: Rng): number[] => {
    const starts = slots.map(() => NaN);
    const tightFirst = [...slots.keys()].sort((a, b) => Number(tight[b]) - Number(tight[a]));
    for (const index of tightFirst) starts[index] = book(starts, index, rng);
    // Tight breaks may have few ways to stand, but in seconds they can all move up together.
    const early = hasTight && !grain ? rng() * Math.min(...starts) : 0;
    return starts.map((start) => start - early);
  };

  if (!lasts(slots.map(() => NaN))) return undefined;
  return { slots, isLasting: true, open, book, allows };
}
