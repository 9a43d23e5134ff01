import { lerp } from '../../core/math/scalar.js';
import type { Gait } from '../locomotion/gait.js';
import type { Slot } from '../sampler/sampler.js';

/** Live parameters. One that was never set is 0. */
export interface Params {
  get(name: string): number;
}

/** How far a move has got. */
export interface Cursor {
  /** Cycles done. A whole number above 0 is the end of a cycle, not the start of the next. */
  readonly phase: number;
  /** Seconds since it began. */
  readonly clock: number;
}

/** Gathers what happens between two cursors. */
export interface Passage {
  /** Over the ground: x, z and radians about +y. Nothing, where travel is of no use. */
  readonly travel: [number, number, number] | undefined;
  mark(name: string, clock: number): void;
}

/** A compiled move. It keeps nothing between calls, so any number of characters can share it. */
export interface MoveNode {
  /** Whether any clip in it has events. */
  readonly hasMarks: boolean;
  /** For gaits: the parameter that holds their speed. */
  readonly pacedBy?: string | undefined;
  /** Of one cycle. */
  seconds(params: Params): number;
  /** Model units a second over the ground. */
  speed(params: Params): number;
  /** How much of the travel beneath it it replaces, from 0 to 1. */
  cover(params: Params): number;
  /** Lays itself over a pose. */
  apply(pose: Slot, at: Cursor, params: Params): void;
  /** Adds its travel, times `weight`, and if it is `heard` its events. */
  pass(
    from: Cursor,
    to: Cursor,
    params: Params,
    passage: Passage,
    weight: number,
    heard: boolean,
  ): void;
  /** Adds what it has the feet do, times `weight`, while it takes `rate` cycles a second. */
  readGait(gait: Gait, phase: number, rate: number, params: Params, weight: number): void;
  /** Whether it gives nothing at all, as gaits with no standing clip do at no speed. */
  isSilent?(params: Params): boolean;
  /** For a clip that does not end as it starts: the same, made to go round without a jump. */
  looped?(): MoveNode | undefined;
  /** For a move that walks: the same, with one stride to a cycle. */
  inStep(): MoveNode | undefined;
  /** For a move that walks: how far through a stride it is at a phase, from 0 to 1. */
  strideAt(phase: number): number | undefined;
}

export function valueOf(amount: number | string, params: Params): number {
  return typeof amount === 'number' ? amount : params.get(amount);
}

/** The part of a lap that is done, above 0 and up to 1 once it has begun. */
export function withinLap(laps: number): number {
  return laps ? laps - Math.ceil(laps) + 1 : 0;
}

/** More laps than this in one step are a blur, and are not told apart. */
export const MAX_LAPS = 8;

/** Splits a passage at the end of each lap of `cycles`. In the pieces, phases run from 0 to 1. */
export function eachLap(
  from: Cursor,
  to: Cursor,
  cycles: number,
  visit: (from: Cursor, to: Cursor) => void,
): void {
  const [start, end] = [from.phase / cycles, to.phase / cycles];
  const first = Math.floor(start);
  const at = (laps: number, lap: number): Cursor => ({
    phase: laps - lap,
    clock: lerp(from.clock, to.clock, (laps - start) / (end - start)),
  });
  for (let count = 0; start < end && first + count < end && count < MAX_LAPS; count++) {
    const lap = first + count;
    visit(at(Math.max(start, lap), lap), at(Math.min(end, lap + 1), lap));
  }
}
