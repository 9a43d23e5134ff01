import { holds } from './choose.js';
import { clipsOf, type Cue, type Plan } from './plan.js';
import { stageDue, timeAt, type CopyState } from './state.js';
import type { IdleDue, IdleExplanation } from './types.js';

/** What each layer of a copy is playing, and what is due next on it. */
export function explain(plan: Plan, copy: CopyState, time: number): IdleExplanation {
  const stage = plan.stages[copy.stage].name;
  const due: IdleDue[] = [];
  const lines = plan.layers.map(({ name: layer, routines, turns, seconds }, index) => {
    const state = copy.layers[index];
    const [{ clip, cause }] = state.spans;
    const parts = [`${layer}: ${state.busy ? `${clip} (${cause})` : 'at rest'}`];
    const add = (cue: Cue, wait: number, unit: IdleDue['unit'], reason: string): void => {
      const clips = clipsOf(cue);
      if (!clips.length || !holds(plan, copy, cue.when)) return;
      due.push({ layer, cause: cue.id ? 'break' : 'loop', clips, wait, unit });
      const when = wait < Infinity ? `in ${+wait.toFixed(1)} ${unit}` : 'is suspended';
      parts.push(`${clips.join(' or ')} ${wait === 1 ? when.slice(0, -1) : when} (${reason})`);
    };
    const until = (clock: number): number => Math.max(0, timeAt(state, clock) - time);
    const { loop } = routines[copy.stage];
    add(
      turns.cues[state.turnsLeft.indexOf(1)] ?? loop,
      until(state.nextTurn),
      'seconds',
      'next turn',
    );
    for (const [{ cues, timetable }, waits, unit] of [
      [turns, state.turnsLeft, 'turns'],
      [seconds, state.nextBreaks.map(until), 'seconds'],
    ] as const) {
      timetable.slots.forEach(({ min, max }, at) => {
        add(cues[at], waits[at], unit, `every ${+min.toFixed(2)} to ${max}`);
      });
    }
    return parts.join('; ');
  });
  const alone = `${stage}, left alone for ${Math.floor(time - copy.aloneSince)} s`;
  const left = stageDue(plan, copy) - time;
  const next =
    left < Infinity ? `; ${plan.stages[copy.stage + 1].name} in ${Math.ceil(left)} s` : '';
  return { text: [alone + next, ...lines].join('\n'), stage, due };
}
