import {
  fromUnitVectors,
  inverse,
  multiply,
  normalised,
  quat,
  quaternionAt,
  rotate,
  store,
  type QuaternionOut,
} from '../../core/math/quat.js';
import { slerp } from '../../core/math/slerp.js';
import { dot, subtract, vec3, vectorAt } from '../../core/math/vec3.js';
import type { Body, Modifier } from '../modifier.js';
import { ROTATION, STRIDE } from '../skeleton/pose.js';
import type { Constraint } from './avatar.js';

/** The roll, aim and rotation constraints of `VRMC_node_constraint`. */
export class Constraints implements Modifier<never> {
  readonly name = 'constraints';
  readonly isActive = true;
  readonly #body: Body;
  readonly #constraints: readonly Constraint[];
  /** The joint's rotation at rest, and the turn in its own space that follows that. */
  readonly #rest = quat();
  readonly #turn = quat();
  readonly #other = quat();
  readonly #from = vec3();
  readonly #to = vec3();

  constructor(body: Body, constraints: readonly Constraint[]) {
    this.#body = body;
    this.#constraints = constraints;
  }

  apply(): void {}

  finish(): void {
    const { posture, rig } = this.#body;
    for (const constraint of this.#constraints) {
      const at = constraint.joint * STRIDE + ROTATION;
      quaternionAt(rig.skeleton.rest, at, this.#rest);
      if (constraint.kind === 'aim') this.#aim(constraint);
      else this.#copy(constraint);
      store(multiply(this.#rest, this.#turn, this.#turn), posture.pose, at);
      if (constraint.weight < 1)
        slerp(this.#rest, 0, posture.pose, at, constraint.weight, posture.pose, at);
      posture.invalidate(constraint.joint);
    }
  }

  capture(): undefined {}

  resume(): void {}

  #aim({ joint, source, axis }: Constraint): void {
    const { posture } = this.#body;
    const frame = this.#other;
    multiply(posture.rotation(posture.parents[joint], frame), this.#rest, frame);
    subtract(posture.position(source, this.#to), posture.position(joint, this.#from), this.#to);
    fromUnitVectors(axis, rotate(inverse(frame, frame), this.#to, this.#to), this.#turn);
  }

  #copy({ kind, source, axis }: Constraint): void {
    const { posture, rig } = this.#body;
    const turn: QuaternionOut = this.#turn;
    const other = this.#other;
    const at = source * STRIDE + ROTATION;
    quaternionAt(posture.pose, at, turn);
    inverse(quaternionAt(rig.skeleton.rest, at, other), other);
    if (kind === 'rotation') return void multiply(other, turn, turn);
    // The source's turn, as its parent sees it, then as the joint does, and only its twist.
    multiply(multiply(turn, other, turn), this.#rest, turn);
    multiply(inverse(this.#rest, other), turn, turn);
    const twist = dot(vectorAt(turn, 0, this.#to), axis);
    for (let part = 0; part < 3; part++) turn[part] = axis[part] * twist;
    normalised(turn, turn);
  }
}
