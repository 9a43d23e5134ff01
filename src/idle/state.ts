import { hashText, hashUnit } from '../core/math/hash.js';
import { lerp } from '../core/math/scalar.js';
import { deriveSeed, type Seed } from '../core/math/random.js';
import { draw, toRange, type Rng } from './sample.js';
import type { Plan } from './plan.js';
import * as Stream from './streams.js';
import type { IdleCause, IdleParams } from './types.js';

/** One play of a clip, or one rest. */
export interface Span {
  /** Empty where the layer has nothing to play. */
  readonly clip: string;
  /** This clip, or else the last that there was. */
  readonly shown: string;
  readonly cause: IdleCause;
  readonly start: number;
  /** Unless it is cut short. */
  readonly end: number;
  readonly rate: number;
  readonly repeat: number;
}

/** Reads `offset + time × speed`. */
interface Clock {
  offset: number;
  speed: number;
}

/**
 * Waits run on the layer's own clock, which slows with intensity and stops during an interrupt,
 * a hold or a claim. That is how idling resumes where it was.
 */
export interface LayerState extends Clock {
  readonly key: number;
  /** Numbers drawn so far, from each stream. */
  readonly draws: number[];
  /** The latest first, then those that a time within the last step can still fall in. */
  readonly spans: Span[];
  /** Whether the latest span is a clip that has not ended. */
  busy: boolean;
  /** The last clip's: 0 if the layer chose it. */
  priority: number;
  /** The chance of each follow-up to the last clip. */
  next: Readonly<Record<string, number>>;
  /** The clip that it is told to hold. */
  hold: string;
  /** A stage's clip, waiting for the layer to be free. */
  enter: string;
  /** When the rest clip began, on the copy's clock. */
  rest: number;
  /** On the layer's clock, as are the next three. */
  lastTurn: number;
  nextTurn: number;
  /** For each break in seconds. */
  lastBreaks: number[];
  nextBreaks: number[];
  /** Seconds that each is booked after the time that it drew. Absent until one is put off. */
  delays?: number[];
  /** For each break in turns, how many turns off it is: 0 or less while it waits for another. */
  turns: number[];
  /** For each cue, its recent picks, the latest first. */
  readonly picks: Record<number, string[]>;
}

/** A copy's own clock runs at its intensity. */
export interface CopyState extends Clock {
  readonly index: number;
  readonly layers: LayerState[];
  /** Its parameters, and the name of its stage. */
  params: IdleParams;
  stage: number;
  /** The moment that it has been worked out to. */
  time: number;
  /** When it next has something to do. */
  due: number;
  /** When it was last disturbed. */
  alone: number;
  /** From 0 to 1: where in each stage's range it moves on. */
  patience: number;
  /** When each clip with a cooldown may next be chosen. */
  cooldown: Readonly<Record<string, number>>;
}

export function diceOf({ key, draws }: Pick<LayerState, 'key' | 'draws'>, stream: number): Rng {
  return () => hashUnit(key, draws[stream]++ * 8 + stream);
}

export function clockAt(clock: Clock, time: number): number {
  return clock.offset + time * clock.speed;
}

/** The time at which a clock will show a reading. */
export function timeAt(clock: Clock, reading: number): number {
  return clock.speed ? (reading - clock.offset) / clock.speed : Infinity;
}

export function setSpeed(clock: Clock, time: number, speed: number): void {
  clock.offset += time * (clock.speed - speed);
  clock.speed = speed;
}

/** When a copy that is left alone sinks into its next stage. */
export function stageDue(plan: Plan, copy: CopyState): number {
  const next = plan.stages[copy.stage + 1];
  if (!next || copy.layers.some(({ hold }) => hold)) return Infinity;
  return copy.alone + lerp(...toRange(next[1].after), copy.patience);
}

export function restSpan(clip: string, start: number, shown: string): Span {
  return { clip, shown, cause: 'rest', start, end: Infinity, rate: 1, repeat: Infinity };
}

/** A copy part of the way through its first waits, so that it is out of step with the others. */
export function createCopy(
  plan: Plan,
  seed: Seed,
  index: number,
  params: IdleParams,
  speed: number,
): CopyState {
  const layers = plan.layers.map(
    ({ name, routines: [{ rest, interval, loop }], turns, seconds }) => {
      const key = hashText(deriveSeed(seed, index, name));
      const draws = [0, 0, 0, 0, 0, 0, 0];
      const dice = diceOf({ key, draws }, Stream.INTERVAL);
      return {
        key,
        draws,
        offset: 0,
        speed: 0,
        spans: [restSpan('', 0, '')],
        busy: false,
        priority: 0,
        next: {},
        hold: '',
        enter: '',
        rest: -dice() * (plan.clips[rest]?.seconds ?? 0),
        lastTurn: 0,
        nextTurn: dice() * (draw(dice, interval) || loop.longest),
        lastBreaks: seconds.slots.map(() => 0),
        nextBreaks: seconds.open(diceOf({ key, draws }, Stream.SECONDS)),
        turns: turns.open(diceOf({ key, draws }, Stream.TURNS)),
        picks: {},
      };
    },
  );
  const patience = diceOf(layers[0], Stream.STAGE)();
  return {
    index,
    layers,
    params,
    offset: 0,
    speed,
    stage: 0,
    time: 0,
    due: 0,
    alone: 0,
    patience,
    cooldown: {},
  };
}
