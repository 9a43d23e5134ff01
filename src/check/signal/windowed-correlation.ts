/**
 * Windowed Pearson correlation, of detrended stretches. Two signals that share one great event,
 * such as a cut, correlate over the whole recording. Only those that share their motion do so in
 * every stretch.
 */
import { clamp } from '../../core/math/scalar.js';
import { fitLine } from '../statistics.js';
import type { Signal } from './signal.js';

/** Seconds in a stretch, and the fewest and most stretches. One event falls in at most two. */
const STRETCH = 20;
const STRETCHES = [3, 6] as const;
/** Correlations: of motion, unlike noise, with itself a cell later, and the least between copies. */
const SMOOTH = 0.8;
const RELATED = 0.3;

/** A stretch of a signal less its trend, with 0 in a gap. */
function detail({ values, present }: Signal, from: number, length: number): Float32Array {
  const stretch = values.subarray(from, from + length);
  const weights = present?.subarray(from, from + length);
  const { start, slope } = fitLine(stretch, weights);
  return stretch.map((value, at) => (weights?.[at] === 0 ? 0 : value - start - slope * at));
}

/** NaN if either is flat. */
function correlation(x: Float32Array, y: Float32Array): number {
  let [xy, xx, yy] = [0, 0, 0];
  for (let at = 0; at < y.length; at++) {
    xy += x[at] * y[at];
    xx += x[at] * x[at];
    yy += y[at] * y[at];
  }
  return xy / Math.sqrt(xx * yy);
}

function decorrelatesAt(early: Signal, late: Signal, lag: number, stretches: number): boolean {
  const length = Math.floor((early.values.length - lag) / stretches);
  for (let stretch = 0; stretch < stretches; stretch++) {
    const x = detail(early, stretch * length, length);
    const y = detail(late, stretch * length + lag, length);
    const bothMove = [x, y].every((values) => correlation(values, values.subarray(1)) > SMOOTH);
    if (bothMove && Math.abs(correlation(x, y)) < RELATED) return true;
  }
  return false;
}

/** True if for a long stretch both move, each its own way. Either may be `lag` cells behind. */
export function decorrelates(a: Signal, b: Signal, lag: number, seconds: number): boolean {
  const stretches = clamp(Math.floor(seconds / STRETCH), ...STRETCHES);
  return decorrelatesAt(a, b, lag, stretches) && decorrelatesAt(b, a, lag, stretches);
}
