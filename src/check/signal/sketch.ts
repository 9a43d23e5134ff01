/**
 * Count sketch (Charikar, Chen and Farach-Colton) and SimHash (Charikar). They shorten long signals
 * while keeping their angles, and sort like ones together, so that only likely pairs are compared
 * in full.
 */
import { Random } from '../../core/math/random.js';

const WIDTH = 128;

/**
 * Folds long vectors into short ones of length 1 at nearly the same angles to each other (a count
 * sketch), so that every pair of channels can be screened cheaply.
 */
export class Sketcher {
  /** For each place in the long vector, twice its slot, plus one if it is subtracted. */
  readonly #slots: Uint8Array;

  constructor(longest: number) {
    const random = new Random('sketch');
    this.#slots = Uint8Array.from({ length: longest }, (_, at) => {
      // Neighbours take different slots, so a narrow band loses nothing.
      return 2 * (at % WIDTH) + (random.bits() & 1);
    });
  }

  fold(values: ArrayLike<number>): Float32Array {
    const sums = new Float64Array(2 * WIDTH);
    const slots = this.#slots;
    for (let at = 0; at < values.length; at++) sums[slots[at]] += values[at];
    const sketch = new Float32Array(WIDTH).map((_, slot) => sums[2 * slot] - sums[2 * slot + 1]);
    const length = Math.sqrt(dot(sketch, sketch)) || 1;
    return sketch.map((value) => value / length);
  }
}

export function dot(a: Float32Array, b: Float32Array): number {
  let total = 0;
  for (let at = 0; at < a.length; at++) total += a[at] * b[at];
  return total;
}

/** Up to this many sketches, every pair is compared. */
const MAX_COMPARED_IN_FULL = 1200;
const ORDERINGS = 12;
const NEIGHBOURS = 16;
const KEY_BITS = 20;

/**
 * Calls `visit` with pairs whose sketches are at least `least` alike, whatever their sign. In a
 * great crowd it compares only those that sort close together by their signs (SimHash), so that
 * time grows with the crowd and not with its square. A pair may then come twice.
 */
export function alikePairs(
  sketches: readonly Float32Array[],
  least: number,
  visit: (a: number, b: number, likeness: number) => void,
): void {
  const scan = (order: readonly number[], reach: number): void => {
    order.forEach((a, at) => {
      for (let next = at + 1; next <= at + reach && next < order.length; next++) {
        const likeness = Math.abs(dot(sketches[a], sketches[order[next]]));
        if (likeness >= least) visit(a, order[next], likeness);
      }
    });
  };
  const indices = [...sketches.keys()];
  if (sketches.length <= MAX_COMPARED_IN_FULL) return scan(indices, Infinity);
  const random = new Random('orderings');
  for (let round = 0; round < ORDERINGS; round++) {
    const planes = Array.from({ length: KEY_BITS + 1 }, () =>
      new Float32Array(WIDTH).map(() => random.between(-1, 1)),
    );
    const keys = sketches.map((sketch) => {
      const [sign, ...sides] = planes.map((plane) => dot(sketch, plane) > 0);
      return sides.reduce((key, side) => 2 * key + Number(side === sign), 0);
    });
    scan(
      indices.sort((a, b) => keys[a] - keys[b]),
      NEIGHBOURS,
    );
  }
}
