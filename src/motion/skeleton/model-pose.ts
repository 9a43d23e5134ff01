import {
  rotateInPlace,
  turnInto,
  IDENTITY,
  inverse,
  multiply,
  normaliseAt,
  quat,
  quaternionAt,
  rotate,
  type Quaternion,
  type QuaternionOut,
} from '../../core/math/quat.js';
import { cross, dot, vec3, vectorAt, type Vec3, type Vec3Out } from '../../core/math/vec3.js';
import { ROTATION, SCALE, STRIDE, type Pose } from './pose.js';
import type { Skeleton } from './skeleton.js';

/** Scales that differ by less than this share are a file's rounding. */
const UNEVEN = 1e-5;

/** Flags for what a scale does, to its own joint and to all that hangs from it. */
const SKEWED = 1;
const MIRRORED = 2;

function distortionOf(x: number, y: number, z: number): number {
  if (x === y && y === z) return 0;
  const size = Math.abs(x);
  const spread = Math.abs(Math.abs(y) - size) + Math.abs(Math.abs(z) - size);
  return (spread > size * UNEVEN ? SKEWED : 0) | (x < 0 || y < 0 || z < 0 ? MIRRORED : 0);
}

/** Working space. No value in it outlives a call. */
const local = new Float64Array(4);
const subtreeEnds = new WeakMap<Int32Array, Int32Array>();

function endsOf(parents: Int32Array): Int32Array {
  let ends = subtreeEnds.get(parents);
  if (ends) return ends;
  subtreeEnds.set(parents, (ends = parents.map((_, joint) => joint + 1)));
  for (let joint = parents.length - 1; joint > 0; joint--)
    if (parents[joint] >= 0) ends[parents[joint]] = Math.max(ends[parents[joint]], ends[joint]);
  return ends;
}

/**
 * A pose together with where it puts each joint in model space, so that joints can be turned about
 * the model's axes whatever their own. Positions are exact under any scale. Below an uneven one, a
 * turn also stretches what it carries, so it lands only near where a rigid turn would.
 *
 * What hangs from a joint that has moved is placed again only when it is asked for.
 */
export class ModelSpacePose {
  readonly parents: Int32Array;
  readonly pose: Pose;
  readonly #placed: Pose;
  /** 1 for each joint that has to be placed again. */
  readonly #stale: Uint8Array;
  #hasStale = false;
  readonly #waiting: number[] = [];
  /** For each joint, the first after it that does not hang from it. */
  readonly #ends: Int32Array;
  readonly #turn = quat();
  readonly #other = quat();
  readonly #vector = vec3();
  readonly #distortions: Uint8Array;
  /** For skewed joints: their three axes in model space, scaled. */
  #axes: Float64Array | undefined;

  constructor(skeleton: Pick<Skeleton, 'parents' | 'rest'>, pose: Pose = skeleton.rest.slice()) {
    this.parents = skeleton.parents;
    this.pose = pose;
    this.#placed = new Float64Array(this.parents.length * STRIDE);
    this.#distortions = new Uint8Array(this.parents.length);
    this.#stale = new Uint8Array(this.parents.length);
    this.#ends = endsOf(this.parents);
    this.refresh();
  }

  /** Laid out like the pose, in model space. */
  get placed(): Pose {
    this.catchUp();
    return this.#placed;
  }

  /** Call after changing the pose: of one joint's subtree, or by default of all. */
  refresh(top = -1): void {
    this.invalidate(top);
    this.catchUp();
  }

  /** The same, but leaves the work until a joint is asked for. */
  invalidate(top = -1): void {
    const stale = this.#stale;
    const end = top < 0 ? stale.length : this.#ends[top];
    this.#hasStale = true;
    if (top < 0) stale.fill(1);
    else for (let joint = top; joint < end; joint++) stale[joint] = 1;
  }

