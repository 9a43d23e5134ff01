import { fract } from '../../core/math/scalar.js';
import type { Sampler, Slot } from '../sampler/sampler.js';
import { MIN_WEIGHT, Mixing } from './mixing.js';
import type { Cursor, MoveNode, Params, Passage } from './node.js';

/** How a mix finds its weights. They add up to 1 or less. */
export interface Weighing {
  weigh(parts: readonly MoveNode[], params: Params, out: Float64Array): void;
  /** The speed over the ground to keep to, if the mix is paced. */
  pace?(params: Params): number;
}

/**
 * Moves mixed by weight. Those that walk share one stride, and the others keep their own time; if
 * none walks, all start and end together.
 */
export class MixNode implements MoveNode {
  readonly hasMarks: boolean;
  readonly #mixing: Mixing;
  readonly #weights: Float64Array;
  readonly #parts: readonly MoveNode[];
  readonly #free: readonly boolean[];
  readonly #weighing: Weighing;
  readonly #walks: boolean;

  constructor(sampler: Sampler, parts: readonly MoveNode[], weighing: Weighing, sync: boolean) {
    const stepping = parts.map((part) => (sync ? part.inStep() : undefined));
    this.hasMarks = parts.some(({ hasMarks }) => hasMarks);
    this.#mixing = new Mixing(sampler);
    this.#weights = new Float64Array(parts.length);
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

  apply(pose: Slot, at: Cursor, params: Params): void {
    const weights = this.#weigh(params);
    for (let part = 0; part < weights.length; part++) {
      if (!(weights[part] >= MIN_WEIGHT)) continue;
      const own = this.#mixing.part(pose, weights[part]);
      this.#parts[part].apply(own, this.#cursorFor(part, at, params), params);
    }
    this.#mixing.finish(pose);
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

  #weigh(params: Params): Float64Array {
    this.#weighing.weigh(this.#parts, params, this.#weights);
    return this.#weights;
  }

  #cursorFor(part: number, at: Cursor, params: Params): Cursor {
    if (!this.#free[part]) return at;
    return { phase: at.clock / (this.#parts[part].seconds(params) || 1), clock: at.clock };
  }

  #naturalSeconds(weights: Float64Array, params: Params): number {
    let sum = 0;
    let total = 0;
    for (let at = 0; at < weights.length; at++) {
      const seconds = this.#parts[at].seconds(params);
      if (this.#free[at] || seconds === 0) continue;
      // The stride goes on, unseen, while all the weight is on standing.
      const weight = Math.max(weights[at], 1e-12);
      sum += weight * seconds;
      total += weight;
    }
    return total ? sum / total : 0;
  }

  #naturalSpeed(weights: Float64Array, params: Params): number {
    const seconds = this.#naturalSeconds(weights, params);
    return this.#parts.reduce((sum, part, at) => {
      const stretch = this.#free[at] || !seconds ? 1 : part.seconds(params) / seconds;
      return sum + weights[at] * part.speed(params) * stretch;
    }, 0);
  }
}
