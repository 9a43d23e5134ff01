import { hashUnit } from '../../core/hash.js';
import { fromTurn, multiply, quaternionAt, store } from '../geometry/quaternion.js';
import { scaled, type Vector } from '../geometry/vector.js';
import { ROTATION, STRIDE } from '../skeleton/pose.js';
import type { Posture } from '../skeleton/posture.js';
import { Chains, type ChainGoal } from './chains.js';
import type { JointRule } from './rules.js';

/** In chain lengths: near enough to stop. */
const CLOSE = 1e-4;
/** Steps that also draw the joints back toward the clip's pose, and how strongly. */
const RELAXING_STEPS = 4;
const PULL = 0.6;
const MOST_CLOSING_STEPS = 60;
/** Radians by which each fresh start bends the joints. A straight chain cannot feel its way shorter. */
const NUDGES = [0.15, 0.8, 1.6];

/**
 * Meets several goals at once with the least change of pose. It serves one posture and one shape of
 * goals; their targets may move from one solve to the next.
 */
export class Solver {
  /** The joints that it turns, parents first. */
  readonly joints: readonly number[];
  readonly #posture: Posture;
  readonly #rules: ReadonlyMap<number, JointRule>;
  readonly #chains: Chains;
  /** A rotation for each joint: as the clip has it, before the last step, and the best so far. */
  readonly #home: Float64Array;
  readonly #before: Float64Array;
  readonly #best: Float64Array;

  constructor(
    posture: Posture,
    rest: Posture,
    goals: readonly ChainGoal[],
    rules: ReadonlyMap<number, JointRule>,
  ) {
    this.#posture = posture;
    this.#rules = rules;
    this.#chains = new Chains(posture, rest, goals, rules);
    this.joints = this.#chains.joints;
    [this.#home, this.#before, this.#best] = [0, 1, 2].map(
      () => new Float64Array(this.joints.length * 4),
    );
  }

  /**
   * Turns the posture's joints, and returns the error that is left, in chain lengths. `start` puts
   * them near the last answer, so that the next follows on from it. Only the joints on the way to
   * the goals are placed: refresh the posture before reading others.
   */
  solve(goals: readonly ChainGoal[], start?: () => void): number {
    this.#save(this.#home);
    start?.();
    let least = this.#descend(goals);
    if (least <= CLOSE) return least;
    this.#save(this.#best);
    // A fresh start has to be clearly better, or the pose would flit between two that are alike.
    for (let attempt = 0; attempt < NUDGES.length && least > CLOSE; attempt++) {
      this.#load(this.#home);
      this.#nudge(attempt);
      const error = this.#descend(goals);
      if (error > CLOSE && error > least * 0.7 - 0.005) continue;
      least = error;
      this.#save(this.#best);
    }
    this.#load(this.#best);
    return this.#chains.measure(goals);
  }

  #descend(goals: readonly ChainGoal[]): number {
    const chains = this.#chains;
    let error = chains.measure(goals);
    // Damping that grows with the error matches how the chain's path curves, and vanishes at the goal.
    for (let step = 0; step < RELAXING_STEPS; step++) {
      const turned = chains.step(goals, this.#home, PULL, 0.15 * error + 1e-6);
      error = chains.measure(goals);
      if (turned < 1e-5) break;
    }
    for (let step = 0, caution = 0.05; step < MOST_CLOSING_STEPS && error > CLOSE; step++) {
      this.#save(this.#before);
      const turned = chains.step(goals, this.#home, 0, caution * error + 1e-9);
      const next = chains.measure(goals);
      if (next < error) {
        error = next;
        caution *= 0.5;
      } else {
        this.#load(this.#before);
        chains.measure(goals);
        caution *= 6;
      }
      if (turned < 1e-5) break;
    }
    return error;
  }

  #nudge(attempt: number): void {
    const { pose } = this.#posture;
    for (const joint of this.joints) {
      const at = joint * STRIDE + ROTATION;
      const [x, y, z] = [0, 1, 2].map(
        (axis) => (hashUnit(attempt, at + axis) * 2 - 1) * NUDGES[attempt],
      );
      const limit = this.#rules.get(joint)?.limit;
      const turn: Vector = limit && !limit.cone ? scaled(limit.axis, x) : [x, y, z];
      store(multiply(fromTurn(turn), quaternionAt(pose, at)), pose, at);
    }
  }

  #save(rotations: Float64Array): void {
    const { pose } = this.#posture;
    for (let at = 0; at < rotations.length; at++)
      rotations[at] = pose[this.joints[at >> 2] * STRIDE + ROTATION + (at & 3)];
  }

  #load(rotations: Float64Array): void {
    const { pose } = this.#posture;
    for (let at = 0; at < rotations.length; at++)
      pose[this.joints[at >> 2] * STRIDE + ROTATION + (at & 3)] = rotations[at];
  }
}
