import { inverse, multiply, quaternionAt, rotate, store, toTurn } from '../geometry/quaternion.js';
import { length, ZERO } from '../geometry/vector.js';
import { ROTATION, STRIDE } from '../skeleton/pose.js';
import { placeJoint, turnInto, type Posture } from '../skeleton/posture.js';
import { isWithin, pathDown } from '../skeleton/skeleton.js';
import { LeastSquares } from './least-squares.js';
import { confine } from './limits.js';
import { FREE, type JointRule } from './rules.js';
import { chainLength, locate, wantedRotation, type Aim } from './spot.js';

/** An aim, and the highest joint that may turn to meet it. */
export interface ChainGoal extends Aim {
  readonly top: number;
}

/** The joints that a goal turns. Its own joint matters only if its rotation moves something. */
export function jointsOf(parents: Int32Array, { top, tip, rotation }: ChainGoal): number[] {
  const path = pathDown(parents, top, tip.joint);
  return rotation || length(tip.offset) > 0 ? path : path.slice(0, -1);
}

/** Radians: the most that one step turns a joint, since the steps are only linear guesses. */
const LONGEST_STEP = 0.8;
/** The error in chain lengths that counts for as much as one radian of orientation. */
const RADIAN_WORTH = 0.2;

/** The joints of some goals, and one step of turning them all toward those goals. */
export class Chains {
  /** The joints that turn, parents first. */
  readonly joints: readonly number[];
  /** The longest chain's length. Lengths are divided by it, so nothing depends on units. */
  readonly #size: number;
  readonly #posture: Posture;
  readonly #rules: readonly JointRule[];
  /** The joints whose places the goals depend on. */
  readonly #affected: Int32Array;
  /** For each goal and joint: 1 if the joint carries the tip, plus 2 if it carries the target. */
  readonly #carries: Uint8Array;
  readonly #system: LeastSquares;
  /** Each freedom's axis in model space, three to a joint. */
  readonly #axes: Float64Array;
  /** Each goal's tip and target, in model space. */
  readonly #ends: Float64Array;

