/**
 * One spring bone, by Verlet integration as VRM's `VRMC_springBone` describes it: the end keeps its
 * speed less drag, is pulled toward where the clips point the bone, keeps the bone's length, and is
 * pushed out of colliders. The bone then turns to point at it.
 */
import { rotateInPlace, turnInto } from '../../core/math/quat.js';
import { clamp, pow } from '../../core/math/scalar.js';
import { length, unit, type Vec3 } from '../../core/math/vec3.js';
import { ROTATION, STRIDE, type Pose } from '../skeleton/pose.js';
import { frame, type Frame, type Space } from './frames.js';
import type { Obstacle } from './obstacle.js';
import type { SpringBone } from './spring-rig.js';

/** Steps a second that VRM's numbers are tuned for. */
const TUNED = 60;
/** With none at all, a spring would never come to rest. */
const LEAST_DRAG = 0.02;

/** What a bone hangs from and meets. */
export interface Surroundings {
  readonly parent: Frame;
  /** The parent's scale in model space. */
  readonly scale: Vec3;
  /** The bone's `tail`, in model units. */
  readonly tail: Vec3;
  readonly space: Space;
  readonly obstacles: readonly Obstacle[];
}

export class Pendulum {
  readonly bone: SpringBone;
  /** After its last swing. */
  readonly frame: Frame = frame();
  /** In model space: where its end is, and how far that went in the last step. */
  readonly end: Float64Array = new Float64Array(6);
  /** In model space, in model units a second: gravity, then the air's velocity. */
  readonly forces: Float64Array = new Float64Array(6);
  readonly #parent: Frame;
  readonly #drift: Frame;
  readonly #obstacles: readonly Obstacle[];
  /** The parent's scale; then the signs by which its mirroring changes the axis of a turn. */
  readonly #scale: Float64Array;
  readonly #axis: Float64Array;
  readonly #length: number;
  readonly #stiffness: number;
  /** Where the joint starts in a pose. */
  readonly #at: number;
  /** Where the end is going, and its radius. */
  readonly #ball = new Float64Array(4);
  /** The way that the clips point the bone, in model space. */
  readonly #pointing = new Float64Array(3);
  /** For one step: the share of speed that is kept, and how far a force and the air move the end. */
  #keep = 0.5;
  #pull = 0.5;
  #blow = 0.5;

  constructor(bone: SpringBone, { parent, scale, tail, space, obstacles }: Surroundings) {
    const [x, y, z] = scale.map((part) => (part < 0 ? -1 : 1));
    this.bone = bone;
    this.#parent = parent;
    this.#drift = space.drift;
    this.#obstacles = obstacles;
    this.#scale = Float64Array.of(...scale, y * z, x * z, x * y);
    this.#axis = Float64Array.from(unit(tail));
    this.#length = length(tail);
    this.#stiffness = bone.stiffness;
    this.#at = bone.joint * STRIDE;
    this.#ball[3] = bone.radius;
    this.forces[1] = bone.gravity[1];
  }

  /** Scales drag and forces to a step, so that the speed at which they balance is the same for any. */
  tune(seconds: number): void {
    const drag = clamp(this.bone.drag, LEAST_DRAG, 1);
    this.#keep = drag < 1 ? pow(1 - drag, seconds * TUNED) : 0;
    this.#blow = seconds * (1 - this.#keep);
    this.#pull = this.#blow / drag;
  }

  /** Puts the bone where the clips have it. */
  hang(pose: Pose): void {
    const own = this.frame;
    const parent = this.#parent;
    const scale = this.#scale;
    const at = this.#at;
    own[0] = pose[at] * scale[0];
    own[1] = pose[at + 1] * scale[1];
    own[2] = pose[at + 2] * scale[2];
    own[3] = pose[at + 3] * scale[3];
    own[4] = pose[at + 4] * scale[4];
    own[5] = pose[at + 5] * scale[5];
    own[6] = pose[at + 6];
    rotateInPlace(parent, ROTATION, 1, own, 0);
    turnInto(parent, ROTATION, 1, own, own, ROTATION);
    own[0] += parent[0];
    own[1] += parent[1];
    own[2] += parent[2];
    this.#pointing[0] = this.#axis[0];
    this.#pointing[1] = this.#axis[1];
    this.#pointing[2] = this.#axis[2];
    rotateInPlace(own, ROTATION, 1, this.#pointing, 0);
  }

  /** Puts its end where the bone points, at rest. */
  rest(): void {
    this.end.fill(0);
    for (let axis = 0; axis < 3; axis++)
      this.end[axis] = this.frame[axis] + this.#pointing[axis] * this.#length;
  }

  swing(): void {
    const { end, forces } = this;
    const ball = this.#ball;
    const drift = this.#drift;
    if (drift[ROTATION + 3] !== 1) {
      rotateInPlace(drift, ROTATION, 1, end, 0);
      rotateInPlace(drift, ROTATION, 1, end, 3);
    }
    for (let axis = 0; axis < 3; axis++) {
      const force = this.#pointing[axis] * this.#stiffness + forces[axis];
      end[axis] += drift[axis];
      ball[axis] =
        end[axis] + end[axis + 3] * this.#keep + force * this.#pull + forces[axis + 3] * this.#blow;
    }
    this.#tether();
    for (let at = 0; at < this.#obstacles.length; at++)
      if (this.#obstacles[at].push(ball)) this.#tether();
    for (let axis = 0; axis < 3; axis++) {
      end[axis + 3] = ball[axis] - end[axis];
      end[axis] = ball[axis];
    }
  }

  /** Turns the joint, by the shortest way, to point at its end. */
  point(pose: Pose): void {
    const { frame: own, end } = this;
    const from = this.#pointing;
    const x = end[0] - own[0];
    const y = end[1] - own[1];
    const z = end[2] - own[2];
    const tx = from[1] * z - from[2] * y;
    const ty = from[2] * x - from[0] * z;
    const tz = from[0] * y - from[1] * x;
    const tw = Math.sqrt(x * x + y * y + z * z) + from[0] * x + from[1] * y + from[2] * z;
    const size = Math.sqrt(tx * tx + ty * ty + tz * tz + tw * tw);
    // An end that is exactly behind has no shortest way, for the one step that it stays there.
    if (!(size > 1e-12 * this.#length)) return;
    const at = this.#at + ROTATION;
    const shrink = 1 / size;
    pose[at] = tx * shrink;
    pose[at + 1] = ty * shrink;
    pose[at + 2] = tz * shrink;
    pose[at + 3] = tw * shrink;
    turnInto(pose, at, 1, own, own, ROTATION);
    pose[at] = own[3];
    pose[at + 1] = own[4];
    pose[at + 2] = own[5];
    pose[at + 3] = own[6];
    turnInto(this.#parent, ROTATION, -1, pose, pose, at);
    pose[at] *= this.#scale[3];
    pose[at + 1] *= this.#scale[4];
    pose[at + 2] *= this.#scale[5];
  }

  #tether(): void {
    const ball = this.#ball;
    const head = this.frame;
    const x = ball[0] - head[0];
    const y = ball[1] - head[1];
    const z = ball[2] - head[2];
    const stretch = this.#length / Math.max(1e-30, Math.sqrt(x * x + y * y + z * z));
    ball[0] = head[0] + x * stretch;
    ball[1] = head[1] + y * stretch;
    ball[2] = head[2] + z * stretch;
  }
}