  /** Places every joint that is waiting. Call before changing the pose a joint at a time. */
  catchUp(): void {
    if (!this.#hasStale) return;
    for (let joint = 0; joint < this.parents.length; joint++)
      if (this.#stale[joint]) this.place(joint);
    this.#hasStale = false;
  }

  /** Works out one joint in model space from its parent, which is already there. */
  place(joint: number): void {
    const { pose } = this;
    const placed = this.#placed;
    this.#stale[joint] = 0;
    const parent = this.parents[joint];
    const at = joint * STRIDE;
    const x = pose[at + SCALE];
    const y = pose[at + SCALE + 1];
    const z = pose[at + SCALE + 2];
    const inherited = parent < 0 ? 0 : this.#distortions[parent];
    if (parent < 0) {
      for (let part = at; part < at + STRIDE; part++) placed[part] = pose[part];
    } else {
      const above = parent * STRIDE;
      if (inherited) {
        for (let part = at; part < at + SCALE; part++) placed[part] = pose[part];
        this.#carry(parent, placed, at);
        this.reflect(parent, placed, at + ROTATION);
      } else {
        placed[at] = pose[at] * placed[above + SCALE];
        placed[at + 1] = pose[at + 1] * placed[above + SCALE + 1];
        placed[at + 2] = pose[at + 2] * placed[above + SCALE + 2];
        rotateInPlace(placed, above + ROTATION, 1, placed, at);
      }
      turnInto(placed, above + ROTATION, 1, inherited ? placed : pose, placed, at + ROTATION);
      for (let axis = 0; axis < 3; axis++) placed[at + axis] += placed[above + axis];
      placed[at + SCALE] = placed[above + SCALE] * x;
      placed[at + SCALE + 1] = placed[above + SCALE + 1] * y;
      placed[at + SCALE + 2] = placed[above + SCALE + 2] * z;
    }
    const distortion = (this.#distortions[joint] = inherited | distortionOf(x, y, z));
    if (distortion & SKEWED) this.#placeAxes(joint, parent);
  }

  /** Whether a joint is skewed or mirrored, or hangs from one that is. */
  isDistorted(joint: number): boolean {
    this.#need(joint);
    return this.#distortions[joint] !== 0;
  }

  /** Whether a joint is scaled unevenly, or hangs from one that is. */
  isSkewed(joint: number): boolean {
    this.#need(joint);
    return joint >= 0 && (this.#distortions[joint] & SKEWED) !== 0;
  }

  /**
   * Takes an axis of turning, or the first three numbers of a rotation, into or out of a joint that
   * a negative scale has mirrored. For any other joint it changes nothing.
   */
  reflect(joint: number, values: Float64Array | number[], at: number): void {
    this.#need(joint);
    if (joint < 0 || !(this.#distortions[joint] & MIRRORED)) return;
    const scale = joint * STRIDE + SCALE;
    const x = this.#placed[scale] < 0;
    const y = this.#placed[scale + 1] < 0;
    const z = this.#placed[scale + 2] < 0;
    if (y !== z) values[at] = -values[at];
    if (x !== z) values[at + 1] = -values[at + 1];
    if (x !== y) values[at + 2] = -values[at + 2];
  }

  position(joint: number, out?: Vec3Out): Vec3 {
    this.#need(joint);
    return vectorAt(this.#placed, joint * STRIDE, out);
  }

  /** Takes −1 for the model itself. */
  rotation(joint: number, out?: QuaternionOut): Quaternion {
    if (joint < 0) return IDENTITY;
    this.#need(joint);
    return quaternionAt(this.#placed, joint * STRIDE + ROTATION, out);
  }

  /** The rotation, in model space, that has taken a joint from how it lies in `rest`. */
  turnFrom(rest: ModelSpacePose, joint: number, out?: QuaternionOut): Quaternion {
    const undone = inverse(rest.rotation(joint, this.#other), this.#other);
    return multiply(this.rotation(joint, this.#turn), undone, out);
  }

  /** Sets a joint's rotation in model space. */
  orient(joint: number, rotation: Quaternion): void {
    const parent = this.parents[joint];
    const at = joint * STRIDE + ROTATION;
    const { pose } = this;
    this.#need(parent);
    for (let part = 0; part < 4; part++) pose[at + part] = rotation[part];
    if (parent >= 0) turnInto(this.#placed, parent * STRIDE + ROTATION, -1, pose, pose, at);
    normaliseAt(pose, at);
    if (parent >= 0 && this.#distortions[parent]) this.reflect(parent, pose, at);
    this.invalidate(joint);
  }

  /** Turns a joint by a rotation in model space. */
  turn(joint: number, by: Quaternion): void {
    const parent = this.parents[joint];
    this.#need(parent);
    if (parent >= 0 && this.#distortions[parent])
      return this.orient(joint, multiply(by, this.rotation(joint, this.#turn), this.#turn));
    // The same turn about the parent's axes needs no place for the joint itself.
    const at = joint * STRIDE + ROTATION;
    for (let part = 0; part < 4; part++) local[part] = by[part];
    if (parent >= 0) rotateInPlace(this.#placed, parent * STRIDE + ROTATION, -1, local, 0);
    turnInto(local, 0, 1, this.pose, this.pose, at);
    normaliseAt(this.pose, at);
    this.invalidate(joint);
  }

  /** Moves a joint by a distance in model space. */
  shift(joint: number, by: Vec3): void {
    const own = this.within(this.parents[joint], by, this.#vector);
    for (let axis = 0; axis < 3; axis++) this.pose[joint * STRIDE + axis] += own[axis];
    this.invalidate(joint);
  }

  /** A vector of model space in a joint's own. An axis that is scaled to nothing gets no share. */
  within(joint: number, vector: Vec3, out: Vec3Out = vec3()): Vec3 {
    if (joint < 0) return vector;
    const unskewed = this.isSkewed(joint) && this.#withinSkewed(joint, vector);
    if (unskewed) return vectorAt(unskewed, 0, out);
    rotate(inverse(this.rotation(joint, this.#other), this.#other), vector, out);
    for (let axis = 0; axis < 3; axis++) {
      const scale = this.#placed[joint * STRIDE + SCALE + axis];
      out[axis] = scale && out[axis] / scale;
    }
    return out;
  }

  /** How the end of `arm` moves for each radian that a child of `joint` turns about `axis`. */
  sweep(joint: number, axis: Vec3, arm: Vec3): Vec3 {
    const about = [...rotate(inverse(this.rotation(joint)), axis)];
    this.reflect(joint, about, 0);
    const moved = Float64Array.from(cross(vectorAt(about, 0), this.within(joint, arm)));
    this.#carry(joint, moved, 0);
    return vectorAt(moved, 0);
  }

  /** By Cramer's rule. Nothing, for a joint that is scaled flat. */
  #withinSkewed(joint: number, vector: Vec3): number[] | undefined {
    const [x, y, z] = [0, 3, 6].map((axis) => vectorAt(this.#axes ?? [], joint * 9 + axis));
    const volume = dot(cross(x, y), z);
    const faces = [cross(y, z), cross(z, x), cross(x, y)];
    return volume ? faces.map((face) => dot(face, vector) / volume) : undefined;
  }

  /** Places a joint that is waiting, after any that it hangs from. */
  #need(joint: number): void {
    if (joint < 0 || !this.#stale[joint]) return;
    const waiting = this.#waiting;
    let count = 0;
    for (let at = joint; at >= 0 && this.#stale[at]; at = this.parents[at]) waiting[count++] = at;
    while (count) this.place(waiting[--count]);
  }

  /** Takes the vector at `at` from a joint's own space to the model's. */
  #carry(joint: number, vectors: Float64Array, at: number): void {
    const axes = this.#axes;
    if (axes && this.isSkewed(joint)) {
      const [x, y, z] = vectorAt(vectors, at);
      for (let part = 0, from = joint * 9; part < 3; part++, from++)
        vectors[at + part] = axes[from] * x + axes[from + 3] * y + axes[from + 6] * z;
      return;
    }
    const placed = this.#placed;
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
