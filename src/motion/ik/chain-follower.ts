import { RADIANS_PER_DEGREE } from '../../core/maths.js';
import {
  IDENTITY,
  inverse,
  multiply,
  normalised,
  quaternionAt,
  rotate,
  store,
  toTurn,
  type Quaternion,
} from '../geometry/quaternion.js';
import { slerp } from '../geometry/slerp.js';
import { add, length, subtract, unit } from '../geometry/vector.js';
import { ROTATION, STRIDE } from '../skeleton/pose.js';
import type { Posture } from '../skeleton/posture.js';
import { jointsOf, type ChainGoal } from './chains.js';
import type { JointRule } from './rules.js';
import { Solver } from './solver.js';
import { chainLength, locate } from './spot.js';
import { softened } from './two-bone.js';

export interface WeightedGoal extends ChainGoal {
  readonly weight: number;
  readonly soften: number;
}

/** For each joint in use: the turn that the solver last gave it, and the turn last shown. */
export type Corrections = [joint: number, solved: Quaternion, shown: Quaternion][];

/** Radians a second. When a goal can only be met from another side, the chain swings round to it. */
const FASTEST_TURN = 900 * RADIANS_PER_DEGREE;

function partWay(from: Quaternion, to: Quaternion, fraction: number): Quaternion {
  const out = new Float64Array(4);
  slerp(from, 0, to, 0, fraction, out, 0);
  return quaternionAt(out, 0);
}

/** A goal that asks for only a share of the way from where its tip is now. */
function lessened(posture: Posture, goal: ChainGoal, share: number): ChainGoal {
  if (share >= 1) return goal;
  const { tip, target, rotation } = goal;
  const toTarget = inverse(posture.rotation(target.joint));
  const gap = rotate(toTarget, subtract(locate(posture, tip), locate(posture, target)));
  return {
    ...goal,
    target: { ...target, offset: add(target.offset, gap, 1 - share) },
    rotation: rotation && partWay(multiply(toTarget, posture.rotation(tip.joint)), rotation, share),
  };
}

/** A goal that is drawn in a little as it nears full reach. */
function eased(posture: Posture, goal: WeightedGoal): ChainGoal {
  const { top, tip, target, soften } = goal;
  if (!soften) return goal;
  const way = subtract(locate(posture, target), posture.position(top));
  const short = softened(length(way), chainLength(posture, top, tip), soften) - length(way);
  const offset = add(
    target.offset,
    rotate(inverse(posture.rotation(target.joint)), unit(way)),
    short,
  );
  return { ...goal, target: { ...target, offset } };
}

/** Solves chains frame after frame, each answer following on from the last. */
export class ChainFollower {
  corrections: Corrections = [];
  readonly #posture: Posture;
  readonly #rest: Posture;
  readonly #rules: ReadonlyMap<number, JointRule>;
  #solver: Solver | undefined;
  #shape = '';

  constructor(posture: Posture, rest: Posture, rules: ReadonlyMap<number, JointRule>) {
    this.#posture = posture;
    this.#rest = rest;
    this.#rules = rules;
  }

  follow(goals: readonly WeightedGoal[], seconds: number): void {
    if (!goals.length) return void (this.corrections = []);
    const posture = this.#posture;
    const solver = this.#solverFor(goals);
    const { joints } = solver;
    const rotationOf = (joint: number): Quaternion =>
      quaternionAt(posture.pose, joint * STRIDE + ROTATION);
    const clip = joints.map(rotationOf);
    const correct = (at: number, by: Quaternion): void =>
      store(multiply(by, clip[at]), posture.pose, joints[at] * STRIDE + ROTATION);
    const known = new Map(this.corrections.map(([joint, ...turns]) => [joint, turns]));
    const heaviest = Math.max(...goals.map(({ weight }) => weight));
    solver.solve(
      goals.map((goal) => lessened(posture, eased(posture, goal), goal.weight / heaviest)),
      () => joints.forEach((joint, at) => correct(at, known.get(joint)?.[0] ?? IDENTITY)),
    );

    const solved = joints.map((joint, at) =>
      normalised(multiply(rotationOf(joint), inverse(clip[at]))),
    );
    const last = joints.map((joint, at) => known.get(joint)?.[1] ?? solved[at]);
    const furthest = solved.reduce(
      (most, turn, at) => Math.max(most, length(toTurn(multiply(turn, inverse(last[at]))))),
      1e-12,
    );
    const share = Math.min(1, (FASTEST_TURN * seconds) / furthest);
    const weights = new Map<number, number>();
    for (const goal of goals) {
      for (const joint of jointsOf(posture.parents, goal))
        weights.set(joint, Math.max(goal.weight, weights.get(joint) ?? 0));
    }
    this.corrections = joints.map((joint, at) => {
      const shown = share < 1 ? partWay(last[at], solved[at], share) : solved[at];
      correct(at, partWay(IDENTITY, shown, weights.get(joint) ?? 0));
      return [joint, solved[at], shown];
    });
    posture.refresh();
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
    if (!this.#solver || shape !== this.#shape)
      this.#solver = new Solver(this.#posture, this.#rest, goals, this.#rules);
    this.#shape = shape;
    return this.#solver;
  }
}
