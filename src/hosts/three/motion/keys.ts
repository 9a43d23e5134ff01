import { InterpolateDiscrete, InterpolateLinear, Quaternion } from 'three';
import type { Interpolant, KeyframeTrack } from 'three';
import type { RawTrack } from '../../../motion/clips/assemble.js';
import { offsetOf, WIDTHS } from '../../../motion/clips/clip.js';
import type { Skeleton } from '../../../motion/skeleton/skeleton.js';

export type Keys = Pick<RawTrack, 'interpolation' | 'times' | 'values'>;

/** What three's types leave out of a track. */
interface Curved {
  readonly createInterpolant: (() => Interpolant) & {
    readonly isInterpolantFactoryMethodGLTFCubicSpline?: boolean;
  };
}

/** Samples a second of a curve that a model has no kind of key for; and the fewest and most to a key. */
const RATE = 120;
const MIN_SAMPLES = 4;
const MAX_SAMPLES = 256;

/** A smooth, Bézier or custom curve, as straight lines between samples of three's own. */
function sampled(track: KeyframeTrack): Keys {
  const times = [...track.times].flatMap((time, key) => {
    const span = (track.times.at(key + 1) ?? time) - time;
    const length =
      span > 0 ? Math.min(MAX_SAMPLES, Math.max(MIN_SAMPLES, Math.ceil(span * RATE))) : 1;
    return Array.from({ length }, (_, at) => time + (span * at) / length);
  });
  const curve = (track as unknown as Curved).createInterpolant();
  const values = times.flatMap((time) => Array.from(curve.evaluate(time)));
  return { interpolation: 'linear', times, values };
}

export function keysOf(track: KeyframeTrack): Keys {
  const { times, values } = track;
  if ((track as unknown as Curved).createInterpolant.isInterpolantFactoryMethodGLTFCubicSpline)
    return { interpolation: 'cubic', times, values };
  const kind = track.getInterpolation();
  if (kind === InterpolateDiscrete) return { interpolation: 'step', times, values };
  return kind === InterpolateLinear ? { interpolation: 'linear', times, values } : sampled(track);
}

/** An additive clip of three's holds bare differences. On the rest pose, `additive: true` finds them. */
export function overRest(track: RawTrack, { rest, joints }: Skeleton): RawTrack {
  const width = WIDTHS[track.property];
  const from = offsetOf(track.property, track.target, joints.length);
  const values = Array.from(track.values);
  for (let at = 0; at < values.length; at += width) {
    if (track.property === 'rotation') {
      const turn = new Quaternion().fromArray(values, at);
      new Quaternion().fromArray(rest, from).multiply(turn).toArray(values, at);
    } else if (track.interpolation !== 'cubic' || (at / width) % 3 === 1) {
      for (let part = 0; part < width; part++) values[at + part] += rest[from + part];
    }
  }
  return { ...track, values };
}
