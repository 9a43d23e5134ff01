import { hashUnit, mix } from '../core/hash.js';
import { lerp } from '../core/maths.js';
import type { Range } from '../core/schema.js';

/** Gaps in an element's whole future: enough for the longest seek at the shortest gap. */
const ALL_GAPS = 0x100000000000;

/**
 * When one kind of rare event starts, for each element. Every gap is drawn from the range, so
 * there are no slots. To find a moment without adding up all the gaps before it, the whole future
 * is halved again and again, each half getting a random share of the time, as real sums would.
 */
export class Timetable {
  readonly #keys: Uint32Array;
  readonly #salt: number;
  readonly #gap: Range;
  /** For each element, the start before and the start after the time last asked about. */
  readonly #starts: Float64Array;

  constructor(keys: Uint32Array, salt: number, gap: Range) {
    this.#keys = keys;
    this.#salt = salt;
    this.#gap = gap;
    this.#starts = new Float64Array(2 * keys.length);
  }

  /** The latest start at or before `time`. */
  last(index: number, time: number): number {
    const starts = this.#starts;
    if (!(time >= starts[2 * index] && time < starts[2 * index + 1])) this.#find(index, time);
    return starts[2 * index];
  }

  /** The first start after `time`. */
  next(index: number, time: number): number {
    this.last(index, time);
    return this.#starts[2 * index + 1];
  }

  /** 32 bits that tell one occurrence from another. */
  keyOf(index: number, start: number): number {
    return mix(this.#keys[index] ^ this.#salt ^ mix(Math.floor(start * 1000)));
  }

  #find(index: number, time: number): void {
    const [shortest, longest] = this.#gap;
    let key = mix(this.#keys[index] ^ this.#salt);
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
    this.#starts[2 * index] = from;
    this.#starts[2 * index + 1] = to;
  }
}
