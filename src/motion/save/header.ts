import { mapValues } from '../../core/records.js';
import { hashData, hashValue } from '../../core/sim/packing.js';
import { isLive } from '../../core/space/target.js';
import type { Goal } from '../ik/goal.js';
import type { CharacterOptions } from '../options.js';
import { findJoint, type Skeleton } from '../skeleton/skeleton.js';
import { FACE_KEY, GAZE_KEY, goalKey, layerKey, paramKey, type SaveHeader } from './refit.js';

/** `starts` has any other keys, with the values that they start from. */
export function headerOf(
  skeleton: Skeleton,
  options: Omit<CharacterOptions, 'model'>,
  starts: Readonly<Record<string, unknown>>,
): SaveHeader {
  const { play, layers = {}, params = {}, reach = {}, lookAt, scale = 1 } = options;
  const { alive, moves, joints, gaze, rootMotion, plantFeet, ground } = options;
  const plain = (target: unknown): unknown => (isLive(target) ? 'live' : target);
  const goalEntry = ([name, goal]: [string, Goal]): [string, unknown] => [
    goalKey(skeleton.joints[findJoint(skeleton, name, { path: ['reach', name] })]),
    { ...goal, to: plain(goal.to), pole: plain(goal.pole) },
  ];
  const entries: [string, unknown][] = [
    [layerKey(''), play],
    ...Object.entries(layers).map(([name, move]): [string, unknown] => [layerKey(name), move]),
    ...Object.entries(params).map(([name, value]): [string, unknown] => [paramKey(name), value]),
    ...Object.entries(reach).map(goalEntry),
    [GAZE_KEY, plain(lookAt)],
    [FACE_KEY, options.express],
    ['scale', scale],
    ['pose', { alive, moves, joints, gaze, rootMotion, plantFeet, stands: Boolean(ground) }],
    ...Object.entries(starts),
  ];
  return {
    skeleton: hashData([skeleton.joints, [...skeleton.parents], skeleton.morphs]),
    joints: skeleton.joints,
    origins: mapValues(
      Object.fromEntries(entries.filter(([, value]) => value !== undefined)),
      hashValue,
    ),
  };
}
