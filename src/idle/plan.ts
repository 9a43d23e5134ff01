import type { Range } from '../core/options/schema.js';
import type { Slot, Timetable } from './timetable.js';
import type {
  IdleClipOptions,
  IdleCondition,
  IdleCueOptions,
  IdleStageOptions,
  IdleWeight,
} from './types.js';

export const BODY = 'body';

export interface Clip extends IdleClipOptions {
  readonly seconds: number;
  /** Seconds of its artwork, which is stretched to fit `seconds`. */
  readonly drawn: number;
}

export type Clips = Readonly<Record<string, Clip>>;

/** A loop or a break: something that chooses a clip. */
export interface Cue extends IdleCueOptions {
  /** Its place among its layer's cues. The loop's is 0. */
  readonly id: number;
  readonly choices: readonly (readonly [clip: string, weight: IdleWeight])[];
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
  readonly stages: readonly (readonly [name: string, stage: IdleStageOptions])[];
}
