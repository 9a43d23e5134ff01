/**
 * Adaptive resampling. The kernel interpolates straight between whole poses, so a clip gets a frame
 * at every key of every track, one more just before each cut, and more wherever it curves.
 */
import { intervalsOf, type Clip } from '../clips/clip.js';
import { mixPoses, ROTATION, STRIDE, type Pose } from '../skeleton/pose.js';

/** Exporters write what holds still as `step` keys, which differ by rounding. */
const MIN_CUT = 1e-6;
/** How far a straight line may stray from the clip: as a share of the value, where that is over 1. */
const TOLERANCE = 2e-5;
/** Seconds. Nothing shorter is halved. */
const MIN_SPAN = 1 / 400;
/** Frames a second, for a clip whose tracks all have keys at different times. */
const MAX_RATE = 240;
/** A clip that needs more frames than this is not refined further. */
const MAX_REFINED = 20_000;

/** The last moment before each change of a `step` track. */
function cutsOf({ tracks }: Clip): number[] {
  return tracks.flatMap(({ interpolation, times, values }) => {
    if (interpolation !== 'step') return [];
    const width = values.length / times.length;
    const changes = (key: number): boolean =>
      values
        .subarray(key * width, (key + 1) * width)
        .some((value, part) => Math.abs(value - values[(key - 1) * width + part]) > MIN_CUT);
    const cuts = [...times].filter((_, key) => key > 0 && changes(key));
    return cuts.flatMap((time) => [time * (1 - Number.EPSILON), time]);
  });
}

function keyTimes(clip: Clip): number[] {
  const keys = new Set<number>();
  for (const times of new Set(clip.tracks.map((track) => track.times)))
    for (const time of times) keys.add(time);
  const intervals = intervalsOf(clip, MAX_RATE);
  const times =
    keys.size <= intervals + 1
      ? keys
      : Array.from({ length: intervals }, (_, at) => (clip.seconds * at) / intervals);
  return [...new Set([0, ...times, ...cutsOf(clip), clip.seconds])]
    .filter((time) => time >= 0 && time <= clip.seconds)
    .sort((a, b) => a - b);
}

function isNear(a: Pose, b: Pose, joints: number): boolean {
  return a.every((value, at) => {
    const part = at < joints * STRIDE ? (at % STRIDE) - ROTATION : -1;
    // A rotation and its negative are the same.
    const gap = part >= 0 && part < 4 ? Math.abs(value) - Math.abs(b[at]) : value - b[at];
    return Math.abs(gap) <= TOLERANCE * Math.max(1, Math.abs(value));
  });
}

/** Seconds, rising, and two at least. `poseAt` is needed only for a clip that curves between keys. */
export function frameTimes(
  clip: Clip,
  joints: number,
  poseAt?: (time: number) => Pose,
): Float64Array {
  const keys = keyTimes(clip);
  if (keys.length < 2) return Float64Array.of(0, 1);
  if (!poseAt) return Float64Array.from(keys);
  const times = [0];
  const refine = (start: number, end: number): void => {
    const isStraightAt = (fraction: number): boolean => {
      const line = poseAt(start);
      mixPoses(line, poseAt(end), joints, fraction);
      return isNear(line, poseAt(start + (end - start) * fraction), joints);
    };
    const isFine = end - start < MIN_SPAN || times.length + keys.length > MAX_REFINED;
    if (isFine || (isStraightAt(0.3) && isStraightAt(0.7))) return void times.push(end);
    refine(start, (start + end) / 2);
    refine((start + end) / 2, end);
  };
  keys.slice(1).forEach((end, at) => refine(keys[at], end));
  return Float64Array.from(times);
}
