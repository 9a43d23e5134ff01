import { fract } from '../../core/math/scalar.js';
import type { Gait } from '../locomotion/gait.js';
import type { Sampler, Slot } from '../sampler/sampler.js';
import { ClipNode } from './clip-node.js';
import { MIN_WEIGHT, Mixing } from './mixing.js';
import type { Cursor, MoveNode, Params, Passage } from './node.js';

/** How a mix finds its weights. They add up to 1 or less. */
export interface Weighing {
  weigh(parts: readonly MoveNode[], params: Params, out: Float64Array): void;
  /** The parameter that holds a speed over the ground to keep to. */
  readonly pacedBy?: string;
}

/**
 * Moves mixed by weight. Those that walk share one stride, and the others keep their own time; if
 * none walks, all start and end together.
 */
export class MixNode implements MoveNode {
  readonly hasMarks: boolean;
  readonly pacedBy: string | undefined;
  readonly #from = { phase: -0, clock: -0 };
  readonly #to = { phase: -0, clock: -0 };
  readonly #mixing: Mixing;
  readonly #weights: Float64Array;
  readonly #parts: readonly MoveNode[];
  readonly #free: readonly boolean[];
  readonly #weighing: Weighing;
  readonly #walks: boolean;
  /** Whether any part does not walk, and the slowest that does. */
  readonly #stands: boolean;
  readonly #slowest: number;
  /** Whether the pace alone settles all that follows, which is asked for several times a step. */
  readonly #isPlain: boolean;
  #weighedAt = NaN;
  /** For gaits, as last weighed: their mix at its own pace. */
  readonly #natural = { seconds: -0, speed: -0 };

  constructor(sampler: Sampler, parts: readonly MoveNode[], weighing: Weighing, sync: boolean) {
    const stepping = parts.map((part) => (sync ? part.inStep() : undefined));
    this.hasMarks = parts.some(({ hasMarks }) => hasMarks);
    this.#mixing = new Mixing(sampler);
    this.#weights = new Float64Array(parts.length);
    this.#walks = stepping.some(Boolean);
    this.#parts = parts.map((part, index) => stepping[index] ?? part);
    this.#free = stepping.map((part) => this.#walks && !part);
    this.#weighing = weighing;
    this.pacedBy = weighing.pacedBy;
    this.#isPlain = this.pacedBy !== undefined && parts.every((part) => part instanceof ClipNode);
    this.#stands = stepping.some((part) => !part);
    const speeds = stepping.map((part) => part?.speed({ get: () => 0 }) ?? Infinity);
    this.#slowest = speeds.indexOf(Math.min(...speeds));
  }

  seconds(params: Params): number {
    const weights = this.#weigh(params);
    const pace = this.#pace(params);
    if (!pace) return this.#naturalSeconds(weights, params);
    const { seconds, speed } = this.#natural;
    return speed ? (seconds * speed) / pace : seconds;
  }

  speed(params: Params): number {
    if (this.pacedBy !== undefined) return this.#pace(params);
    return this.#naturalSpeed(this.#weigh(params), params);
  }

  cover(params: Params): number {
    const weights = this.#weigh(params);
    let sum = 0;
    for (let at = 0; at < weights.length; at++) sum += weights[at] * this.#parts[at].cover(params);
    return sum;
  }

  isSilent(params: Params): boolean {
    return this.pacedBy !== undefined && !this.#stands && !(params.get(this.pacedBy) > 0);
  }

  apply(pose: Slot, at: Cursor, params: Params): void {
    const weights = this.#weigh(params);
    for (let part = 0; part < weights.length; part++) {
      if (!(weights[part] >= MIN_WEIGHT)) continue;
      const own = this.#mixing.part(pose, weights[part]);
      this.#parts[part].apply(own, this.#cursorFor(part, at, params, this.#to), params);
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
    let loudest = 0;
    for (let part = 1; part < weights.length; part++)
      if (weights[part] > weights[loudest]) loudest = part;
    for (let part = 0; part < weights.length; part++) {
      if (weights[part] === 0) continue;
      const start = this.#cursorFor(part, from, params, this.#from);
      const end = this.#cursorFor(part, to, params, this.#to);
      const share = weight * weights[part];
      this.#parts[part].pass(start, end, params, passage, share, heard && part === loudest);
    }
  }

  readGait(gait: Gait, phase: number, rate: number, params: Params, weight: number): void {
    const weights = this.#weigh(params);
    const isPaced = this.pacedBy !== undefined && this.#walks;
    if (isPaced) gait.hurry = this.#pace(params) / this.#natural.speed || 1;
    for (let part = 0; part < weights.length; part++) {
      // Standing gaits still tell of their stride, which is where a start begins.
      const share =
        isPaced && part === this.#slowest ? Math.max(weights[part], 1e-12) : weights[part];
      if (share > 0) this.#parts[part].readGait(gait, phase, rate, params, weight * share);
    }
  }

  inStep(): MoveNode | undefined {
    return this.#walks ? this : undefined;
  }

  strideAt(phase: number): number | undefined {
    return this.#walks ? fract(phase) : undefined;
  }

  #weigh(params: Params): Float64Array {
    const pace = this.#pace(params);
    if (this.#isPlain && pace === this.#weighedAt) return this.#weights;
    this.#weighedAt = pace;
    this.#weighing.weigh(this.#parts, params, this.#weights);
    if (this.pacedBy === undefined) return this.#weights;
    this.#natural.seconds = this.#naturalSeconds(this.#weights, params);
    this.#natural.speed = this.#naturalSpeed(this.#weights, params);
    return this.#weights;
  }

  /** The speed to keep to, or 0 if the mix is not paced. */
  #pace(params: Params): number {
    return this.pacedBy === undefined ? 0 : Math.max(0, params.get(this.pacedBy));
  }

  #cursorFor(
    part: number,
    at: Cursor,
    params: Params,
    out: { phase: number; clock: number },
  ): Cursor {
    if (!this.#free[part]) return at;
    out.phase = at.clock / (this.#parts[part].seconds(params) || 1);
    out.clock = at.clock;
    return out;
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
    let sum = 0;
    for (let at = 0; at < weights.length; at++) {
      if (weights[at] === 0) continue;
      const part = this.#parts[at];
      const stretch = this.#free[at] || !seconds ? 1 : part.seconds(params) / seconds;
      sum += weights[at] * part.speed(params) * stretch;
    }
    return sum;
  }
}
