import { clamp } from '../../core/math/scalar.js';
import type { Gait } from '../locomotion/gait.js';
import type { Frames, Sampler, Slot } from '../sampler/sampler.js';
import type { Mask } from '../skeleton/pose.js';
import { valueOf, type Cursor, type MoveNode, type Params, type Passage } from './node.js';

export interface Shaping {
  readonly rate: number;
  readonly weight: number | string;
  readonly mask: Mask | undefined;
  /** For an additive move, what counts as no change: the rest pose, or a clip's first frame. */
  readonly reference: 'rest' | Frames | undefined;
}

/** Another move at a different pace or weight, on some joints only, or on top of what is there. */
export class ShapedNode implements MoveNode {
  readonly hasMarks: boolean;
  readonly pacedBy: string | undefined;
  readonly #sampler: Sampler;
  readonly #inner: MoveNode;
  readonly #shaping: Shaping;
  readonly #hipsShare: number;

  constructor(sampler: Sampler, inner: MoveNode, shaping: Shaping) {
    this.hasMarks = inner.hasMarks;
    this.pacedBy = inner.pacedBy;
    this.#sampler = sampler;
    this.#hipsShare = shaping.mask?.[sampler.rig.skeleton.roles.get('hips') ?? 0] ?? 1;
    this.#inner = inner;
    this.#shaping = shaping;
  }

  seconds(params: Params): number {
    return this.#inner.seconds(params) / this.#shaping.rate;
  }

  speed(params: Params): number {
    return this.#inner.speed(params) * this.#shaping.rate * this.#carrying(params);
  }

  cover(params: Params): number {
    return this.#inner.cover(params) * this.#carrying(params);
  }

  apply(pose: Slot, at: Cursor, params: Params): void {
    const { mask, reference } = this.#shaping;
    const weight = this.#weight(params);
    if (weight === 0) return;
    if (weight === 1 && !mask && !reference) return this.#inner.apply(pose, at, params);
    const sampler = this.#sampler;
    const under = reference ? sampler.borrow(sampler.rest) : pose;
    if (reference && reference !== 'rest') sampler.sample(under, reference, 0);
    const own = sampler.borrow(under);
    this.#inner.apply(own, at, params);
    if (reference) sampler.add(pose, under, own, weight, mask);
    else sampler.mix(pose, own, weight, mask);
    sampler.release(own);
    if (reference) sampler.release(under);
  }

  pass(
    from: Cursor,
    to: Cursor,
    params: Params,
    passage: Passage,
    weight: number,
    heard: boolean,
  ): void {
    this.#inner.pass(
      from,
      to,
      params,
      passage,
      weight * this.#carrying(params),
      heard && this.#weight(params) > 0,
    );
  }

  readGait(gait: Gait, phase: number, rate: number, params: Params, weight: number): void {
    const share = weight * this.#carrying(params);
    if (share > 0) this.#inner.readGait(gait, phase, rate, params, share);
  }

  looped(): MoveNode | undefined {
    const inner = this.#inner.looped?.();
    return inner && new ShapedNode(this.#sampler, inner, this.#shaping);
  }

  inStep(): MoveNode | undefined {
    const inner = this.#inner.inStep();
    return inner && new ShapedNode(this.#sampler, inner, this.#shaping);
  }

  strideAt(phase: number): number | undefined {
    return this.#inner.strideAt(phase);
  }

  #weight(params: Params): number {
    return clamp(valueOf(this.#shaping.weight, params), 0, 1);
  }

  /** A move carries the body only so far as it has the hips. */
  #carrying(params: Params): number {
    return this.#shaping.reference ? 0 : this.#weight(params) * this.#hipsShare;
  }
}
