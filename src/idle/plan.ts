import type { Range } from '../core/options/schema.js';
import type { Slot, Timetable } from './timetable.js';
import type {
  IdleClipOptions,
  IdleCondition,
  IdleCueOptions,
  IdleParams,
  IdleStageOptions,
  IdleWeight,
} from './types.js';

export const BODY = 'body';
export const ALERT = 'alert';
/** The id of a layer's loop. Its breaks count from 1. */
export const LOOP = 0;
/** In place of an id, for a clip that no loop or break chose. */
export const NO_CUE = -1;

export interface Clip extends IdleClipOptions {
  readonly seconds: number;
  /** Seconds of its artwork, which is stretched to fit `seconds`. */
  readonly drawn: number;
}

export type Clips = Readonly<Record<string, Clip>>;

export interface Stage extends IdleStageOptions {
  readonly name: string;
  readonly after: Range;
}

export interface Choice<Weight = IdleWeight> {
  readonly clip: string;
  readonly weight: Weight;
}

/** A loop or a break: something that chooses a clip. */
export interface Cue extends IdleCueOptions {
  /** Its place among its layer's cues. */
  readonly id: number;
  readonly choices: readonly Choice[];
  readonly when?: IdleCondition;
  /** The most seconds that it can take, follow-ups included. */
  readonly longest: number;
  /** The same for each choice. */
  readonly lengths: readonly number[];
  /** Seconds that are left of it, on average, at a random moment while it plays. */
  readonly remainder: number;
}

/** What a layer does in one stage. */
export interface Routine {
  readonly loop: Cue;
  readonly interval: Range;
  readonly rest: string;
  readonly still?: boolean | undefined;
  /** For each timed break, whether it lets turns through or keeps to the time that it drew. */
  readonly givesWay: readonly boolean[];
}

/** The breaks of a layer that count in one unit. */
export type Breaks = Timetable<Cue & Slot>;

export interface LayerPlan {
  readonly name: string;
  /** One for each stage. */
  readonly routines: readonly Routine[];
  readonly turns: Breaks;
  readonly seconds: Breaks;
  /** Whether timed breaks leave no room for turns, so that whichever is due first plays. */
  readonly isOverbooked: boolean;
  /** The clips that it is declared to play, follow-ups included. */
  readonly plays: ReadonlySet<string>;
}

/** A behaviour with every name checked and its breaks timetabled. */
export interface Plan {
  readonly clips: Clips;
  readonly layers: readonly LayerPlan[];
  /** In the order in which they come, from `alert`. */
  readonly stages: readonly Stage[];
  /** What each copy starts with. */
  readonly params: IdleParams;
  readonly intensity: number;
}

/** The break with this id, or the loop as it is at first. */
export function cueOf({ routines, turns, seconds }: LayerPlan, id: number): Cue | undefined {
  if (id === LOOP) return routines[0].loop;
  const hasId = (cue: Cue): boolean => cue.id === id;
  return turns.slots.find(hasId) ?? seconds.slots.find(hasId);
}
