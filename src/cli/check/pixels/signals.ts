import { fitLine, mean } from '../../../check/statistics.js';
import type { Activity } from './activity.js';
import type { Film } from './film.js';

/** The share of a region's change that a shift, or a change of brightness, must account for. */
const TELLING = 0.25;

/** Moving pixels, and what they do as a whole. */
export interface Region {
  readonly pixels: readonly number[];
  /** Its middle, in pixels. */
  readonly x: number;
  readonly y: number;
  /** Its shift along the line on which it moves most, its brightness, or both. */
  readonly signals: readonly Float64Array[];
}

const deviationOf = (values: Float64Array): number => Math.sqrt(fitLine(values).variance);

/** The part of a movement that lies along its main axis. A swing's rise and fall is left out. */
function mainAxis(xs: Float64Array, ys: Float64Array): Float64Array {
  const [across, down] = [xs, ys].map((values) => fitLine(values).variance);
  const together = fitLine(xs.map((x, at) => x + ys[at])).variance - across - down;
  const angle = Math.atan2(together, across - down) / 2;
  return xs.map((x, at) => x * Math.cos(angle) + ys[at] * Math.sin(angle));
}

/** Sums how each pixel differs from its mean, plainly and by its place: both are smooth in the motion. */
export function regionOf(pixels: readonly number[], film: Film, activity: Activity): Region {
  const [x, y] = [
    pixels.map((pixel) => pixel % film.width),
    pixels.map((pixel) => Math.floor(pixel / film.width)),
  ].map((places) => {
    const weights = pixels.map((pixel) => activity.deviation[pixel]);
    const middle = mean(places.map((place, at) => place * weights[at])) / mean(weights);
    const offsets = Float64Array.from(places, (place) => place - middle);
    return { middle, offsets, sums: new Float64Array(film.frames.length) };
  });
  const brightness = new Float64Array(film.frames.length);
  const indices = Int32Array.from(pixels);
  let change = 0;
  film.frames.forEach((frame, row) => {
    let [plain, across, down, size] = [0, 0, 0, 0];
    for (let at = 0; at < indices.length; at++) {
      const difference = frame[indices[at]] - activity.mean[indices[at]];
      plain += difference;
      across += difference * x.offsets[at];
      down += difference * y.offsets[at];
      size += Math.abs(difference);
    }
    [brightness[row], x.sums[row], y.sums[row]] = [plain, across, down];
    change += size / film.frames.length;
  });
  const shift = mainAxis(x.sums, y.sums);
  const radius = Math.max(1, Math.min(deviationOf(x.offsets), deviationOf(y.offsets)));
  const brightens = deviationOf(brightness) > TELLING * change;
  const shifts = deviationOf(shift) > (brightens ? 2 : 1) * TELLING * change * radius;
  const signals = [...(shifts ? [shift] : []), ...(brightens ? [brightness] : [])];
  if (!signals.length) {
    // Something that turns on the spot, such as a fan, shows only in single pixels.
    const busiest = pixels.reduce((a, b) =>
      activity.deviation[b] > activity.deviation[a] ? b : a,
    );
    signals.push(Float64Array.from(film.frames, (frame) => frame[busiest]));
  }
  return { pixels, x: x.middle, y: y.middle, signals };
}

/** Whether two regions change at the same moments, either way up. */
export function moveTogether(a: Region, b: Region): boolean {
  return a.signals.some((one) =>
    b.signals.some((other) => {
      const [scale, otherScale] = [one, other].map(deviationOf);
      const { variance } = fitLine(one.map((value, at) => value / scale + other[at] / otherScale));
      return Math.abs(variance / 2 - 1) > 0.85;
    }),
  );
}
