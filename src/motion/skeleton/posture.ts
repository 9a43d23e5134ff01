import { rotateInPlace, turnInto } from '../geometry/in-place.js';
import {
  IDENTITY,
  inverse,
  multiply,
  normalised,
  quaternionAt,
  rotate,
  store,
  type Quaternion,
} from '../geometry/quaternion.js';
import { vectorAt, type Vector } from '../geometry/vector.js';
import { ROTATION, SCALE, STRIDE, type Pose } from './pose.js';
import type { Skeleton } from './skeleton.js';

/** Works out one joint in model space from its parent, which is already there. */
export function placeJoint(pose: Pose, placed: Pose, joint: number, parent: number): void {
  const at = joint * STRIDE;
  if (parent < 0) {
    for (let part = at; part < at + STRIDE; part++) placed[part] = pose[part];
    return;
  }
  const above = parent * STRIDE;
  placed[at] = pose[at] * placed[above + SCALE];
  placed[at + 1] = pose[at + 1] * placed[above + SCALE + 1];
  placed[at + 2] = pose[at + 2] * placed[above + SCALE + 2];
  rotateInPlace(placed, above + ROTATION, 1, placed, at);
  turnInto(placed, above + ROTATION, 1, pose, placed, at + ROTATION);
  for (let axis = 0; axis < 3; axis++) {
    placed[at + axis] += placed[above + axis];
    placed[at + SCALE + axis] = placed[above + SCALE + axis] * pose[at + SCALE + axis];
  }
}

/**
 * A pose together with where it puts each joint in model space, so that joints can be turned about
 * the model's axes whatever their own. Exact where joints are scaled evenly.
 */
export class Posture {
  readonly parents: Int32Array;
  readonly pose: Pose;
  /** Laid out like the pose, in model space. */
  readonly placed: Pose;

  constructor(skeleton: Pick<Skeleton, 'parents' | 'rest'>, pose: Pose = skeleton.rest.slice()) {
    this.parents = skeleton.parents;
    this.pose = pose;
    this.placed = new Float64Array(this.parents.length * STRIDE);
    this.refresh();
  }

  /** Call after changing the pose: of one joint's subtree, or by default of all. */
  refresh(top = -1): void {
    const { parents, pose, placed } = this;
    for (let joint = Math.max(0, top); joint < parents.length; joint++) {
      if (joint > top && parents[joint] < top) break;
      placeJoint(pose, placed, joint, parents[joint]);
    }
  }

  position(joint: number): Vector {
    return vectorAt(this.placed, joint * STRIDE);
  }

  /** Takes −1 for the model itself. */
  rotation(joint: number): Quaternion {
    return joint < 0 ? IDENTITY : quaternionAt(this.placed, joint * STRIDE + ROTATION);
  }

  /** The rotation, in model space, that has taken a joint from how it lies in `rest`. */
  turnFrom(rest: Posture, joint: number): Quaternion {
    return multiply(this.rotation(joint), inverse(rest.rotation(joint)));
  }

  /** Sets a joint's rotation in model space. */
  orient(joint: number, rotation: Quaternion): void {
    const local = multiply(inverse(this.rotation(this.parents[joint])), rotation);
    store(normalised(local), this.pose, joint * STRIDE + ROTATION);
    this.refresh(joint);
  }

  /** Turns a joint by a rotation in model space. */
  turn(joint: number, by: Quaternion): void {
    this.orient(joint, multiply(by, this.rotation(joint)));
  }

  /** Moves a joint by a distance in model space. */
  shift(joint: number, by: Vector): void {
    const parent = this.parents[joint];
    const local = rotate(inverse(this.rotation(parent)), by);
    for (let axis = 0; axis < 3; axis++) {
      const scale = parent < 0 ? 1 : this.placed[parent * STRIDE + SCALE + axis];
      if (scale !== 0) this.pose[joint * STRIDE + axis] += local[axis] / scale;
    }
    this.refresh(joint);
  }
}
