import { slerp } from '../../core/math/slerp.js';

/**
 * Ten numbers for each joint, relative to its parent: translation x, y, z; rotation x, y, z, w;
 * scale x, y, z. Then one weight for each morph target.
 */
export type Pose = Float64Array;

export const STRIDE = 10;
export const ROTATION = 3;
export const SCALE = 7;

/** The share of a joint or morph target, counted after the joints, that a change applies to. */
export type Mask = Float64Array;

/** Moves `pose` a fraction of the way to `toward`. */
export function mixPoses(pose: Pose, toward: Pose, joints: number, fraction: number): void {
  for (let at = 0; at < joints * STRIDE; at += STRIDE) {
    for (let axis = at; axis < at + 3; axis++) {
      pose[axis] += (toward[axis] - pose[axis]) * fraction;
      pose[axis + SCALE] += (toward[axis + SCALE] - pose[axis + SCALE]) * fraction;
    }
    slerp(pose, at + ROTATION, toward, at + ROTATION, fraction, pose, at + ROTATION);
  }
  for (let at = joints * STRIDE; at < pose.length; at++)
    pose[at] += (toward[at] - pose[at]) * fraction;
}
