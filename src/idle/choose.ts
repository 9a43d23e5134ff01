import { clamp, lerp } from '../core/math/scalar.js';
import type { Range } from '../core/options/schema.js';
import type { Clips, Cue } from './plan.js';
import { diceOf, type CopyState, type LayerState } from './state.js';
import * as Stream from './streams.js';
import type { IdleCondition, IdleWeight } from './types.js';

type Weighted = readonly (readonly [clip: string, weight: number])[];

export function holds({ params }: CopyState, when: IdleCondition = {}): boolean {
  return Object.entries(when).every(([name, wanted]) =>
    typeof (wanted as Range)[0] === 'number'
      ? params[name] === clamp(+params[name], ...(wanted as Range))
      : [wanted].flat().includes(params[name]),
  );
}

function weigh({ params }: CopyState, weight: IdleWeight): number {
  if (typeof weight === 'number') return weight;
  const { param, weights } = weight;
  return Array.isArray(weights)
    ? lerp(...(weights as unknown as Range), clamp(+params[param], 0, 1))
    : +(weights as Record<string, number>)[params[param] as string];
}

/** The clip whose share of the line from 0 to the total weight holds `point`, if any does. */
function clipAt(choices: Weighted, point: number): string | undefined {
  return choices.find(([, weight]) => (point -= weight) < 0)?.[0];
}

/**
 * The clip that a cue plays now, or nothing if its conditions and weights leave none. A break has
 * a maximum to keep, so it overrules cooldowns when all of its clips have one running.
 */
export function choose(
  clips: Clips,
  copy: CopyState,
  layer: LayerState,
  { id, choices, pick = 'random', when }: Cue,
): string | undefined {
  if (!holds(copy, when)) return undefined;
  let open: Weighted = choices
    .map(([clip, weight]) => [clip, weigh(copy, weight)] as const)
    .filter(([clip, weight]) => weight > 0 && holds(copy, clips[clip].when));
  /** Narrows the choice, unless that would leave none. */
  const avoid = (unwanted: (clip: string) => boolean): number => {
    const left = open.filter(([clip]) => !unwanted(clip));
    if (left.length) open = left;
    return left.length;
  };
  if (!avoid((clip) => copy.cooldown[clip] > copy.time) && !(id && open.length)) return undefined;
  const picks = layer.picks[id] ?? [];
  const kept = pick === 'shuffle' && avoid((clip) => picks.includes(clip)) ? picks : [];
  if (pick !== 'random') avoid((clip) => clip === picks[0]);
  const total = open.reduce((sum, [, weight]) => sum + weight, 0);
  const clip = clipAt(open, total * diceOf(layer, Stream.CHOICE)()) ?? open[0][0];
  layer.picks[id] = [clip, ...kept];
  return clip;
}

/** The follow-up to the clip that has just ended, if it has one this time. */
export function chooseFollowUp(
  clips: Clips,
  copy: CopyState,
  layer: LayerState,
): string | false | undefined {
  const chances = Object.entries(layer.next);
  const clip = chances[0] && clipAt(chances, diceOf(layer, Stream.NEXT)());
  return clip && !(copy.cooldown[clip] > copy.time) && holds(copy, clips[clip].when) && clip;
}
