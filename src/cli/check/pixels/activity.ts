import { ENTRANCE } from '../../../check/lengths.js';
import { quantile } from '../../../check/statistics.js';
import type { Film } from './film.js';

/** Grey levels. Compression alone changes a still picture by less: on the whole, and at most. */
const MIN_DEVIATION = 1.8;
const MIN_RANGE = 24;
/** Grey levels. If most of the picture changes by more, that is motion and not grain. */
const HEAVIEST_GRAIN = 4;

/** For each pixel, over the whole film. */
export interface Activity {
  readonly mean: Float64Array;
  readonly deviation: Float64Array;
  readonly moves: (pixel: number) => boolean;
}

export function activityOf({ width, height, rate, frames }: Film): Activity {
  const count = width * height;
  const [sums, squares] = [new Float64Array(count), new Float64Array(count)];
  const [lows, highs] = [new Uint8Array(count).fill(255), new Uint8Array(count)];
  const settled = frames.slice(Math.min(ENTRANCE * rate, frames.length / 2));
  for (const frame of settled) {
    for (let pixel = 0; pixel < count; pixel++) {
      const grey = frame[pixel];
      sums[pixel] += grey;
      squares[pixel] += grey * grey;
      if (grey < lows[pixel]) lows[pixel] = grey;
      if (grey > highs[pixel]) highs[pixel] = grey;
    }
  }
  const mean = sums.map((total) => total / settled.length);
  const deviation = squares.map((total, pixel) =>
    Math.sqrt(Math.max(0, total / settled.length - mean[pixel] ** 2)),
  );
  const grain = Math.min(HEAVIEST_GRAIN, quantile(deviation, 0.4));
  const moves = (pixel: number): boolean =>
    deviation[pixel] > MIN_DEVIATION + 1.5 * grain ||
    highs[pixel] - lows[pixel] > MIN_RANGE + 10 * grain;
  return { mean, deviation, moves };
}
