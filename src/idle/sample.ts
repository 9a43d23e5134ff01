import { lerp } from '../core/math/scalar.js';
import type { Range } from '../core/options/schema.js';
import { BELL_END } from './constants.js';
import type { IdleTiming } from './types.js';

/** Gives numbers from 0 up to 1. */
export type Rng = () => number;

/** One number stands for a range that holds only itself. */
export function toRange(value: number | Range): Range {
  return typeof value === 'number' ? [value, value] : value;
}

/**
 * `base` to a power from 0 to 1, bit by bit. Square roots are the same in every engine, and this is
 * a fraction of the download of the general `pow`.
 */
function fractionalPower(base: number, exponent: number): number {
  let result = 1;
  for (let bit = 0.5; bit > 1e-10; bit /= 2) {
    base = Math.sqrt(base);
    if (exponent < bit) continue;
    exponent -= bit;
    result *= base;
  }
  return result;
}

/** A number in the range. A bell curve is cut off at its ends, three deviations from the middle. */
export function draw(dice: Rng, range: number | Range, timing: IdleTiming = 'uniform'): number {
  const [min, max] = toRange(range);
  const fraction = dice();
  const fromMiddle = 2 * fraction - 1;
  if (timing !== 'uniform' && dice() > fractionalPower(BELL_END, fromMiddle * fromMiddle)) {
    return draw(dice, range, timing);
  }
  if (timing !== 'log-normal' || !max) return lerp(min, max, fraction);
  const low = min || max / 100;
  return low * fractionalPower(max / low, fraction);
}

export function drawWhole(dice: Rng, range: number | Range, timing?: IdleTiming): number {
  const [min, max] = toRange(range);
  return Math.min(max, Math.round(draw(dice, [min - 0.5, max + 0.5], timing)));
}
