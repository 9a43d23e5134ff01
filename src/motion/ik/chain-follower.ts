import { RADIANS_PER_DEGREE } from '../../core/math/scalar.js';
import {
  IDENTITY,
  inverse,
  multiply,
  quaternionAt,
  rotate,
  store,
  toRotationVector,
  type Quaternion,
} from '../../core/math/quat.js';
import { slerp } from '../../core/math/slerp.js';
import { add, length, subtract, unit } from '../../core/math/vec3.js';
import { ROTATION, STRIDE } from '../skeleton/pose.js';
import type { ModelSpacePose } from '../skeleton/model-pose.js';
import { jointsOf, type ChainGoal } from './chains.js';
import type { JointRule } from './rules.js';
import { chainLength, locate } from './joint-point.js';
import { WarmStartSolver, type Corrections } from './warm-start.js';
import { softened } from './two-bone.js';

export interface WeightedGoal extends ChainGoal {
  readonly weight: number;
  readonly soften: number;
}

/** Radians a second. When a goal can only be met from another side, the chain swings round to it. */
export const MAX_TURN: number = 900 * RADIANS_PER_DEGREE;

export function partWay(from: Quaternion, to: Quaternion, fraction: number): Quaternion {
  const out = new Float64Array(4);
  slerp(from, 0, to, 0, fraction, out, 0);
  return quaternionAt(out, 0);
}

/** A goal that asks for only a share of the way from where its tip is now. */
function lessened(posture: ModelSpacePose, goal: ChainGoal, share: number): ChainGoal {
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
function eased(posture: ModelSpacePose, goal: WeightedGoal): ChainGoal {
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
  /** While weights differ: the answer to the heaviest goals alone. */
  lead: Corrections | undefined;
  readonly #posture: ModelSpacePose;
  readonly #all: WarmStartSolver;
  readonly #heaviest: WarmStartSolver;

  constructor(
    posture: ModelSpacePose,
    rest: ModelSpacePose,
    rules: ReadonlyMap<number, JointRule>,
  ) {
    this.#posture = posture;
    this.#all = new WarmStartSolver(posture, rest, rules);
    this.#heaviest = new WarmStartSolver(posture, rest, rules);
  }

  follow(goals: readonly WeightedGoal[], seconds: number): void {
    if (!goals.length) return void ([this.corrections, this.lead] = [[], undefined]);
    const posture = this.#posture;
    posture.catchUp();
    const answers = this.#all.solve(this.#weighed(goals), this.corrections);
    const known = new Map(this.corrections.map(([joint, , shown]) => [joint, shown]));
    const last = answers.map(({ joint, turn }) => known.get(joint) ?? turn);
    const furthest = answers.reduce(
      (most, { turn }, at) =>
        Math.max(most, length(toRotationVector(multiply(turn, inverse(last[at]))))),
      1e-12,
    );
    const share = Math.min(1, (MAX_TURN * seconds) / furthest);
    const weights = new Map<number, number>();
    for (const goal of goals) {
      for (const joint of jointsOf(posture.parents, goal))
        weights.set(joint, Math.max(goal.weight, weights.get(joint) ?? 0));
    }
    this.corrections = answers.map(({ joint, clip, turn }, at) => {
      const shown = share < 1 ? partWay(last[at], turn, share) : turn;
      const weighed = partWay(IDENTITY, shown, weights.get(joint) ?? 0);
      store(multiply(weighed, clip), posture.pose, joint * STRIDE + ROTATION);
      return [joint, turn, shown];
    });
    posture.refresh();
  }

  /**
   * A lighter goal asks for its share of the way from where the heaviest would leave its tip, so one
   * with next to no weight takes nothing from them.
   */
  #weighed(goals: readonly WeightedGoal[]): ChainGoal[] {
    const posture = this.#posture;
    const most = Math.max(...goals.map(({ weight }) => weight));
    const softer = goals.map((goal) => eased(posture, goal));
    const heaviest = softer.filter((_, at) => goals[at].weight === most);
    if (heaviest.length === goals.length) {
      this.lead = undefined;
      return softer;
    }
    const answers = this.#heaviest.solve(heaviest, this.lead ?? this.corrections);
    this.lead = answers.map(({ joint, turn }) => [joint, turn, turn]);
    posture.refresh();
    const lighter = softer.map((goal, at) => lessened(posture, goal, goals[at].weight / most));
    for (const { joint, clip } of answers) store(clip, posture.pose, joint * STRIDE + ROTATION);
    posture.refresh();
    return lighter;
  }
}
