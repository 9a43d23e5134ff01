import { AstirError, quote, type ErrorPlace } from '../../core/error.js';
import { MAX_NUMBER } from '../../core/options/schema.js';
import { normalised, quaternionAt, store } from '../../core/math/quat.js';
import type { Skeleton } from '../skeleton/skeleton.js';
import { WIDTHS, type Clip, type Interpolation, type Property, type Track } from './clip.js';

/** A track as a file or a user gives it, not yet checked. */
export interface RawTrack {
  readonly property: Property;
  readonly target: number;
  readonly interpolation: Interpolation;
  readonly times: ArrayLike<number>;
  readonly values: ArrayLike<number>;
}

export function areSound(values: ArrayLike<number>): boolean {
  for (let at = 0; at < values.length; at++) {
    if (!(Math.abs(values[at]) <= MAX_NUMBER)) return false;
  }
  return true;
}

function faultOf({ property, interpolation, times, values }: RawTrack): string | undefined {
  const expected = times.length * WIDTHS[property] * (interpolation === 'cubic' ? 3 : 1);
  if (values.length !== expected) {
    return `has ${values.length} numbers for ${times.length} keys, expected ${expected}`;
  }
  if (!areSound(times) || !areSound(values)) return 'has a number that is not within ±1e15';
  for (let key = 1; key < times.length; key++) {
    if (times[key] < times[key - 1]) return `goes back in time, to ${times[key]} s`;
  }
  return undefined;
}

/** Checks tracks and makes them quick to sample: unit rotations, one key where nothing changes. */
export function assembleClip(name: string, raw: readonly RawTrack[], place: ErrorPlace): Clip {
  const start = Float64Array.of(0);
  const shared = new Map<ArrayLike<number>, Float64Array>();
  const [still, moving]: Track[][] = [[], []];
  let seconds = 0;
  for (const track of raw) {
    const { property, target, interpolation } = track;
    const fault = faultOf(track);
    if (fault) {
      const reason = `a ${property} track of the clip ${quote(name)} ${fault}`;
      throw new AstirError(place.path ? 'invalid-option' : 'invalid-file', reason, place);
    }
    if (!track.times.length) continue;
    const times = shared.get(track.times) ?? Float64Array.from(track.times);
    shared.set(track.times, times);
    seconds = Math.max(seconds, times[times.length - 1]);
    const values = Float64Array.from(track.values);
    const width = WIDTHS[property];
    const isCurve = interpolation === 'cubic';
    for (let at = 0; property === 'rotation' && !isCurve && at < values.length; at += 4) {
      store(normalised(quaternionAt(values, at)), values, at);
    }
    if (isCurve || values.some((value, at) => value !== values[at % width])) {
      moving.push({ property, target, interpolation, times, values });
    } else {
      still.push({ property, target, interpolation, times: start, values: values.slice(0, width) });
    }
  }
  return { name, seconds, tracks: [...still, ...moving] };
}

/** Splits keys that hold all of a mesh's morph weights into a track for each. */
export function morphTracks(
  { morphs }: Skeleton,
  joint: number,
  keys: Pick<RawTrack, 'interpolation' | 'times' | 'values'>,
): RawTrack[] {
  const own = [...morphs.keys()].filter((morph) => morphs[morph].joint === joint);
  const length = Math.ceil(keys.values.length / own.length);
  return own.map((target, column) => ({
    ...keys,
    property: 'morph',
    target,
    values: Float64Array.from({ length }, (_, at) => keys.values[at * own.length + column]),
  }));
}
