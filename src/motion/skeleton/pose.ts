import {
  fromRotationVector,
  IDENTITY,
  inverse,
  multiply,
  normalised,
  quaternionAt,
  store,
  toRotationVector,
} from '../../core/math/quat.js';
import { slerp } from '../../core/math/slerp.js';
import { add, length, ZERO } from '../../core/math/vec3.js';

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
export function mixPoses(
  pose: Pose,
  toward: Pose,
  joints: number,
  fraction: number,
  mask?: Mask,
): void {
  for (let joint = 0; joint < joints; joint++) {
    const share = mask ? fraction * mask[joint] : fraction;
    if (share === 0) continue;
    const at = joint * STRIDE;
    for (let axis = at; axis < at + 3; axis++) {
      pose[axis] += (toward[axis] - pose[axis]) * share;
      pose[axis + SCALE] += (toward[axis + SCALE] - pose[axis + SCALE]) * share;
    }
    slerp(pose, at + ROTATION, toward, at + ROTATION, share, pose, at + ROTATION);
  }
  for (let at = joints * STRIDE, entry = joints; at < pose.length; at++, entry++) {
    pose[at] += (toward[at] - pose[at]) * (mask ? fraction * mask[entry] : fraction);
  }
}

/** Puts on top of `pose` a fraction of what takes `reference` to `changed`. */
export function addDifference(
  pose: Pose,
  reference: Pose,
  changed: Pose,
  joints: number,
  fraction: number,
  mask?: Mask,
): void {
  for (let joint = 0; joint < joints; joint++) {
    const share = mask ? fraction * mask[joint] : fraction;
    if (share === 0) continue;
    const at = joint * STRIDE;
    for (let axis = at; axis < at + 3; axis++) {
      pose[axis] += (changed[axis] - reference[axis]) * share;
      const size = reference[axis + SCALE];
      if (size !== 0) pose[axis + SCALE] *= 1 + (changed[axis + SCALE] / size - 1) * share;
    }
    const turn = at + ROTATION;
    const under = quaternionAt(pose, turn);
    const change = multiply(inverse(quaternionAt(reference, turn)), quaternionAt(changed, turn));
    slerp(IDENTITY, 0, change, 0, share, pose, turn);
    store(multiply(under, quaternionAt(pose, turn)), pose, turn);
  }
  for (let at = joints * STRIDE, entry = joints; at < pose.length; at++, entry++) {
    pose[at] += (changed[at] - reference[at]) * (mask ? fraction * mask[entry] : fraction);
  }
}

/** Refines the rotation in `out` to the point where the weighted arcs to all the others cancel. */
function settleRotation(
  out: Pose,
  at: number,
  poses: readonly Pose[],
  weights: readonly number[],
): void {
  let mean = normalised(quaternionAt(out, at));
  for (let round = 0; round < 12; round++) {
    let pull = ZERO;
    for (let index = 0; index < poses.length; index++) {
      const arc = toRotationVector(multiply(inverse(mean), quaternionAt(poses[index], at)));
      pull = add(pull, arc, weights[index]);
    }
    mean = multiply(mean, fromRotationVector(pull));
    if (length(pull) < 1e-5) break;
  }
  store(mean, out, at);
}

/**
 * The weighted mean of poses, spherical for rotations, so that no pose counts for more by coming
 * first. The weights add up to 1, and `out` is not one of the poses.
 */
export function averagePoses(
  out: Pose,
  poses: readonly Pose[],
  weights: readonly number[],
  joints: number,
): void {
  if (poses.length < 3) {
    out.set(poses[0]);
    if (poses.length > 1) mixPoses(out, poses[1], joints, weights[1]);
    return;
  }
  out.fill(0);
  poses.forEach((pose, index) => {
    for (let at = 0; at < out.length; at++) out[at] += pose[at] * weights[index];
  });
  const heaviest = poses[weights.indexOf(Math.max(...weights))];
  for (let at = ROTATION; at < joints * STRIDE; at += STRIDE) {
    store(quaternionAt(heaviest, at), out, at);
    settleRotation(out, at, poses, weights);
  }
}
