import type { Range } from '../core/schema.js';
import type { Clips } from './clips.js';
import type { Timetable } from './timetable.js';
import type { IdleCondition, IdleCueOptions, IdleStageOptions, IdleWeight } from './types.js';

export const BODY = 'body';

/** A loop or a break: something that chooses a clip. */
export interface Cue extends IdleCueOptions {
  /** Its place among its layer's cues. */
  readonly id: number;
  readonly choices: readonly (readonly [clip: string, weight: IdleWeight])[];
  readonly when?: IdleCondition;
  /** The most seconds that it can take, follow-ups included. */
  readonly longest: number;
}

/** What a layer does in one stage. */
export interface Routine {
  readonly loop: Cue;
  readonly interval: Range;
  readonly rest: string;
  readonly still?: boolean | undefined;
  /** Whether it has turns at all. */
  readonly turning: boolean;
}

/** The breaks of a layer that count in one unit. */
export interface Breaks {
  readonly cues: readonly Cue[];
  readonly timetable: Timetable;
}

export interface LayerPlan {
  readonly name: string;
  /** One for each stage. */
  readonly routines: readonly Routine[];
  readonly turns: Breaks;
  readonly seconds: Breaks;
  /** The clips that it is declared to play, follow-ups included. */
  readonly plays: ReadonlySet<string>;
}

export interface Stage extends IdleStageOptions {
  readonly name: string;
}

/** A behaviour with every name checked and every range known to be possible. */
export interface Plan {
  readonly clips: Clips;
  readonly layers: readonly LayerPlan[];
  readonly stages: readonly Stage[];
}

export function clipsOf(cue: Cue): string[] {
  return cue.choices.map(([clip]) => clip);
}

/** The clips that these cues can play, then their follow-ups. Those that are not `open` are left out. */
export function reachable(
  clips: Clips,
  cues: readonly Cue[],
  open: (clip: string) => boolean = () => true,
): Set<string> {
  const found = new Set<string>();
  const followers = new Set<string>();
  const follow = (clip: string, next = clips.get(clip)?.next ?? {}): void => {
    for (const follower in next) if (open(follower)) followers.add(follower);
  };
  for (const cue of cues) {
    for (const clip of clipsOf(cue).filter(open)) {
      found.add(clip);
      follow(clip, cue.next);
    }
  }
  for (const clip of followers) follow(clip);
  return new Set([...found, ...followers]);
}
