import { smoothstep } from '../../core/math/scalar.js';
import {
  IDENTITY,
  inverse,
  multiply,
  quaternionAt,
  store,
  type Quaternion,
} from '../../core/math/quat.js';
import { fadeToward } from '../playback/easing.js';
import { ROTATION, STRIDE } from '../skeleton/pose.js';
import type { ModelSpacePose } from '../skeleton/model-pose.js';
import { partWay } from './chain-follower.js';

/** Hides the jump when a goal comes to be met by other joints: the difference dies away. */
export interface GoalBlend {
  /** Until `measured`, each joint's rotation as last shown; then the turn to that from its new one. */
  readonly turns: readonly (readonly [joint: number, turn: Quaternion])[];
  readonly measured: boolean;
  readonly fade: number;
  /** From 1 down to 0. */
  readonly left: number;
}

/** Starts from the posture as it was last shown. */
export function beginGoalBlend(
  { pose }: ModelSpacePose,
  joints: Iterable<number>,
  fade: number,
): GoalBlend {
  const turns = [...new Set(joints)].map(
    (joint) => [joint, quaternionAt(pose, joint * STRIDE + ROTATION)] as const,
  );
  return { turns, measured: false, fade, left: 1 };
}

/** Turns a freshly solved posture back by what is left, and returns that if there is any. */
export function continueGoalBlend(
  posture: ModelSpacePose,
  blend: GoalBlend,
  seconds: number,
): GoalBlend | undefined {
  const left = fadeToward(blend.left, 0, blend.fade, seconds);
  if (!left) return undefined;
  const turns = blend.turns.map(([joint, held]) => {
    const at = joint * STRIDE + ROTATION;
    const solved = quaternionAt(posture.pose, at);
    const turn = blend.measured ? held : multiply(held, inverse(solved));
    store(multiply(partWay(IDENTITY, turn, smoothstep(left)), solved), posture.pose, at);
    return [joint, turn] as const;
  });
  posture.refresh();
  return { ...blend, turns, measured: true, left };
}
