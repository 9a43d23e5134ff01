import { normalised, quaternionAt, store } from '../../core/math/quat.js';
import { slerp } from '../../core/math/slerp.js';
import { ROTATION, SCALE, STRIDE, type Pose } from '../skeleton/pose.js';

export type Property = 'translation' | 'rotation' | 'scale' | 'morph';
export type Interpolation = 'step' | 'linear' | 'cubic';

/** The keys of one property of one joint, or of one morph target. */
export interface Track {
  readonly property: Property;
  /** The joint's index, or the morph target's. */
  readonly target: number;
  readonly interpolation: Interpolation;
  /** Seconds, rising. */
  readonly times: Float64Array;
  /** A cubic key has three values: the tangent in, the value, the tangent out. */
  readonly values: Float64Array;
}

export interface Clip {
  readonly name: string;
  readonly seconds: number;
  readonly tracks: readonly Track[];
}

export const WIDTHS: Readonly<Record<Property, number>> = {
  translation: 3,
  rotation: 4,
  scale: 3,
  morph: 1,
};

/** Where a property starts in a pose. */
export function offsetOf(property: Property, target: number, joints: number): number {
  if (property === 'morph') return joints * STRIDE + target;
  return target * STRIDE + (property === 'rotation' ? ROTATION : property === 'scale' ? SCALE : 0);
}

/** The last entry of a rising list that is not past `value`, or else the first. */
export function lastUpTo(rising: ArrayLike<number>, value: number): number {
  let low = 0;
  for (let high = rising.length; high - low > 1;) {
    const middle = (low + high) >> 1;
    if (rising[middle] <= value) low = middle;
    else high = middle;
  }
  return low;
}

function sampleCubic(track: Track, key: number, t: number, pose: Pose, at: number): void {
  const { times, values } = track;
  const width = WIDTHS[track.property];
  const next = t > 0 ? key + 1 : key;
  const span = times[next] - times[key];
  const [from, to] = [(key * 3 + 1) * width, (next * 3 + 1) * width];
  const ease = t * t * (3 - 2 * t);
  for (let part = 0; part < width; part++) {
    const tangents = values[from + width + part] * (1 - t) - values[to - width + part] * t;
    pose[at + part] =
      values[from + part] * (1 - ease) + values[to + part] * ease + tangents * t * (1 - t) * span;
  }
  if (width === 4) store(normalised(quaternionAt(pose, at)), pose, at);
}

/** Writes what a clip animates into a pose, and leaves the rest. The end keys hold outside it. */
export function sampleClip(clip: Clip, time: number, pose: Pose, joints: number): void {
  let known: Float64Array | undefined;
  let key = 0;
  let fraction = 0;
  for (const track of clip.tracks) {
    const { times, values, property, interpolation } = track;
    // Most tracks share their times with the one before.
    if (times !== known) {
      known = times;
      key = lastUpTo(times, time);
      const inside = key + 1 < times.length && time > times[key];
      fraction = inside ? (time - times[key]) / (times[key + 1] - times[key]) : 0;
    }
    const at = offsetOf(property, track.target, joints);
    const width = property === 'rotation' ? 4 : property === 'morph' ? 1 : 3;
    const from = key * width;
    if (interpolation === 'cubic') sampleCubic(track, key, fraction, pose, at);
    else if (fraction === 0 || interpolation === 'step') {
      for (let part = 0; part < width; part++) pose[at + part] = values[from + part];
    } else if (width === 4) slerp(values, from, values, from + 4, fraction, pose, at);
    else {
      for (let part = 0; part < width; part++) {
        const start = values[from + part];
        pose[at + part] = start + (values[from + width + part] - start) * fraction;
      }
    }
  }
}

/** Most even intervals that a clip is measured or resampled at: over half an hour at 120 Hz. */
const MAX_INTERVALS = 250_000;

/** Even intervals that catch a clip's detail: a multiple of its keys, at `rate` a second or more. */
export function intervalsOf({ seconds, tracks }: Clip, rate: number): number {
  const keys = tracks.reduce((most, { times }) => Math.max(most, times.length - 1), 1);
  return Math.min(MAX_INTERVALS, keys * Math.max(1, Math.ceil((seconds * rate) / keys - 0.01)));
}
