import { clamp, lerp } from '../core/maths.js';
import type { Range } from '../core/schema.js';
import { itemAt } from './draw.js';
import type { Cue, Plan } from './plan.js';
import { diceOf, Purpose, type CopyState, type LayerState } from './state.js';
import type { IdleCondition, IdleWeight } from './types.js';

function paramOf(plan: Plan, copy: CopyState, name: string): number | string | boolean {
  return name === 'stage' ? plan.stages[copy.stage].name : copy.params[name];
}

export function holds(plan: Plan, copy: CopyState, when: IdleCondition = {}): boolean {
  return Object.entries(when).every(([name, wanted]) => {
    const value = paramOf(plan, copy, name);
    if (typeof wanted !== 'object') return value === wanted;
    if (typeof wanted[0] !== 'number') return (wanted as unknown[]).includes(value);
    return value === clamp(Number(value), ...(wanted as Range));
  });
}

function weigh(plan: Plan, copy: CopyState, weight: IdleWeight): number {
  if (typeof weight === 'number') return weight;
  const value = paramOf(plan, copy, weight.param);
  const weights = weight.weights as Record<string, number>;
  return Array.isArray(weights)
    ? lerp(...(weight.weights as Range), clamp(Number(value), 0, 1))
    : Number(weights[String(value)]);
}

/**
 * The clip that a cue plays now, or nothing if its conditions and weights leave none. A break has
 * a maximum to keep, so it overrules cooldowns when all of its clips have one running.
 */
export function choose(
  plan: Plan,
  copy: CopyState,
  layer: LayerState,
  cue: Cue,
  time: number,
): string | undefined {
  if (!holds(plan, copy, cue.when)) return undefined;
  let open = cue.choices
    .map(([clip, weight]) => [clip, weigh(plan, copy, weight)] as const)
    .filter(([clip, weight]) => weight > 0 && holds(plan, copy, plan.clips.get(clip)?.when));
  /** Narrows the choice, unless that would leave none. */
  const prefer = (wanted: (clip: string) => boolean): boolean => {
    const left = open.filter(([clip]) => wanted(clip));
    if (left.length) open = left;
    return left.length > 0;
  };
  const anyReady = prefer((clip) => !(copy.ready[clip] > time));
  if (!(cue.id ? open.length : anyReady)) return undefined;
  const picks = layer.picks[cue.id];
  const [latest] = picks;
  if (cue.pick !== 'shuffle' || !prefer((clip) => !picks.includes(clip))) picks.length = 0;
  if (cue.pick && cue.pick !== 'random') prefer((clip) => clip !== latest);
  const total = open.reduce((sum, [, weight]) => sum + weight, 0);
  const clip = itemAt(open, total * diceOf(layer, Purpose.choice)()) ?? open[0][0];
  picks.unshift(clip);
  return clip;
}

/** The follow-up to the clip that has just ended, if it has one this time. */
export function chooseFollowUp(
  plan: Plan,
  copy: CopyState,
  layer: LayerState,
  time: number,
): string | undefined {
  // Sorted, since a store may give a save's keys back in another order.
  const chances = Object.entries(layer.next).sort(([a], [b]) => (a < b ? -1 : 1));
  const clip = chances.length ? itemAt(chances, diceOf(layer, Purpose.next)()) : undefined;
  const barred = !clip || copy.ready[clip] > time;
  return !barred && holds(plan, copy, plan.clips.get(clip)?.when) ? clip : undefined;
}
