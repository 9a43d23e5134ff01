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
import { cross, dot, vectorAt, type Vector } from '../geometry/vector.js';
import { ROTATION, SCALE, STRIDE, type Pose } from './pose.js';
import type { Skeleton } from './skeleton.js';

/** Scales that differ by less than this share are a file's rounding. */
const UNEVEN = 1e-5;

function isUneven(pose: Pose, at: number): boolean {
  const x = Math.abs(pose[at]);
  return Math.abs(Math.abs(pose[at + 1]) - x) + Math.abs(Math.abs(pose[at + 2]) - x) > x * UNEVEN;
}

/**
 * A pose together with where it puts each joint in model space, so that joints can be turned about
 * the model's axes whatever their own. Positions are exact under any scale. Below an uneven one, a
 * turn also stretches what it carries, so it lands only near where a rigid turn would.
 */
export class Posture {
  readonly parents: Int32Array;
  readonly pose: Pose;
  /** Laid out like the pose, in model space. */
  readonly placed: Pose;
  /** 1 for each joint that is scaled unevenly, or hangs from one that is. */
  readonly #skewed: Uint8Array;
  /** For those joints: their three axes in model space, scaled. */
  #axes: Float64Array | undefined;

  constructor(skeleton: Pick<Skeleton, 'parents' | 'rest'>, pose: Pose = skeleton.rest.slice()) {
    this.parents = skeleton.parents;
    this.pose = pose;
    this.placed = new Float64Array(this.parents.length * STRIDE);
    this.#skewed = new Uint8Array(this.parents.length);
    this.refresh();
  }

  /** Call after changing the pose: of one joint's subtree, or by default of all. */
  refresh(top = -1): void {
    const { parents } = this;
    for (let joint = Math.max(0, top); joint < parents.length; joint++) {
      if (joint > top && parents[joint] < top) break;
      this.place(joint);
    }
  }

  /** Works out one joint in model space from its parent, which is already there. */
  place(joint: number): void {
    const { pose, placed } = this;
    const parent = this.parents[joint];
    const at = joint * STRIDE;
    for (let part = at; part < at + STRIDE; part++) placed[part] = pose[part];
    if (parent >= 0) {
      const above = parent * STRIDE;
      for (let axis = 0; axis < 3; axis++)
        placed[at + SCALE + axis] *= placed[above + SCALE + axis];
      this.#carry(parent, placed, at);
      for (let axis = 0; axis < 3; axis++) placed[at + axis] += placed[above + axis];
      this.reflect(parent, placed, at + ROTATION);
      turnInto(placed, above + ROTATION, 1, placed, placed, at + ROTATION);
    }
    this.#skewed[joint] = Number(this.isSkewed(parent) || isUneven(pose, at + SCALE));
    if (this.#skewed[joint]) this.#placeAxes(joint, parent);
  }

  /** Whether a joint is scaled unevenly, or hangs from one that is. */
  isSkewed(joint: number): boolean {
    return joint >= 0 && this.#skewed[joint] === 1;
  }

  /**
   * Takes an axis of turning, or the first three numbers of a rotation, into or out of a joint that
   * a negative scale has mirrored. For any other joint it changes nothing.
   */
  reflect(joint: number, values: Float64Array | number[], at: number): void {
    if (joint < 0) return;
    const scale = joint * STRIDE + SCALE;
    const x = this.placed[scale] < 0;
    const y = this.placed[scale + 1] < 0;
    const z = this.placed[scale + 2] < 0;
    if (y !== z) values[at] = -values[at];
    if (x !== z) values[at + 1] = -values[at + 1];
    if (x !== y) values[at + 2] = -values[at + 2];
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
    this.reflect(this.parents[joint], this.pose, joint * STRIDE + ROTATION);
    this.refresh(joint);
  }

  /** Turns a joint by a rotation in model space. */
  turn(joint: number, by: Quaternion): void {
    this.orient(joint, multiply(by, this.rotation(joint)));
  }

  /** Moves a joint by a distance in model space. */
  shift(joint: number, by: Vector): void {
    const local = this.within(this.parents[joint], by);
    for (let axis = 0; axis < 3; axis++) this.pose[joint * STRIDE + axis] += local[axis];
    this.refresh(joint);
  }

  /** A vector of model space in a joint's own. An axis that is scaled to nothing gets no share. */
  within(joint: number, vector: Vector): Vector {
    if (joint < 0) return vector;
    const axes = this.#axes;
    if (axes && this.isSkewed(joint)) {
      const [x, y, z] = [0, 3, 6].map((axis) => vectorAt(axes, joint * 9 + axis));
      const volume = dot(cross(x, y), z);
      const faces = [cross(y, z), cross(z, x), cross(x, y)];
      if (volume)
        return vectorAt(
          faces.map((face) => dot(face, vector) / volume),
          0,
        );
    }
    const scale = vectorAt(this.placed, joint * STRIDE + SCALE);
    const turned = rotate(inverse(this.rotation(joint)), vector);
    return vectorAt(
      turned.map((part, axis) => scale[axis] && part / scale[axis]),
      0,
    );
  }

  /** How the end of `arm` moves for each radian that a child of `joint` turns about `axis`. */
  sweep(joint: number, axis: Vector, arm: Vector): Vector {
    const about = [...rotate(inverse(this.rotation(joint)), axis)];
    this.reflect(joint, about, 0);
    const moved = Float64Array.from(cross(vectorAt(about, 0), this.within(joint, arm)));
    this.#carry(joint, moved, 0);
    return vectorAt(moved, 0);
  }

  /** Takes the vector at `at` from a joint's own space to the model's. */
  #carry(joint: number, vectors: Float64Array, at: number): void {
    const axes = this.#axes;
    if (axes && this.#skewed[joint]) {
      const [x, y, z] = vectorAt(vectors, at);
      for (let part = 0, from = joint * 9; part < 3; part++, from++)
        vectors[at + part] = axes[from] * x + axes[from + 3] * y + axes[from + 6] * z;
      return;
    }
    const { placed } = this;
    for (let axis = 0; axis < 3; axis++)
      vectors[at + axis] *= placed[joint * STRIDE + SCALE + axis];
    rotateInPlace(placed, joint * STRIDE + ROTATION, 1, vectors, at);
  }

  #placeAxes(joint: number, parent: number): void {
    const axes = (this.#axes ??= new Float64Array(this.parents.length * 9));
    for (let axis = 0, at = joint * 9; axis < 3; axis++, at += 3) {
      axes.fill(0, at, at + 3)[at + axis] = this.pose[joint * STRIDE + SCALE + axis];
      rotateInPlace(this.pose, joint * STRIDE + ROTATION, 1, axes, at);
      if (parent >= 0) this.#carry(parent, axes, at);
    }
  }
}
