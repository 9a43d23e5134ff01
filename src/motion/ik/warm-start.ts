import {
  IDENTITY,
  inverse,
  multiply,
  normalised,
  quaternionAt,
  store,
  type Quaternion,
} from '../../core/math/quat.js';
import { ROTATION, STRIDE } from '../skeleton/pose.js';
import type { ModelSpacePose } from '../skeleton/model-pose.js';
import type { ChainGoal } from './chains.js';
import type { JointRule } from './rules.js';
import { Solver } from './solver.js';

/** For each joint in use: the turn that the solver last gave it, and the turn last shown. */
export type Corrections = [joint: number, solved: Quaternion, shown: Quaternion][];

/** Solves one set of goals frame after frame, keeping its solver while their shape stays. */
export class WarmStartSolver {
  readonly #create: (goals: readonly ChainGoal[]) => Solver;
  readonly #posture: ModelSpacePose;
  #solver: Solver | undefined;
  #shape = '';

  constructor(
    posture: ModelSpacePose,
    rest: ModelSpacePose,
    rules: ReadonlyMap<number, JointRule>,
  ) {
    this.#posture = posture;
    this.#create = (goals): Solver => new Solver(posture, rest, goals, rules);
  }

  /** Starts from `last`, and leaves the posture solved. Gives each joint's clip pose, and its turn. */
  solve(
    goals: readonly ChainGoal[],
    last: Corrections,
  ): { joint: number; clip: Quaternion; turn: Quaternion }[] {
    const { pose } = this.#posture;
    const solver = this.#solverFor(goals);
    const { joints } = solver;
    const rotationOf = (joint: number): Quaternion => quaternionAt(pose, joint * STRIDE + ROTATION);
    const clip = joints.map(rotationOf);
    const known = new Map(last.map(([joint, solved]) => [joint, solved]));
    solver.solve(goals, () =>
      joints.forEach((joint, at) =>
        store(multiply(known.get(joint) ?? IDENTITY, clip[at]), pose, joint * STRIDE + ROTATION),
      ),
    );
    return joints.map((joint, at) => ({
      joint,
      clip: clip[at],
      turn: normalised(multiply(rotationOf(joint), inverse(clip[at]))),
    }));
  }

  #solverFor(goals: readonly ChainGoal[]): Solver {
    const shape = goals
      .map(({ top, tip, target, rotation }) => [
        top,
        tip.joint,
        tip.offset,
        target.joint,
        !rotation,
      ])
      .join();
    if (!this.#solver || shape !== this.#shape) this.#solver = this.#create(goals);
    this.#shape = shape;
    return this.#solver;
  }
}
