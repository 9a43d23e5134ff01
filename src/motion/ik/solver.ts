import { hashUnit } from '../../core/math/hash.js';
import { fromRotationVector, multiply, quaternionAt, store } from '../../core/math/quat.js';
import { scaled, type Vec3 } from '../../core/math/vec3.js';
import { ROTATION, STRIDE } from '../skeleton/pose.js';
import type { ModelSpacePose } from '../skeleton/model-pose.js';
import { Chains, type ChainGoal } from './chains.js';
import type { JointRule } from './rules.js';

/** In chain lengths: near enough to stop. */
const CLOSE = 1e-4;
/**
 * What one chain length of error costs, against half the sum of the joints' squared turns. It is so
 * much that a goal within reach is met, while one beyond it still has a single best pose.
 */
const ERROR_COST = 2000;
const MAX_STEPS = 80;
/** In chain lengths. Further off than this, joints slide back toward the clip on their way. */
const FAR = 0.05;
const MIN_CAUTION = 0.02;
/** The share of the way back to the clip's pose that one step slides the joints along the goals. */
const RELAXING_PULL = 0.35;
/** Radians by which each fresh start bends the joints. A straight chain cannot feel its way shorter. */
const NUDGES = [0.15, 0.6, 1.2, 2];

/**
 * Meets several goals at once with the least change of pose. It serves one posture and one shape of
 * goals; their targets may move from one solve to the next.
 */
export class Solver {
  /** The joints that it turns, parents first. */
  readonly joints: readonly number[];
  readonly #posture: ModelSpacePose;
  readonly #rules: ReadonlyMap<number, JointRule>;
  readonly #chains: Chains;
  /** A rotation for each joint: as the clip has it, before the last step, and the best so far. */
  readonly #home: Float64Array;
  readonly #before: Float64Array;
  readonly #best: Float64Array;

  constructor(
    posture: ModelSpacePose,
    rest: ModelSpacePose,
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
    const first = this.#chains.measure(goals);
    let least = this.#approach(goals, first);
    if (least > CLOSE) least = this.#startAfresh(goals, least);
    return least > CLOSE || first > FAR ? least : this.#relax(goals);
  }

  /** Most goals fall to a few bold steps. If these falter, it starts over with careful ones. */
  #approach(goals: readonly ChainGoal[], from: number): number {
    const chains = this.#chains;
    if (from <= CLOSE) return from;
    const shortcut = chains.shortcut();
    let error = from;
    this.#save(this.#before);
    for (let last = Infinity; error > CLOSE && error < last * 0.93;) {
      const pull = (last = error) > FAR ? RELAXING_PULL : 0;
      if (!shortcut) chains.step(goals, this.#home, pull, MIN_CAUTION);
      error = shortcut?.advance(this.#home, pull, MIN_CAUTION) ?? chains.measure(goals);
    }
    if (shortcut) error = chains.measure(goals);
    if (error <= CLOSE) return error;
    this.#load(this.#before);
    return this.#creep(goals, chains.measure(goals));
  }

  /** Takes only steps that lower the cost, so a pose that is already the best stays still. */
  #creep(goals: readonly ChainGoal[], from: number): number {
    const chains = this.#chains;
    let error = from;
    let cost = ERROR_COST * error + chains.strain(this.#home);
    for (let step = 0, caution = 0.05; step < MAX_STEPS && error > CLOSE; step++) {
      this.#save(this.#before);
      const turned = chains.step(
        goals,
        this.#home,
        1 / (1 + ERROR_COST * caution),
        caution + 1 / ERROR_COST,
      );
      const next = chains.measure(goals);
      const nextCost = ERROR_COST * next + chains.strain(this.#home);
      if (nextCost < cost) {
        error = next;
        cost = nextCost;
        caution = Math.max(MIN_CAUTION, caution * 0.4);
      } else {
        this.#load(this.#before);
        chains.measure(goals);
        caution *= 5;
      }
      if (turned < 1e-6) break;
    }
    return error;
  }

  /** A fresh start has to be clearly better, or the pose would flit between two that are alike. */
  #startAfresh(goals: readonly ChainGoal[], from: number): number {
    const chains = this.#chains;
    const floor = chains.shortfall(goals);
    let least = from;
    this.#save(this.#best);
    for (let attempt = 0; attempt < NUDGES.length && least > CLOSE; attempt++) {
      const worthwhile = Math.max(CLOSE, floor + (least - floor) * 0.7 - 0.005);
      if (worthwhile < floor || (floor > 0 && least - floor < 0.01)) break;
      this.#load(this.#home);
      this.#nudge(attempt);
      const error = this.#approach(goals, chains.measure(goals));
      if (error > worthwhile) continue;
      least = error;
      this.#save(this.#best);
    }
    this.#load(this.#best);
    return chains.measure(goals);
  }

  /** Sliding leaves the goals for a moment, so it is judged only once they have been met again. */
  #relax(goals: readonly ChainGoal[]): number {
    const chains = this.#chains;
    const strain = chains.strain(this.#home);
    this.#save(this.#best);
    chains.step(goals, this.#home, RELAXING_PULL, MIN_CAUTION);
    const error = this.#approach(goals, chains.measure(goals));
    if (error <= CLOSE && chains.strain(this.#home) < strain) return error;
    this.#load(this.#best);
    return chains.measure(goals);
  }

  #nudge(attempt: number): void {
    const { pose } = this.#posture;
    for (const joint of this.joints) {
      const at = joint * STRIDE + ROTATION;
      const [x, y, z] = [0, 1, 2].map(
        (axis) => (hashUnit(attempt, at + axis) * 2 - 1) * NUDGES[attempt],
      );
      const limit = this.#rules.get(joint)?.limit;
      const turn: Vec3 = limit && !limit.cone ? scaled(limit.axis, x) : [x, y, z];
      store(multiply(fromRotationVector(turn), quaternionAt(pose, at)), pose, at);
    }
  }

  #save(rotations: Float64Array): void {
    const { pose } = this.#posture;
    for (let at = 0; at < this.joints.length; at++)
      copyRotation(pose, this.joints[at] * STRIDE + ROTATION, rotations, 4 * at);
  }

  #load(rotations: Float64Array): void {
    const { pose } = this.#posture;
    for (let at = 0; at < this.joints.length; at++)
      copyRotation(rotations, 4 * at, pose, this.joints[at] * STRIDE + ROTATION);
  }
}

function copyRotation(source: Float64Array, from: number, out: Float64Array, to: number): void {
  out[to] = source[from];
  out[to + 1] = source[from + 1];
  out[to + 2] = source[from + 2];
  out[to + 3] = source[from + 3];
}
