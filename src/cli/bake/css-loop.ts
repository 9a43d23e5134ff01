/** CSS can only repeat. These cut an endless motion into a loop whose join does not show. */
import type { Field } from '../../ambient/field.js';
import { poseOf } from '../../ambient/keyframes.js';
import type { Aspect } from '../../ambient/signal.js';
import { periodOf, turnAt } from '../../ambient/wave.js';
import { hashUnit } from '../../core/math/hash.js';
import { lerp, smoothstep } from '../../core/math/scalar.js';

/** Seconds at the end of a loop in which it blends into what comes before its start. */
const BLEND = 3;
/** A loop's length may be this far from the one asked for, as a fraction of that. */
const LEEWAY = 0.3;
/** Each element searches a part of the leeway of its own, so that lengths differ. */
const SEARCHED = 0.3;
const CANDIDATES = 600;
/** Travels that the search spans at least, so that one of them surely ends within it. */
const TRAVELS_SEARCHED = 1.5;

/** A traveller's place and opacity must loop together, or it would be seen going back. */
function travelOf(field: Field, aspects: readonly Aspect[]): Uint32Array | undefined {
  const shows = aspects.some((aspect) => aspect === 'x' || aspect === 'opacity');
  return shows ? field.state.elements.waves.travel : undefined;
}

/** How badly the motion after `length` seconds fits the start. */
function misfit(field: Field, index: number, aspects: readonly Aspect[], length: number): number {
  const travel = travelOf(field, aspects);
  if (travel) {
    const turns = turnAt(travel, index, length) - turnAt(travel, index, 0);
    return Math.abs(turns - Math.round(turns));
  }
  let total = 0;
  for (const signal of field.signals) {
    if (!aspects.some((aspect) => aspect === signal.aspect)) continue;
    for (const back of [0, 0.3, 1]) {
      const gap = signal.read(index, length - back) - signal.read(index, -back);
      total += Math.abs(gap) / (signal.reach || 1);
    }
  }
  return total;
}

/** A length near `seconds` at which one element's aspects come back closest to their start. */
export function loopLength(
  field: Field,
  index: number,
  aspects: readonly Aspect[],
  seconds: number,
): number {
  const share = hashUnit(field.state.elements.keys[index], 1);
  const travel = travelOf(field, aspects);
  const lasts = travel ? periodOf(travel, index) : 0;
  const shortest = Math.max(seconds * lerp(1 - LEEWAY, 1 + LEEWAY - SEARCHED, share), lasts / 2);
  const span = Math.max(seconds * SEARCHED, lasts * TRAVELS_SEARCHED);
  let [best, least] = [seconds, Infinity];
  for (let candidate = 0; candidate < CANDIDATES; candidate++) {
    const length = shortest + (span * candidate) / CANDIDATES;
    const cost = misfit(field, index, aspects, length);
    if (cost < least) [best, least] = [length, cost];
  }
  return best;
}

/** The true motion, until it blends into its own start. */
export function loopedPose(
  field: Field,
  index: number,
  aspects: readonly Aspect[],
  length: number,
): (time: number) => number[] {
  const blend = Math.min(BLEND, length / 3);
  return (time) => {
    const pose = poseOf(field, index, aspects, time);
    const share = smoothstep(1 - (length - time) / blend);
    if (!share) return pose;
    const start = poseOf(field, index, aspects, time - length);
    return pose.map((value, at) => lerp(value, start[at], share));
  };
}
