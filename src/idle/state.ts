import { hashText, hashUnit } from '../core/math/hash.js';
import { lerp } from '../core/math/scalar.js';
import { deriveSeed, type Seed } from '../core/math/random.js';
import { draw, type Rng } from './sample.js';
import { ALERT, NO_CUE, type Plan, type Stage } from './plan.js';
import type { IdleCause, IdleParams } from './types.js';

/** What a layer draws random numbers for. Each purpose has a stream of its own. */
export const Stream = {
  INTERVAL: 0,
  TURNS: 1,
  SECONDS: 2,
  CHOICE: 3,
  MANNER: 4,
  NEXT: 5,
  STAGE: 6,
} as const;
/** Streams take turns along one sequence, which has room for this many. */
const MAX_STREAMS = 8;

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
  /** The seed of its streams. */
  readonly key: number;
  readonly createdAt: number;
  /** Numbers drawn so far, from each stream. */
  readonly draws: number[];
  /** The latest first, then those that a time within the last step can still fall in. */
  spans: Span[];
  /** Whether the latest span is a clip that has not ended. */
  busy: boolean;
  /** The last clip's: 0 if the layer chose it. */
  priority: number;
  /** The id of the loop or break that chose the last clip, whose follow-ups overrule the clip's. */
  cue: number;
  mayFollowUp: boolean;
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
  /** Seconds that each is booked after the time that it drew. */
  delays: number[];
  /** For each break in turns, how many turns off it is: 0 or less while it waits for another. */
  turns: number[];
  /** And how many ago it last played. */
  turnsSince: number[];
  /** For each cue, its recent picks, the latest first. */
  picks: Record<number, string[]>;
}

/** A copy's own clock runs at `intensity × dial`. */
export interface CopyState extends Clock {
  readonly index: number;
  readonly layers: LayerState[];
  /** Its parameters, and the name of its stage. */
  params: IdleParams;
  intensity: number;
  /** From 0 to 1: how lively the page or the scene wants everything to be. */
  dial: number;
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

export function rngOf({ key, draws }: Pick<LayerState, 'key' | 'draws'>, stream: number): Rng {
  return () => hashUnit(key, draws[stream]++ * MAX_STREAMS + stream);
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

/** When a copy will have been alone for long enough to be in a stage. */
export function stageTime({ after }: Stage, copy: Pick<CopyState, 'alone' | 'patience'>): number {
  return copy.alone + lerp(...after, copy.patience);
}

/** When a copy that is left alone sinks into its next stage. */
export function stageDue(plan: Plan, copy: CopyState): number {
  const next = plan.stages[copy.stage + 1];
  if (!next || copy.layers.some(({ hold }) => hold)) return Infinity;
  return stageTime(next, copy);
}

export function restSpan(clip: string, start: number, shown: string): Span {
  return { clip, shown, cause: 'rest', start, end: Infinity, rate: 1, repeat: Infinity };
}

/** A layer part of the way through its first waits, so that it is out of step with other copies. */
export function createLayerState(
  plan: Plan,
  place: number,
  seed: Seed,
  copy: CopyState,
): LayerState {
  const { name, routines, turns, seconds } = plan.layers[place];
  const { rest, interval, loop } = routines[copy.stage];
  const streams = {
    key: hashText(deriveSeed(seed, copy.index, name)),
    draws: Object.values(Stream).map(() => 0),
  };
  const rng = rngOf(streams, Stream.INTERVAL);
  const restPhase = rng();
  return {
    key: streams.key,
    draws: streams.draws,
    createdAt: copy.time,
    offset: 0,
    speed: 0,
    spans: [restSpan('', copy.time, '')],
    busy: false,
    priority: 0,
    cue: NO_CUE,
    mayFollowUp: false,
    hold: '',
    enter: '',
    rest: rest ? clockAt(copy, copy.time) - restPhase * plan.clips[rest].seconds : 0,
    lastTurn: 0,
    nextTurn: rng() * (draw(rng, interval) || loop.longest),
    lastBreaks: seconds.slots.map(() => 0),
    nextBreaks: seconds.open(rngOf(streams, Stream.SECONDS)),
    delays: seconds.slots.map(() => 0),
    turns: turns.open(rngOf(streams, Stream.TURNS)),
    turnsSince: turns.slots.map(() => 0),
    picks: {},
  };
}

/** A copy that comes to life at `time`. Its clocks start when it is first settled. */
export function createCopy(plan: Plan, seed: Seed, index: number, time: number): CopyState {
  const copy: CopyState = {
    index,
    layers: [],
    params: { ...plan.params, stage: ALERT },
    intensity: plan.intensity,
    dial: 1,
    offset: 0,
    speed: plan.intensity,
    stage: 0,
    time,
    due: 0,
    alone: time,
    patience: 0,
    cooldown: {},
  };
  for (const place of plan.layers.keys())
    copy.layers.push(createLayerState(plan, place, seed, copy));
  copy.patience = rngOf(copy.layers[0], Stream.STAGE)();
  return copy;
}
