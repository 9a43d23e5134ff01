import { clamp, lerp } from '../core/math/scalar.js';
import type { Range } from '../core/options/schema.js';
import { cueOf, LOOP, type Choice, type Clips, type Cue, type LayerPlan } from './plan.js';
import { rngOf, Stream, type CopyState, type LayerState } from './state.js';
import type { IdleCondition, IdleWeight } from './types.js';

type Weighted = readonly Choice<number>[];

function isRange(wanted: IdleCondition[string]): wanted is Range {
  return Array.isArray(wanted) && typeof wanted[0] === 'number';
}

export function holds({ params }: CopyState, when: IdleCondition = {}): boolean {
  return Object.entries(when).every(([name, wanted]) => {
    const value = params[name];
    if (!isRange(wanted)) return [wanted].flat().includes(value);
    return typeof value === 'number' && value >= wanted[0] && value <= wanted[1];
  });
}

function isCooling({ cooldown, time }: CopyState, clip: string): boolean {
  return cooldown[clip] > time;
}

function weigh({ params }: CopyState, weight: IdleWeight): number {
  if (typeof weight === 'number') return weight;
  const { param, weights } = weight;
  const value = params[param];
  if (Array.isArray(weights))
    return lerp(...(weights as unknown as Range), clamp(Number(value), 0, 1));
  const byWord = weights as Readonly<Record<string, number>>;
  return Object.hasOwn(byWord, String(value)) ? byWord[String(value)] : 0;
}

/** The clip whose share of the line from 0 to the total weight holds `point`, if any does. */
function clipAt(choices: Weighted, point: number): string | undefined {
  let left = point;
  for (const { clip, weight } of choices) {
    left -= weight;
    if (left < 0) return clip;
  }
  return undefined;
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
    .map(({ clip, weight }) => ({ clip, weight: weigh(copy, weight) }))
    .filter(({ clip, weight }) => weight > 0 && holds(copy, clips[clip].when));
  if (!open.length) return undefined;
  /** Narrows the choice and returns true, unless that would leave none. */
  const avoid = (isUnwanted: (clip: string) => boolean): boolean => {
    const left = open.filter(({ clip }) => !isUnwanted(clip));
    if (left.length) open = left;
    return left.length > 0;
  };
  const hasCooled = avoid((clip) => isCooling(copy, clip));
  if (!hasCooled && id === LOOP) return undefined;
  const picks = layer.picks[id] ?? [];
  const isMidShuffle = pick === 'shuffle' && avoid((clip) => picks.includes(clip));
  if (pick !== 'random') avoid((clip) => clip === picks[0]);
  const total = open.reduce((sum, { weight }) => sum + weight, 0);
  const clip = clipAt(open, total * rngOf(layer, Stream.CHOICE)()) ?? open[0].clip;
  layer.picks[id] = isMidShuffle ? [clip, ...picks] : [clip];
  return clip;
}

/** The follow-up to the clip that has just ended, if it has one this time. */
export function chooseFollowUp(
  clips: Clips,
  plan: LayerPlan,
  copy: CopyState,
  layer: LayerState,
): string | undefined {
  const next = cueOf(plan, layer.cue)?.next ?? clips[layer.spans[0].clip].next;
  if (!next || !layer.mayFollowUp) return undefined;
  const chances = Object.entries(next).map(([clip, weight]) => ({ clip, weight }));
  if (!chances.length) return undefined;
  const clip = clipAt(chances, rngOf(layer, Stream.NEXT)());
  return clip && !isCooling(copy, clip) && holds(copy, clips[clip].when) ? clip : undefined;
}
