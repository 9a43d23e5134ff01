import type { Field } from './field.js';
import { multiplies, type Aspect } from './signal.js';

/** A moment, and the value of each aspect then. */
export type Key = readonly [time: number, values: readonly number[]];

/** How far a line between keys may be from the true curve, as a fraction of the motion's reach. */
const TOLERANCE = 0.004;
const SAMPLES_PER_SECOND = 60;

/** The value of each aspect of one element, with every layer that moves it laid together. */
export function poseOf(
  field: Field,
  index: number,
  aspects: readonly Aspect[],
  time: number,
): number[] {
  return aspects.map((aspect) => {
    const isFactor = multiplies(aspect);
    let total = Number(isFactor);
    for (const signal of field.signals) {
      if (signal.aspect !== aspect) continue;
      const value = field.read(signal, index, time);
      total = isFactor ? total * value : total + value;
    }
    return total;
  });
}

/** The smallest motion sets the tolerance, so that a rare gust does not coarsen a gentle sway. */
function toleranceOf({ signals }: Field, aspect: Aspect): number {
  const reaches = signals.map((signal) => (signal.aspect === aspect && signal.reach) || 1e9);
  return TOLERANCE * Math.min(...reaches);
}

/** As few keys as will follow `pose` from one time to another, when joined by straight lines. */
export function keysOf(
  field: Field,
  aspects: readonly Aspect[],
  pose: (time: number) => number[],
  from: number,
  to: number,
): Key[] {
  const samples = Math.ceil((to - from) * SAMPLES_PER_SECOND);
  const tolerances = aspects.map((aspect) => toleranceOf(field, aspect));
  let previous: Key = [from, pose(from)];
  let kept = previous;
  const keys = [kept];
  // The slopes that a line from the last key may have, and still pass near every sample since.
  const lows = aspects.map(() => -Infinity);
  const highs = aspects.map(() => Infinity);
  for (let sample = 1; sample <= samples; sample++) {
    const time = to - (to - from) * (1 - sample / samples);
    const values = pose(time);
    const slopeTo = (value: number, at: number): number => (value - kept[1][at]) / (time - kept[0]);
    if (values.map(slopeTo).some((slope, at) => slope < lows[at] || slope > highs[at])) {
      keys.push((kept = previous));
      lows.fill(-Infinity);
      highs.fill(Infinity);
    }
    values.forEach((value, at) => {
      lows[at] = Math.max(lows[at], slopeTo(value - tolerances[at], at));
      highs[at] = Math.min(highs[at], slopeTo(value + tolerances[at], at));
    });
    previous = [time, values];
  }
  return [...keys, previous];
}
