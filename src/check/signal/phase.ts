/**
 * Complex demodulation. The signal is multiplied by a tone and smoothed with a triangular window;
 * the angle of what remains is its phase. A line through the unwrapped phases corrects the tone's
 * rate, and the scatter about it is the wander.
 */
import { TAU } from '../../core/math/scalar.js';
import { fitLine, valueAt, type Line } from '../statistics.js';
import type { Signal } from './signal.js';

/** How far a signal runs ahead of a steady tone, at even steps through the recording. */
export interface PhaseTrack {
  /** Cells to the first point, and between points. */
  readonly start: number;
  readonly spacing: number;
  /** In cycles, unwrapped; NaN in a gap. */
  readonly phases: Float64Array;
  readonly line: Line;
  /** The tone's mean amplitude, and its standard deviation as a share of that. */
  readonly amplitude: number;
  readonly flutter: number;
}

/** Fills gaps from one period before, so that a window that overlaps one is not thrown off. */
function patched({ values, present }: Signal, period: number): Float32Array {
  if (!present) return values;
  const filled = values.slice();
  for (let i = Math.ceil(period); i < filled.length; i++) {
    if (!present[i]) filled[i] = valueAt(filled, i - period);
  }
  return filled;
}

/** Running sums of running sums, from which any triangular average takes three look-ups. */
function sumTwice(
  values: ArrayLike<number>,
  rate: number,
  real: Float64Array,
  imaginary: Float64Array,
): void {
  const turnX = Math.cos(TAU * rate);
  const turnY = -Math.sin(TAU * rate);
  let x = 1;
  let y = 0;
  let sumX = 0;
  let sumY = 0;
  real[0] = imaginary[0] = 0;
  for (let i = 0; i < values.length; i++) {
    sumX += values[i] * x;
    sumY += values[i] * y;
    real[i + 1] = real[i] + sumX;
    imaginary[i + 1] = imaginary[i] + sumY;
    const turned = x * turnX - y * turnY;
    y = x * turnY + y * turnX;
    x = turned;
  }
}

/**
 * Follows the phase of the tone at `rate` cycles a cell. Each point averages over a triangle that
 * reaches `window` cells either way. As that is a whole number of the wave's periods, its overtones
 * cancel, and the wave's shape does not matter. `space` holds two more than twice the cells.
 */
export function trackPhase(
  signal: Signal,
  rate: number,
  window: number,
  space: Float64Array,
): PhaseTrack {
  const cells = signal.values.length;
  const [real, imaginary] = [space.subarray(0, cells + 1), space.subarray(cells + 1)];
  const room = Math.max(0, cells - 1 - 2 * window);
  const count = Math.max(5, Math.ceil((3 * room) / window) + 1);
  const spacing = room / (count - 1);
  const average = (sums: Float64Array, point: number): number => {
    const from = point * spacing;
    const bend = valueAt(sums, from) - 2 * valueAt(sums, from + window);
    return (bend + valueAt(sums, from + 2 * window)) / (window * window);
  };
  const weights = new Float64Array(count).fill(1);
  if (signal.present) {
    sumTwice(signal.present, 0, real, imaginary);
    weights.forEach((_, point) => {
      const covered = average(real, point);
      weights[point] = covered < 0.5 ? 0 : covered ** 4;
    });
  }
  sumTwice(patched(signal, window), rate, real, imaginary);
  const phases = new Float64Array(count).fill(NaN);
  const amplitudes = new Float64Array(count);
  for (let point = 0, previous = 0; point < count; point++) {
    if (!weights[point]) continue;
    const [x, y] = [average(real, point), average(imaginary, point)];
    const phase = Math.atan2(y, x) / TAU;
    previous = phases[point] = phase + Math.round(previous - phase);
    amplitudes[point] = 2 * Math.sqrt(x * x + y * y);
  }
  const { mean: amplitude, variance } = fitLine(amplitudes, weights);
  const flutter = Math.sqrt(variance) / amplitude;
  return { start: window, spacing, phases, line: fitLine(phases, weights), amplitude, flutter };
}
