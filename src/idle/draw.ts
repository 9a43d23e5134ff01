import { lerp } from '../core/maths.js';
import type { Range } from '../core/schema.js';
import type { IdleTiming } from './types.js';

/** Gives numbers from 0 up to 1. */
export type Dice = () => number;

/** One number stands for a range that holds only itself. */
export function toRange(value: number | Range): Range {
  return typeof value === 'number' ? [value, value] : value;
}

/** The height of a bell curve three deviations out, where its middle is 1. */
const BELL_END = 0.011108996538242306;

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
export function draw(dice: Dice, [min, max]: Range, timing: IdleTiming = 'uniform'): number {
  let fraction = dice();
  while (timing !== 'uniform') {
    const fromMiddle = 2 * fraction - 1;
    if (dice() <= fractionalPower(BELL_END, fromMiddle * fromMiddle)) break;
    fraction = dice();
  }
  if (timing !== 'log-normal' || !max) return lerp(min, max, fraction);
  const low = min || max / 100;
  return low * fractionalPower(max / low, fraction);
}

export function drawWhole(dice: Dice, [min, max]: Range, timing?: IdleTiming): number {
  return Math.min(max, Math.round(draw(dice, [min - 0.5, max + 0.5], timing)));
}

/** The item whose share of the line from 0 to the total weight holds `point`, if any does. */
export function itemAt<T>(
  items: readonly (readonly [item: T, weight: number])[],
  point: number,
): T | undefined {
  return items.find(([, weight]) => (point -= weight) < 0)?.[0];
}
