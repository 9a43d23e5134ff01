import type { Point } from '../../../core/options/schema.js';
import { GAZE_KEY, goalKey, type SaveHeader } from '../../../motion/save/refit.js';
import {
  animatorFromV1,
  headerFromV1,
  jointNameFromV1,
  originsFromV1,
  type AnimatorStateV1,
} from '../../../motion/save/version-1.js';
import type { Skeleton } from '../../../motion/skeleton/skeleton.js';
import { GESTURE, WALK } from './layers.js';
import type { MotionState } from './state.js';
import type { Course } from './steering.js';

export interface MotionStateV1 {
  /** `busy` has joints by number, and −1 for the gaze. */
  readonly copies: readonly (readonly [AnimatorStateV1, Course & { readonly busy: number[] }])[];
  readonly pointer: Point | null;
}

/** Inputs and idle play on the other layers. */
function isOption(layer: string): boolean {
  return layer === WALK || (layer !== GESTURE && !layer.startsWith(':'));
}

export function motionFromV1(
  { copies, pointer }: MotionStateV1,
  skeleton: Skeleton,
  now: SaveHeader,
  isEdited: boolean,
): MotionState {
  const first = copies.at(0)?.[0];
  const header = headerFromV1(first, skeleton, now);
  const keyOf = (joint: number): string =>
    joint < 0 ? GAZE_KEY : goalKey(jointNameFromV1(header, joint));
  return {
    ...header,
    origins: first && isEdited ? originsFromV1(first, header, isOption) : undefined,
    copies: copies.map(([state, orders]) => [
      animatorFromV1(state, header, skeleton.rest),
      { ...orders, busy: orders.busy.map(keyOf) },
    ]),
    pointer,
  };
}
