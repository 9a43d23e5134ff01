import { hashText, hashUnit } from '../core/hash.js';
import { lerp } from '../core/maths.js';
import { deriveSeed, type Seed } from '../core/random.js';
import { draw, toRange, type Dice } from './draw.js';
import type { Plan } from './plan.js';
import type { IdleCause, IdleParams } from './types.js';

/** One play of a clip, or one rest. */
export interface Span {
  /** Empty where the layer has nothing to play. */
  readonly clip: string;
  readonly cause: IdleCause;
  readonly start: number;
  /** Unless it is cut short. */
  readonly end: number;
  readonly rate: number;
  readonly repeat: number;
}

/** Each has a random stream of its own in every layer. */
export const Purpose = {
  interval: 0,
  turns: 1,
  seconds: 2,
  choice: 3,
  manner: 4,
  next: 5,
  stage: 6,
};

/**
 * Waits run on the layer's own clock, which slows with intensity and stops during an interrupt,
 * a hold or a claim. That is how idling resumes where it was.
 */
export interface LayerState {
  readonly key: number;
  /** Numbers drawn so far, for each purpose. */
  readonly draws: number[];
  /** The clock read `clock` at the time `since`, and has run at `speed` from then on. */
  clock: number;
  since: number;
  speed: number;
  /** The latest first, then those that a time within the last step can still fall in. */
  spans: Span[];
  /** Whether the latest span is a clip that has not ended. */
  busy: boolean;
  /** The last clip that started. */
  last: string;
  /** The last clip's, if it was an interrupt; otherwise 0. */
  priority: number;
  /** The chance of each follow-up to the last clip. */
  next: Readonly<Record<string, number>>;
  /** The clip that it is told to hold. */
  held: string;
  /** A stage's clip, waiting for the layer to be free. */
  entering: string;
  /** The rest clip had played for `rested` seconds at the time `restedAt`. */
  rested: number;
  restedAt: number;
  /** On the layer's clock, as are the next three. */
  lastTurn: number;
  nextTurn: number;
  /** For each break in seconds. */
  readonly lastBreaks: number[];
  readonly nextBreaks: number[];
  /** For each break in turns, how many turns off it is. */
  turnsLeft: number[];
  /** For each cue, its recent picks, the latest first. */
  readonly picks: string[][];
}

export interface CopyState {
  readonly layers: LayerState[];
  params: IdleParams;
  intensity: number;
  stage: number;
  /** When it was last disturbed. */
  aloneSince: number;
  /** From 0 to 1: where in each stage's range it moves on. */
  patience: number;
  /** When each clip with a cooldown may next be chosen. */
  readonly ready: Record<string, number>;
}

export function diceOf(layer: LayerState, purpose: number): Dice {
  return () => hashUnit(layer.key, layer.draws[purpose]++ * 8 + purpose);
}

export function clockAt(layer: LayerState, time: number): number {
  return layer.clock + (time - layer.since) * layer.speed;
}

/** The time at which the layer's clock will read `clock`. */
export function timeAt(layer: LayerState, clock: number): number {
  return layer.speed ? layer.since + (clock - layer.clock) / layer.speed : Infinity;
}

/** When a copy that is left alone sinks into its next stage. */
export function stageDue(plan: Plan, copy: CopyState): number {
  const next = plan.stages.at(copy.stage + 1);
  if (!next || copy.layers.some(({ held }) => held)) return Infinity;
  return copy.aloneSince + lerp(...toRange(next.after), copy.patience);
}

export function restSpan(clip: string, start: number): Span {
  return { clip, cause: 'rest', start, end: Infinity, rate: 1, repeat: Infinity };
}

/** A copy part of the way through its first waits, so that it is out of step with the others. */
export function createCopy(
  plan: Plan,
  seed: Seed,
  params: IdleParams,
  intensity: number,
): CopyState {
  const layers = plan.layers.map(({ name, routines, turns, seconds }) => {
    const [{ rest, interval, loop }] = routines;
    const layer: LayerState = {
      key: hashText(deriveSeed(seed, name)),
      draws: Object.values(Purpose).fill(0),
      clock: 0,
      since: 0,
      speed: 0,
      spans: [restSpan(rest, 0)],
      busy: false,
      last: '',
      priority: 0,
      next: {},
      held: '',
      entering: '',
      rested: 0,
      restedAt: 0,
      lastTurn: 0,
      nextTurn: 0,
      lastBreaks: seconds.cues.map(() => 0),
      nextBreaks: [],
      turnsLeft: [],
      picks: [loop, ...turns.cues, ...seconds.cues].map(() => []),
    };
    const dice = diceOf(layer, Purpose.interval);
    layer.rested = dice() * (plan.clips.get(rest)?.seconds ?? 0);
    layer.nextTurn = dice() * (draw(dice, interval) || loop.longest);
    layer.turnsLeft = turns.timetable.open(diceOf(layer, Purpose.turns));
    layer.nextBreaks.push(...seconds.timetable.open(diceOf(layer, Purpose.seconds)));
    return layer;
  });
  const patience = diceOf(layers[0], Purpose.stage)();
  return { layers, params, intensity, stage: 0, aloneSince: 0, patience, ready: {} };
}
