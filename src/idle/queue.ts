import { deadEndAt } from './clearance.js';
import { LOOSE_DRAWS, SLACK } from './constants.js';
import { draw, drawWhole, type Rng } from './sample.js';
import { isFree, type Slot, type Starts, type Timetable } from './timetable.js';

/** The longest period that divides both. */
function commonPeriod(a: number, b: number): number {
  return b < SLACK ? a : commonPeriod(b, Math.abs(a - b * Math.round(a / b)));
}

/** Whether two breaks that start at these times can keep out of each other's way. */
function canPass(first: Slot, start: number, second: Slot, later: number): boolean {
  if (later < start) return canPass(second, later, first, start);
  if (deadEndAt(start, first, later, second.length)) return false;
  if (first.min < first.max || second.min < second.max) return true;
  // Two fixed breaks meet at every offset that differs by their common period.
  const period = commonPeriod(first.max, second.max);
  if (first.length + second.length > period + SLACK) return true;
  const offset = (later - start + SLACK) % period;
  return offset >= first.length && offset + second.length <= period + 2 * SLACK;
}

/**
 * Books breaks for which no lasting timetable was found. Each keeps clear of the others for as far as
 * can be told pair by pair. Where it cannot, bookings overlap, and the later waits for the earlier.
 */
export function createQueue<S extends Slot>(slots: readonly S[], grain: number): Timetable<S> {
  const allows = (starts: Starts, index: number, start: number): boolean =>
    starts.every(
      (other, place) =>
        place === index || isNaN(other) || canPass(slots[index], start, slots[place], other),
    );

  const book = (starts: Starts, index: number, rng: Rng): number => {
    const { min, max, length, timing } = slots[index];
    const isFirst = isNaN(starts[index]);
    const last = isFirst ? 0 : starts[index];
    if (min === max && !isFirst) return last + max;
    const least = isFirst ? Math.max(grain, Math.min(min, max - min)) : min;
    const drawn = Array.from(
      { length: LOOSE_DRAWS },
      () => last + (grain ? drawWhole : draw)(rng, [least, max], timing),
    );
    // Chance would miss a gap that only just fits: beside another break, or one of its later plays.
    const touching = starts.flatMap((other, place) => {
      const { max: period, length: taken } = slots[place];
      const nearest = other + period * Math.round((drawn[0] - other) / period);
      return [other, nearest].flatMap((start) => [start - length, start + taken]);
    });
    const choices = [...drawn, ...touching, last + least, last + max].filter(
      (start) => start >= last + least && start <= last + max,
    );
    return (
      choices.find((start) => allows(starts, index, start)) ??
      choices.find((start) => isFree(slots, starts, index, start)) ??
      drawn[0]
    );
  };

  const open = (rng: Rng): number[] => {
    const starts = slots.map(() => NaN);
    const width = (index: number): number => slots[index].max - slots[index].min;
    const narrowestFirst = [...slots.keys()].sort(
      (a, b) => width(a) - width(b) || slots[a].max - slots[b].max,
    );
    for (const index of narrowestFirst) starts[index] = book(starts, index, rng);
    return starts;
  };

  return { slots, isLasting: false, open, book, allows };
}
