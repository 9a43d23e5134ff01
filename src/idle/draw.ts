import { exp, lerp, log } from '../core/maths.js';
import type { Range } from '../core/schema.js';
import type { IdleTiming } from './types.js';

/** Gives numbers from 0 up to 1. */
export type Dice = () => number;

/** One number stands for a range that holds only itself. */
export function toRange(value: number | Range): Range {
  return typeof value === 'number' ? [value, value] : value;
}

/** A number in the range. A bell curve is cut off at its ends, three deviations from the middle. */
export function draw(dice: Dice, [min, max]: Range, timing: IdleTiming = 'uniform'): number {
  let fraction = dice();
  while (timing !== 'uniform' && dice() > exp(-18 * (fraction - 0.5) * (fraction - 0.5))) {
    fraction = dice();
  }
  if (timing !== 'log-normal' || !max) return lerp(min, max, fraction);
  const low = min || max / 100;
  return low * exp(fraction * log(max / low));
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
