import { inverse, multiply, rotate, type Quaternion } from '../../core/math/quat.js';
import {
  add,
  distance,
  length,
  vec3,
  ZERO,
  type Vec3,
  type Vec3Out,
} from '../../core/math/vec3.js';
import type { ModelSpacePose } from '../skeleton/model-pose.js';
import { pathDown } from '../skeleton/skeleton.js';

/** A point that a joint carries, by its offset along the joint's axes. Joint −1 is the model. */
export interface JointPoint {
  readonly joint: number;
  readonly offset: Vec3;
}

/** A point given by how it lies from its joint at rest, along the model's axes. */
export function pointAtRest(rest: ModelSpacePose, joint: number, offset: Vec3): JointPoint {
  return { joint, offset: rotate(inverse(rest.rotation(joint)), offset) };
}

export function locate(
  posture: ModelSpacePose,
  { joint, offset }: JointPoint,
  out: Vec3Out = vec3(),
): Vec3 {
  if (joint < 0) return offset;
  if (offset === ZERO) return posture.position(joint, out);
  return add(posture.position(joint), rotate(posture.rotation(joint), offset), 1, out);
}

/** What a solver is asked to do: bring one point to another. */
export interface Aim {
  readonly tip: JointPoint;
  readonly target: JointPoint;
  /** The rotation for the tip's joint, relative to the target's joint. */
  readonly rotation?: Quaternion | undefined;
}

/** The rotation that an aim asks for, in model space. */
export function wantedRotation(
  posture: ModelSpacePose,
  target: JointPoint,
  rotation: Quaternion,
): Quaternion {
  return multiply(posture.rotation(target.joint), rotation);
}

/** Along the bones, from a joint down to a point. */
export function chainLength(posture: ModelSpacePose, top: number, tip: JointPoint): number {
  const places = pathDown(posture.parents, top, tip.joint).map((joint) => posture.position(joint));
  return places
    .slice(1)
    .reduce((sum, place, at) => sum + distance(place, places[at]), length(tip.offset));
}
