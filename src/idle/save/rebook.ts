import { LOOSE_DRAWS, SLACK } from '../constants.js';
import { draw, drawWhole, type Rng } from '../sample.js';
import type { Slot, Timetable } from '../timetable.js';

/** A saved break's place in time, counted from now in turns or in seconds. */
export interface Booking {
  readonly last: number;
  readonly next: number;
  /** Copies start part of the way through their first waits, so these have no minimum. */
  readonly isFirst: boolean;
}

export function isInRange({ last, next, isFirst }: Booking, { min, max }: Slot): boolean {
  return next - last <= max + SLACK && (isFirst || next - last + SLACK >= min);
}

/**
 * Books edited breaks. Each keeps its booking if its range and the others allow, or else takes another
 * start within its range. One that is new, or already past its maximum, starts as in a new copy.
 */
export function rebook(
  timetable: Timetable<Slot>,
  saved: readonly (Booking | undefined)[],
  unit: 'turns' | 'seconds',
  rng: Rng,
): Booking[] {
  const starts = saved.map(() => NaN);
  saved.forEach((booking, index) => {
    const isKept =
      booking &&
      isInRange(booking, timetable.slots[index]) &&
      timetable.allows(starts, index, booking.next);
    if (isKept) starts[index] = booking.next;
  });
  saved.forEach((booking, index) => {
    if (!booking) return;
    const { min, max } = timetable.slots[index];
    const soonest = unit === 'turns' ? 1 : 0;
    const earliest = booking.isFirst ? soonest : Math.max(soonest, booking.last + min);
    const latest = booking.last + max;
    if (latest < earliest) return;
    for (let tries = 0; tries < LOOSE_DRAWS && isNaN(starts[index]); tries++) {
      const start = (unit === 'turns' ? drawWhole : draw)(rng, [earliest, latest]);
      if (timetable.allows(starts, index, start)) starts[index] = start;
    }
  });
  return saved.map((booking, index) => {
    if (booking && !isNaN(starts[index])) return { ...booking, next: starts[index] };
    starts[index] = timetable.book(starts, index, rng);
    return { last: 0, next: starts[index], isFirst: true };
  });
}
