import { length, scaled, subtract, unit, UP, type Vec3 } from '../../core/math/vec3.js';
import { ModelSpacePose } from '../skeleton/model-pose.js';
import type { Skeleton } from '../skeleton/skeleton.js';
import type { SpringBone } from './spring-rig.js';

/** Where one joint lies in the space of another. */
export function offsetTo(rest: ModelSpacePose, joint: number, end: number): Vec3 {
  return rest.within(joint, subtract(rest.position(end), rest.position(joint)));
}

/**
 * A joint and all that hangs from it, each reaching to its first child. One with no child goes on
 * the way that it came, for a length that `last` gives from that of the bone before.
 */
export function bonesFrom(
  skeleton: Skeleton,
  top: number,
  last: (before: number) => number,
): Pick<SpringBone, 'joint' | 'tail'>[] {
  const { parents } = skeleton;
  const rest = new ModelSpacePose(skeleton);
  const bones = [];
  for (let joint = top; joint === top || parents[joint] >= top; joint++) {
    const at = rest.position(joint);
    const before = parents[joint] < 0 ? at : subtract(at, rest.position(parents[joint]));
    const onward = rest.within(joint, scaled(unit(before, UP), last(length(before))));
    bones.push({
      joint,
      tail: parents[joint + 1] === joint ? offsetTo(rest, joint, joint + 1) : onward,
    });
  }
  return bones;
}