  constructor(
    posture: Posture,
    rest: Posture,
    goals: readonly ChainGoal[],
    rules: ReadonlyMap<number, JointRule>,
  ) {
    const { parents } = posture;
    const ascending = (joints: number[]): number[] => [...new Set(joints)].sort((a, b) => a - b);
    const joints = (this.joints = ascending(goals.flatMap((goal) => jointsOf(parents, goal))));
    const ends = goals.flatMap(({ tip, target }) => [tip.joint, target.joint]);
    const paths = ascending(ends.flatMap((end) => pathDown(parents, -1, end)));
    this.#posture = posture;
    this.#rules = joints.map((joint) => rules.get(joint) ?? FREE);
    this.#affected = Int32Array.from(paths.filter((joint) => joint >= joints[0]));
    const carried = goals.flatMap(({ tip, target }) =>
      joints.map(
        (joint) =>
          Number(isWithin(parents, tip.joint, joint)) +
          2 * Number(isWithin(parents, target.joint, joint)),
      ),
    );
    this.#carries = Uint8Array.from(carried);
    this.#system = new LeastSquares(
      goals.reduce((rows, { rotation }) => rows + (rotation ? 6 : 3), 0),
      joints.length * 3,
    );
    this.#axes = new Float64Array(joints.length * 9);
    this.#ends = new Float64Array(goals.length * 6);
    this.#rules.forEach(({ mobility }, at) => {
      this.#system.mobility.fill(mobility, at * 3, at * 3 + 3);
      this.#axes.set([1, 0, 0, 0, 1, 0, 0, 0, 1], at * 9);
    });
    const lengths = goals.map(({ top, tip }) => chainLength(rest, top, tip));
    this.#size = Math.max(...lengths) || 1;
  }

  /** Brings the joints within their limits, places them, and returns the error in chain lengths. */
  measure(goals: readonly ChainGoal[]): number {
    const posture = this.#posture;
    const { pose, placed, parents } = posture;
    const affected = this.#affected;
    for (let at = 0, next = 0; at < affected.length; at++) {
      const joint = affected[at];
      if (joint === this.joints[next] && this.#rules[next++].limit) this.#confine(next - 1);
      placeJoint(pose, placed, joint, parents[joint]);
    }
    const { error } = this.#system;
    let row = 0;
    for (let index = 0; index < goals.length; index++) {
      const { tip, target, rotation } = goals[index];
      const from = locate(posture, tip);
      const to = locate(posture, target);
      for (let axis = 0; axis < 3; axis++) {
        this.#ends[index * 6 + axis] = from[axis];
        this.#ends[index * 6 + 3 + axis] = to[axis];
        error[row++] = (to[axis] - from[axis]) / this.#size;
      }
      if (!rotation) continue;
      const turn = toTurn(
        multiply(wantedRotation(posture, target, rotation), inverse(posture.rotation(tip.joint))),
      );
      for (let axis = 0; axis < 3; axis++) error[row++] = turn[axis] * RADIAN_WORTH;
    }
    let squared = 0;
    for (let at = 0; at < row; at++) squared += error[at] * error[at];
    return Math.sqrt(squared);
  }

  /**
   * Turns the joints toward the goals as last measured, and by the share `pull` back toward `home`,
   * which has a rotation for each. Returns the largest turn, in radians.
   */
  step(goals: readonly ChainGoal[], home: Float64Array, pull: number, damping: number): number {
    const { change } = this.#system;
    for (let at = 0; at < this.joints.length; at++) {
      this.#fillColumns(goals, at);
      this.#fillPull(home, pull, at);
    }
    this.#system.solve(damping);
    let largest = 0;
    for (let freedom = 0; freedom < change.length; freedom++)
      largest = Math.max(largest, Math.abs(change[freedom]));
    const half = largest > LONGEST_STEP ? LONGEST_STEP / largest / 2 : 0.5;
    for (let at = 0; at < this.joints.length; at++) this.#turn(at, half);
    return largest;
  }

  #confine(at: number): void {
    const { limit } = this.#rules[at];
    if (!limit) return;
    const { pose, parents } = this.#posture;
    const offset = this.joints[at] * STRIDE + ROTATION;
    const [rotation, freedoms] = confine(quaternionAt(pose, offset), limit);
    const parent = this.#posture.rotation(parents[this.joints[at]]);
    store(rotation, pose, offset);
    for (let slot = 0; slot < 3; slot++) {
      const freedom = freedoms.at(slot);
      store(freedom ? rotate(parent, freedom.axis) : ZERO, this.#axes, at * 9 + slot * 3);
      this.#system.blocked[at * 3 + slot] = freedom?.blocked ?? 2;
    }
  }

  #fillColumns(goals: readonly ChainGoal[], at: number): void {
    const { columns, rows } = this.#system;
    const { placed } = this.#posture;
    const axes = this.#axes;
    const ends = this.#ends;
    const pivot = this.joints[at] * STRIDE;
    for (let index = 0, row = 0; index < goals.length; index++) {
      const carries = this.#carries[index * this.joints.length + at];
      const tip = (carries & 1) / this.#size;
      const target = (carries >> 1) / this.#size;
      const end = index * 6;
      const x = tip * (ends[end] - placed[pivot]) - target * (ends[end + 3] - placed[pivot]);
      const y =
        tip * (ends[end + 1] - placed[pivot + 1]) - target * (ends[end + 4] - placed[pivot + 1]);
      const z =
        tip * (ends[end + 2] - placed[pivot + 2]) - target * (ends[end + 5] - placed[pivot + 2]);
      const oriented = goals[index].rotation !== undefined;
      const turning = ((carries & 1) - (carries >> 1)) * RADIAN_WORTH;
      for (let freedom = at * 3; freedom < at * 3 + 3; freedom++) {
        const axis = freedom * 3;
        const out = freedom * rows + row;
        columns[out] = axes[axis + 1] * z - axes[axis + 2] * y;
        columns[out + 1] = axes[axis + 2] * x - axes[axis] * z;
        columns[out + 2] = axes[axis] * y - axes[axis + 1] * x;
        for (let part = 0; oriented && part < 3; part++)
          columns[out + 3 + part] = axes[axis + part] * turning;
      }
      row += oriented ? 6 : 3;
    }
  }

  #fillPull(home: Float64Array, share: number, at: number): void {
    const { pull } = this.#system;
    if (share === 0) {
      pull[at * 3] = pull[at * 3 + 1] = pull[at * 3 + 2] = 0;
      return;
    }
    const joint = this.joints[at];
    const back = multiply(
      inverse(quaternionAt(this.#posture.pose, joint * STRIDE + ROTATION)),
      quaternionAt(home, at * 4),
    );
    // 6·sin / (2 + cos) of half an angle is the angle, to 1% as far as 120°.
    const factor = (share * (back[3] < 0 ? -6 : 6)) / (2 + Math.abs(back[3]));
    const way = rotate(quaternionAt(this.#posture.placed, joint * STRIDE + ROTATION), [
      back[0],
      back[1],
      back[2],
    ]);
    const axes = this.#axes;
    for (let freedom = at * 3; freedom < at * 3 + 3; freedom++) {
      pull[freedom] =
        factor *
        (axes[freedom * 3] * way[0] +
          axes[freedom * 3 + 1] * way[1] +
          axes[freedom * 3 + 2] * way[2]);
    }
  }

  #turn(at: number, half: number): void {
    const { change } = this.#system;
    const axes = this.#axes;
    let x = 0;
    let y = 0;
    let z = 0;
    for (let freedom = at * 3; freedom < at * 3 + 3; freedom++) {
      x += axes[freedom * 3] * change[freedom] * half;
      y += axes[freedom * 3 + 1] * change[freedom] * half;
      z += axes[freedom * 3 + 2] * change[freedom] * half;
    }
    const { pose, parents } = this.#posture;
    const joint = this.joints[at];
    const local = rotate(inverse(this.#posture.rotation(parents[joint])), [x, y, z]);
    const w = 1 / Math.sqrt(1 + x * x + y * y + z * z);
    turnInto(local[0] * w, local[1] * w, local[2] * w, w, pose, pose, joint * STRIDE + ROTATION);
  }
}
