import { quote, type OptionPath } from '../core/error.js';
import { invalid, lookUp } from '../core/forms.js';
import type { Range } from '../core/schema.js';
import { MOST_FOLLOW_UPS, SLACK, TURN_ROOM_SPREAD } from './constants.js';
import { toRange } from './draw.js';
import { BODY } from './plan.js';
import type { Breaks, Clip, Clips, Cue, LayerPlan, Plan, Routine } from './plan.js';
import { createTimetable } from './timetable.js';
import type {
  IdleBreakOptions,
  IdleChoice,
  IdleCueOptions,
  IdleLayerOptions,
  IdleManner,
  IdleStageOptions,
} from './types.js';

/** The most seconds that one play can take, without follow-ups. */
export function longestPlay({ seconds, rate = 1, repeat = 1 }: Clip): number {
  return (seconds * toRange(repeat)[1]) / toRange(rate)[0];
}

export function clipsOf(cue: Cue): string[] {
  return cue.choices.map(([clip]) => clip);
}

/** `grain` is 1 for turns and 0 for seconds. `turn` is the seconds that a turn needs in between. */
function planBreaks(
  cues: readonly (Cue & IdleBreakOptions)[],
  grain: number,
  turn: number,
  path: OptionPath,
): Breaks {
  const unit = grain ? 'turns' : 'seconds';
  const between = turn ? ', with a turn in between' : '';
  const asked: string[] = [];
  let load = 0;
  let slowest = 0;
  const slots = cues.flatMap((cue): Breaks['slots'] => {
    const every = (cue.every as Record<string, number | Range>)[unit];
    if (every === undefined) return [];
    const [min, max] = toRange(every);
    const length = grain || cue.longest;
    const wish = `${quote(clipsOf(cue).join())} every ${quote([min, max])}`;
    if (!cue.longest) throw invalid('a break needs a clip to play', path);
    if (length + turn > max + SLACK) {
      const needed = +(length + turn).toFixed(3);
      throw invalid(`${wish} ${unit} cannot be met: it can take ${needed} s${between}`, path);
    }
    asked.push(wish);
    load += (length + turn) / max;
    slowest = Math.max(slowest, max);
    return [{ ...cue, min: Math.max(min, length), max, length }];
  });
  // Breaks that each leave room for a turn can together leave none. Then an empty one books it.
  if (turn && load > 1 + SLACK) {
    const max = TURN_ROOM_SPREAD * slowest;
    slots.push({ id: 0, choices: [], longest: 0, min: slowest, max, length: turn });
  }
  const timetable = createTimetable(slots, grain);
  if (timetable) return timetable;
  throw invalid(
    `${asked.join(' and ')} ${unit} cannot all be met: no timetable was found${between}. Widen a range, or use another layer`,
    path,
  );
}

export function planLayer(
  name: string,
  layer: IdleLayerOptions,
  clips: Clips,
  stages: Plan['stages'],
): LayerPlan {
  const path = name === BODY ? [] : ['layers', name];
  if (layer.play && !layer.preset) throw invalid('needs a preset; or use loop', [...path, 'play']);
  const plays = new Set<string>();
  /** A follow-up that leads back round counts once; when it comes again, it plays only if there is room. */
  const longestRun = (name: string, known: Map<string, number>, manner?: IdleManner): number => {
    const clip = { ...lookUp('clip', clips, name, path), ...manner };
    plays.add(name);
    const runs = Object.entries(clip.next ?? {}).map(([follower, chance]) => {
      if (!known.has(follower)) {
        if (known.set(follower, 0).size > MOST_FOLLOW_UPS) {
          throw invalid(`leads to over ${MOST_FOLLOW_UPS} follow-ups`, ['clips', name]);
        }
        known.set(follower, longestRun(follower, known));
      }
      return chance && (known.get(follower) as number);
    });
    return longestPlay(clip) + Math.max(0, ...runs);
  };
  const cueOf = <O extends IdleCueOptions>(
    options: O,
    id: number,
    choice: IdleChoice = [],
  ): O & Cue => {
    const choices: Cue['choices'] =
      typeof choice === 'object' && !Array.isArray(choice)
        ? Object.entries(choice)
        : [choice as string[]].flat().map((clip) => [clip, 1]);
    const runs = choices.map(([clip]) => longestRun(clip, new Map(), options));
    return { ...options, id, choices, longest: Math.max(0, ...runs) };
  };
  let now: Partial<IdleStageOptions> = layer;
  const routines = stages.map(([, stage]): Routine => {
    if (name === BODY) now = { ...now, ...stage };
    const loop = cueOf(layer, 0, now.loop);
    // Turns are seconds apart where there is a rest to show, or no loop to wait for.
    const { rest = '', still, interval = rest || !loop.longest ? [2, 4] : 0 } = now;
    return { loop, rest, still, interval: toRange(interval) };
  });
  const breaks = (layer.breaks ?? []).map((cue, index) => cueOf(cue, index + 1, cue.play));
  const turns = planBreaks(breaks, 1, 0, [...path, 'breaks']);
  const onTurns = [...routines.map(({ loop }) => loop), ...turns.slots];
  const turn = Math.max(...onTurns.map(({ longest }) => longest));
  return {
    name,
    routines,
    plays,
    turns,
    seconds: planBreaks(breaks, 0, turn, [...path, 'breaks']),
  };
}
