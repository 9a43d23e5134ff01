import { breakOnNextTurn } from './agenda.js';
import { holds } from './choose.js';
import { clipsOf } from './layer-planner.js';
import { LOOP, type Cue, type Plan } from './plan.js';
import { stageDue, timeAt, type CopyState } from './state.js';
import type { Slot } from './timetable.js';
import type { IdleDue, IdleExplanation } from './types.js';

/** What each layer of a copy is playing, and what is due next on it. */
export function explain(plan: Plan, copy: CopyState, time: number): IdleExplanation {
  const stage = plan.stages[copy.stage].name;
  const due: IdleDue[] = [];
  const left = stageDue(plan, copy) - time;
  let text = `${stage}, left alone for ${Math.floor(time - copy.alone)} s`;
  if (left < Infinity) text += `; ${plan.stages[copy.stage + 1].name} in ${Math.ceil(left)} s`;
  plan.layers.forEach(({ name: layer, routines, turns, seconds }, index) => {
    const state = copy.layers[index];
    const [{ clip, cause }] = state.spans;
    const until = (reading: number): number => Math.max(0, timeAt(state, reading) - time);
    const add = (
      cue: Cue & Partial<Slot>,
      wait: number,
      unit: IdleDue['unit'],
      reason = `every ${+(cue.min as number).toFixed(2)} to ${cue.max}`,
    ): void => {
      const clips = clipsOf(cue);
      if (!clips.length || !holds(copy, cue.when)) return;
      due.push({ layer, cause: cue.id === LOOP ? 'loop' : 'break', clips, wait, unit });
      const when = wait < Infinity ? `in ${+wait.toFixed(1)} ${unit}` : 'is suspended';
      text += `; ${clips.join(' or ')} ${wait === 1 ? when.slice(0, -1) : when} (${reason})`;
    };
    text += `\n${layer}: ${state.busy ? `${clip} (${cause})` : 'at rest'}`;
    const next = breakOnNextTurn(plan.layers[index], state) ?? routines[copy.stage].loop;
    add(next, until(state.nextTurn), 'seconds', 'next turn');
    turns.slots.forEach((cue, index) => add(cue, Math.max(1, state.turns[index]), 'turns'));
    seconds.slots.forEach((cue, index) => add(cue, until(state.nextBreaks[index]), 'seconds'));
  });
  return { text, stage, due };
}
