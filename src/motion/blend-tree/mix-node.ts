import { fract } from '../../core/math/scalar.js';
import type { Rig } from '../rig.js';
import { averagePoses, type Pose } from '../skeleton/pose.js';
import type { Cursor, MoveNode, Params, Passage } from './node.js';

/** Lays several moves over a pose by weight. What the weights leave short of 1 stays as it was. */
export function applyMix(
  rig: Rig,
  pose: Pose,
  weights: readonly number[],
  apply: (part: number, pose: Pose) => void,
): void {
  const active = [...weights.keys()].filter((part) => weights[part] > 0);
  const shares = active.map((part) => weights[part]);
  const left = shares.reduce((sum, share) => sum - share, 1);
  if (!active.length) return;
  if (active.length === 1 && left < 1e-9) return apply(active[0], pose);
  const poses = active.map((part) => {
    const own = rig.borrow(pose);
    apply(part, own);
    return own;
  });
  if (left >= 1e-9) {
    poses.push(rig.borrow(pose));
    shares.push(left);
  }
  averagePoses(pose, poses, shares, rig.joints);
  for (const used of poses) rig.release(used);
}

/** How a mix finds its weights. They add up to 1 or less. */
export interface Weighing {
  weights(parts: readonly MoveNode[], params: Params): number[];
  /** The speed over the ground to keep to, if the mix is paced. */
  pace?(params: Params): number;
}

/**
 * Moves mixed by weight. Those that walk share one stride, and the others keep their own time; if
 * none walks, all start and end together.
 */
export class MixNode implements MoveNode {
  readonly #rig: Rig;
  readonly #parts: readonly MoveNode[];
  readonly #free: readonly boolean[];
  readonly #weighing: Weighing;
  readonly #walks: boolean;

  constructor(rig: Rig, parts: readonly MoveNode[], weighing: Weighing, sync: boolean) {
    const stepping = parts.map((part) => (sync ? part.inStep() : undefined));
    this.#rig = rig;
    this.#walks = stepping.some(Boolean);
    this.#parts = parts.map((part, index) => stepping[index] ?? part);
    this.#free = stepping.map((part) => this.#walks && !part);
    this.#weighing = weighing;
  }

  seconds(params: Params): number {
    const weights = this.#weigh(params);
    const natural = this.#naturalSeconds(weights, params);
    const pace = this.#weighing.pace?.(params);
    const speed = pace ? this.#naturalSpeed(weights, params) : 0;
    return pace && speed ? (natural * speed) / pace : natural;
  }

  speed(params: Params): number {
    return this.#weighing.pace?.(params) ?? this.#naturalSpeed(this.#weigh(params), params);
  }

  cover(params: Params): number {
    return this.#weigh(params).reduce(
      (sum, weight, at) => sum + weight * this.#parts[at].cover(params),
      0,
    );
  }

  apply(pose: Pose, at: Cursor, params: Params): void {
    applyMix(this.#rig, pose, this.#weigh(params), (part, own) => {
      this.#parts[part].apply(own, this.#cursorFor(part, at, params), params);
    });
  }

  pass(
    from: Cursor,
    to: Cursor,
    params: Params,
    passage: Passage,
    weight: number,
    heard: boolean,
  ): void {
    const weights = this.#weigh(params);
    const loudest = weights.indexOf(Math.max(...weights));
    weights.forEach((share, part) => {
      if (share === 0) return;
      const [start, end] = [from, to].map((at) => this.#cursorFor(part, at, params));
      this.#parts[part].pass(
        start,
        end,
        params,
        passage,
        weight * share,
        heard && part === loudest,
      );
    });
  }

  inStep(): MoveNode | undefined {
    return this.#walks ? this : undefined;
  }

  strideAt(phase: number): number | undefined {
    return this.#walks ? fract(phase) : undefined;
  }

  #weigh(params: Params): number[] {
    return this.#weighing.weights(this.#parts, params);
  }

  #cursorFor(part: number, at: Cursor, params: Params): Cursor {
    if (!this.#free[part]) return at;
    return { phase: at.clock / (this.#parts[part].seconds(params) || 1), clock: at.clock };
  }

  #naturalSeconds(weights: readonly number[], params: Params): number {
    let [sum, total] = [0, 0];
    this.#parts.forEach((part, at) => {
      const seconds = part.seconds(params);
      if (this.#free[at] || seconds === 0) return;
      // The stride goes on, unseen, while all the weight is on standing.
      const weight = Math.max(weights[at], 1e-12);
      sum += weight * seconds;
      total += weight;
    });
    return total ? sum / total : 0;
  }

  #naturalSpeed(weights: readonly number[], params: Params): number {
    const seconds = this.#naturalSeconds(weights, params);
    return this.#parts.reduce((sum, part, at) => {
      const stretch = this.#free[at] || !seconds ? 1 : part.seconds(params) / seconds;
      return sum + weights[at] * part.speed(params) * stretch;
    }, 0);
  }
}
