import type { Seed } from '../core/math/random.js';
import type { Range } from '../core/options/schema.js';
import type { Explanation, SystemEvent } from '../core/sim/system.js';

/** Live values, such as a mood, that weights and conditions read. */
export type IdleParams = Readonly<Record<string, number | string | boolean>>;

/**
 * Holds while every parameter named has the value given, one of the words listed, or a number in
 * the range. `stage` names the current stage.
 */
export type IdleCondition = Readonly<
  Record<string, number | string | boolean | Range | readonly string[]>
>;

/**
 * A fixed weight, or one that reads a parameter: `weights` is the weight at 0 and at 1 for a
 * number or a flag, or the weight for each word.
 */
export type IdleWeight =
  | number
  | {
      readonly param: string;
      readonly weights: readonly [at0: number, at1: number] | Readonly<Record<string, number>>;
    };

/** One clip, a list of equally likely clips, or clips with their weights. */
export type IdleChoice = string | readonly string[] | Readonly<Record<string, IdleWeight>>;

/** How waits spread over their range. Log-normal gives many short ones and a few long. */
export type IdleTiming = 'uniform' | 'normal' | 'log-normal';

/** How a clip plays. Given on a loop or a break, these overrule the clip's own. */
export interface IdleManner {
  /** The chance of each follow-up, adding up to 1 at most. It plays at once, and is not a turn. */
  readonly next?: Readonly<Record<string, number>>;
  /** Speed, drawn for each play. Default 1. */
  readonly rate?: number | Range;
  /** How many times it runs through, drawn for each play. Default 1. */
  readonly repeat?: number | Range;
}

export interface IdleClipOptions extends IdleManner {
  /** Its length. By default, the artwork's. */
  readonly seconds?: number;
  /** Seconds after it ends in which it is not chosen, unless a break has nothing else to play. */
  readonly cooldown?: number;
  /** Layers that stop idling while it plays. The main layer is `body`. */
  readonly claims?: readonly string[];
  /** Interrupts of this priority or lower cannot cut it short. Default 0. */
  readonly resists?: number;
  /** It is chosen only while this holds. */
  readonly when?: IdleCondition;
}

/** What loops and breaks share. */
export interface IdleCueOptions extends IdleManner {
  /** `no-repeat` never picks a clip twice running; `shuffle` plays all before any comes again. */
  readonly pick?: 'random' | 'no-repeat' | 'shuffle';
  /** How `interval` or `every` is drawn. Default `uniform`. */
  readonly timing?: IdleTiming;
}

export interface IdleBreakOptions extends IdleCueOptions {
  readonly play: IdleChoice;
  /** From one start to the next: it takes one of the turns, or plays between them. */
  readonly every: { readonly turns: number | Range } | { readonly seconds: number | Range };
  /** While this does not hold, the break is passed over. */
  readonly when?: IdleCondition;
}

/** What a layer does when no break is due. */
export interface IdleRoutine {
  /** What plays on each turn. */
  readonly loop?: IdleChoice;
  /**
   * Seconds from the start of one turn to the next; it never cuts a clip short. By default a loop
   * plays back to back, or every 2 to 4 seconds if there is a `rest`.
   */
  readonly interval?: number | Range;
  /** Plays over and over between turns. Without it the body holds its last frame. */
  readonly rest?: string;
}

export interface IdleLayerOptions extends IdleRoutine, IdleCueOptions {
  readonly breaks?: readonly IdleBreakOptions[];
  /** A ready-made behaviour, which the layer's other keys add to. */
  readonly preset?: 'blink' | 'breathe' | 'glance' | 'shift';
  /** Your own clips for the preset to play. */
  readonly play?: IdleChoice;
}

/** Changes the body's routine. What a stage leaves out stays as in the stage before. */
export interface IdleStageOptions extends IdleRoutine {
  /** Seconds left alone. */
  readonly after: number | Range;
  /** Plays once on the way in. */
  readonly enter?: string;
  /** True stops the body's turns and breaks, leaving its `rest`. */
  readonly still?: boolean;
}

/** What a character does. The keys of a layer, given here, are the body's. */
export interface IdleBehaviour extends IdleLayerOptions {
  /** Each clip's seconds, or its options. */
  readonly clips?: Readonly<Record<string, number | IdleClipOptions>>;
  /** Parts that idle by themselves, such as `eyes`, drawn over the body in this order. */
  readonly layers?: Readonly<Record<string, IdleLayerOptions>>;
  /** What it sinks into when left alone, such as `bored` and `asleep`. It starts `alert`. */
  readonly stages?: Readonly<Record<string, IdleStageOptions>>;
  /** Every live parameter, with its first value. */
  readonly params?: IdleParams;
  /** From 0 to 1. Waits last 1 / intensity times as long, so at 0 only interrupts play. Default 1. */
  readonly intensity?: number;
}

export interface IdleOptions extends IdleBehaviour {
  /** Copies, each with its own choices. Default 1. */
  readonly count?: number;
  /** Default 1. */
  readonly seed?: Seed;
  /** How often events are delivered. Their times are exact at any rate. Default 60. */
  readonly stepsPerSecond?: number;
  /** `agents` bounds `count`. */
  readonly limits?: { readonly agents?: number | undefined };
}

/** What can change while it runs. */
export interface IdleChanges {
  /** Those left out keep their values. */
  readonly params?: IdleParams;
  readonly intensity?: number;
}

export interface IdleTarget {
  /** One copy. By default, all. */
  readonly index?: number | undefined;
  /** By default the first layer that plays the clip, or else the body. */
  readonly layer?: string | undefined;
}

export interface IdleInterrupt extends IdleTarget {
  /** At least 0.001. It cuts short an interrupt of the same priority or lower. Default 1. */
  readonly priority?: number | undefined;
}

/** Why a clip plays. */
export type IdleCause = 'loop' | 'break' | 'follow-up' | 'interrupt' | 'hold' | 'stage' | 'rest';

export interface IdleEvent extends SystemEvent {
  /**
   * A clip has its `start` and `end`; a layer goes back to its `rest` clip; a copy enters a
   * `stage`; or it would not give way to an interrupt, and did `refuse`.
   */
  readonly type: 'start' | 'end' | 'rest' | 'stage' | 'refuse';
  readonly index: number;
  /** Nothing for the body. */
  readonly layer?: string | undefined;
  /** This and the rest come with `start` and `rest`. */
  readonly cause?: IdleCause;
  readonly rate?: number;
  /** `Infinity` for a rest or a hold. */
  readonly repeat?: number;
  /** How long it will play, in all. */
  readonly seconds?: number;
}

/** What one layer shows. */
export interface IdlePose {
  readonly clip: string;
  /** Seconds into the artwork. */
  readonly time: number;
}

/** Something that is due on one layer. */
export interface IdleDue {
  readonly layer: string;
  readonly cause: 'loop' | 'break';
  /** The clips that it chooses from. */
  readonly clips: readonly string[];
  /** How far off it is, in `unit`. Seconds are `Infinity` while the layer is stopped. */
  readonly wait: number;
  readonly unit: 'seconds' | 'turns';
}

export interface IdleExplanation extends Explanation {
  readonly stage: string;
  readonly due: readonly IdleDue[];
}
