import { hashUnit, mix } from '../core/math/hash.js';
import { lerp } from '../core/math/scalar.js';
import type { Range } from '../core/options/schema.js';

/** Gaps in an element's whole future: enough for the longest seek at the shortest gap. */
const ALL_GAPS = 0x100000000000;

/** When one kind of rare event starts, for each element. */
export interface Timetable {
  /** The latest start at or before `time`. */
  last(index: number, time: number): number;
  /** The first start after `time`. */
  next(index: number, time: number): number;
}

/**
 * Every gap is drawn from the range, so there are no slots. To find a moment without adding up all
 * the gaps before it, the whole future is halved again and again, each half getting a random share
 * of the time, as real sums would.
 */
export function createTimetable(keys: Uint32Array, salt: number, gap: Range): Timetable {
  const [shortest, longest] = gap;
  // For each element, the starts on either side of the time last asked about.
  const lasts = new Float64Array(keys.length);
  const nexts = new Float64Array(keys.length);

  const find = (starts: Float64Array, index: number, time: number): number => {
    if (time >= lasts[index] && time < nexts[index]) return starts[index];
    let key = mix(keys[index] ^ salt);
    // Begun some way back, so that time 0 finds each element at a different point in a gap.
    let from = -longest * (1 + 8 * hashUnit(key, 0));
    let to = from + (ALL_GAPS * (shortest + longest)) / 2;
    for (let half = ALL_GAPS / 2; half >= 1; half /= 2) {
      const even = (to - from) / 2;
      const slack = Math.max(0, Math.min(even - half * shortest, half * longest - even));
      const spread = half > 1 ? (0.8 * slack) / Math.sqrt(half) : slack;
      const middle = from + even + lerp(-spread, spread, key / 0x100000000);
      if (time < middle) to = middle;
      else from = middle;
      key = mix(key + (time < middle ? 0x9e3779b9 : 0x85ebca6b));
    }
    lasts[index] = from;
    nexts[index] = to;
    return starts[index];
  };

  return {
    last: (index, time) => find(lasts, index, time),
    next: (index, time) => find(nexts, index, time),
  };
}
