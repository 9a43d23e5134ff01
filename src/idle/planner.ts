import { quote, type OptionPath } from '../core/error.js';
import type { Range } from '../core/schema.js';
import { gatherClips, invalid, longestRun, lookUp, type Clips } from './clips.js';
import { toRange } from './draw.js';
import { BODY, clipsOf, reachable } from './plan.js';
import type { Breaks, Cue, LayerPlan, Plan, Routine, Stage } from './plan.js';
import { expandPreset } from './presets.js';
import { SLACK, Timetable } from './timetable.js';
import type {
  IdleBehaviour,
  IdleBreakOptions,
  IdleChoice,
  IdleCueOptions,
  IdleLayerOptions,
  IdleManner,
} from './types.js';

/** Seconds between turns, where there is a rest to show or no loop to wait for. */
const RESTFUL: Range = [2, 4];

/** A turn gets room at least once in this many of the slowest timed break's waits. */
const TURN_ROOM_SPREAD = 4;
const NOTHING: Cue = { id: 0, choices: [], longest: 0 };

function choicesOf(choice: IdleChoice = []): Cue['choices'] {
  if (typeof choice === 'string') return [[choice, 1]];
  return Array.isArray(choice) ? choice.map((clip: string) => [clip, 1]) : Object.entries(choice);
}

/** Checks a behaviour's names against each other as it builds the plan. */
class Planner {
  readonly plan: Plan;
  readonly #clips: Clips;
  readonly #params: ReadonlyMap<string, unknown>;
  readonly #stages: ReadonlyMap<string, Stage>;

  constructor(behaviour: IdleBehaviour, artwork?: ReadonlyMap<string, number>) {
    const { layers = {}, stages = {}, params = {} } = behaviour;
    const reserved = [
      ['layers', BODY],
      ['stages', 'alert'],
      ['params', 'stage'],
    ] as const;
    for (const path of reserved) {
      if (path[1] in (behaviour[path[0]] ?? {})) throw invalid('this name is built in', path);
    }
    const ordered = Object.entries({ alert: { after: 0 }, ...stages })
      .map(([name, stage]): Stage => ({ ...stage, name }))
      .sort((a, b) => toRange(a.after)[0] - toRange(b.after)[0]);
    const all = new Map(Object.entries(layers));
    const clips = (this.#clips = gatherClips(behaviour, artwork));
    this.#stages = new Map(ordered.map((stage) => [stage.name, stage]));
    this.#params = new Map(Object.entries({ ...params, stage: '' }));
    const claimable = new Map([[BODY, behaviour], ...all]);
    for (const [name, clip] of clips) {
      this.#checkManner(clip, ['clips', name]);
      for (const claim of clip.claims ?? []) {
        lookUp('layer', claimable, claim, ['clips', name, 'claims']);
      }
    }
    const planned = [...claimable].map(([name, layer]) => this.#layer(name, layer, ordered));
    this.plan = { clips, stages: ordered, layers: planned };
  }

  #checkManner({ next = {}, when = {} }: IdleManner & Pick<Cue, 'when'>, path: OptionPath): void {
    let total = 0;
    for (const [name, chance] of Object.entries(next)) {
      lookUp('clip', this.#clips, name, [...path, 'next', name]);
      total += chance;
    }
    if (total > 1 + SLACK) throw invalid('the chances add up to more than 1', [...path, 'next']);
    for (const name in when) lookUp('parameter', this.#params, name, [...path, 'when', name]);
    for (const name of [when.stage ?? []].flat()) {
      lookUp('stage', this.#stages, name as string, [...path, 'when', 'stage']);
    }
  }

  #cue(id: number, options: IdleCueOptions, choice: IdleChoice | undefined, path: OptionPath): Cue {
    const choices = choicesOf(choice);
    const lengths = choices.map(([clip, weight]) => {
      lookUp('clip', this.#clips, clip, path);
      if (typeof weight === 'object') {
        lookUp('parameter', this.#params, weight.param, path);
        const stages = weight.param === 'stage' ? weight.weights : {};
        for (const name of Object.keys(stages)) lookUp('stage', this.#stages, name, path);
      }
      return longestRun(this.#clips, clip, options);
    });
    return { ...options, id, choices, longest: Math.max(0, ...lengths) };
  }

  #layer(name: string, given: IdleLayerOptions, stages: readonly Stage[]): LayerPlan {
    const path = name === BODY ? [] : ['layers', name];
    if (given.play && !given.preset)
      throw invalid('needs a preset; or use loop', [...path, 'play']);
    const layer = expandPreset(given);
    const breaks = (layer.breaks ?? []).map((options, index) => {
      const at = given.breaks?.[index] ? [...path, 'breaks', index] : path;
      this.#checkManner(options, at);
      return { ...options, ...this.#cue(index + 1, options, options.play, [...at, 'play']) };
    });
    this.#checkManner(layer, path);
    const counted = breaks.filter(({ every }) => 'turns' in every && every.turns);
    const timed = breaks.filter((cue) => !counted.includes(cue));
    let now: Partial<Stage> = layer;
    const routines = stages.map((stage, index): Routine => {
      const staged = index && name === BODY;
      if (staged) now = { ...now, enter: undefined, ...stage };
      const at = staged ? ['stages', stage.name] : path;
      for (const key of ['rest', 'enter'] as const) {
        const clip = now[key];
        if (clip !== undefined) lookUp('clip', this.#clips, clip, [...at, key]);
      }
      const loop = this.#cue(0, layer, now.loop, [...at, 'loop']);
      const { rest = '', still, interval = rest || !loop.longest ? RESTFUL : 0 } = now;
      const turning = loop.longest > 0 || counted.length > 0;
      return { loop, rest, still, turning, interval: toRange(interval) };
    });
    const onTurns = [...routines.map(({ loop }) => loop), ...counted];
    const plays = reachable(this.#clips, [...onTurns, ...timed]);
    const turn = Math.max(...onTurns.map(({ longest }) => longest));
    const at = [...path, 'breaks'];
    const [turns, seconds] = [planBreaks(counted, 1, 0, at), planBreaks(timed, 0, turn, at)];
    return { name, routines, plays, turns, seconds };
  }
}

/** `grain` is 1 for turns and 0 for seconds. `turn` is the seconds that a turn needs in between. */
function planBreaks(
  cues: readonly (Cue & IdleBreakOptions)[],
  grain: number,
  turn: number,
  path: OptionPath,
): Breaks {
  const ranges = cues.map(({ every }) => toRange(Object.values(every).find(Boolean) as Range));
  const asked = cues.map((cue, at) => `${quote(clipsOf(cue).join())} every ${quote(ranges[at])}`);
  const between = turn ? ', with a turn in between' : '';
  const slots = cues.map(({ longest, timing }, index) => {
    const [min, max] = ranges[index];
    if (!longest) throw invalid('a break needs a clip to play', path);
    const length = grain || longest;
    if (length + turn <= max + SLACK) return { min: Math.max(min, length), max, length, timing };
    const needed = `${+(length + turn).toFixed(3)} s${between}`;
    throw invalid(`${asked[index]} seconds cannot be met: it can take ${needed}`, path);
  });
  // Breaks that each leave room for a turn can together leave none. Then an empty one books it.
  const load = slots.reduce((sum, { length, max }) => sum + (length + turn) / max, 0);
  const crowded = turn > 0 && load > 1 + SLACK;
  const slowest = Math.max(...slots.map(({ max }) => max));
  const room = { min: slowest, max: TURN_ROOM_SPREAD * slowest, length: turn };
  const timetable = new Timetable(crowded ? [...slots, room] : slots, grain);
  if (timetable.possible) return { cues: crowded ? [...cues, NOTHING] : cues, timetable };
  const clash = `${grain ? 'turns' : 'seconds'} cannot all be met: no timetable was found that keeps them apart${between}`;
  throw invalid(`${asked.join(' and ')} ${clash}. Widen a range, or use another layer`, path);
}

export function planBehaviour(
  behaviour: IdleBehaviour,
  artwork?: ReadonlyMap<string, number>,
): Plan {
  return new Planner(behaviour, artwork).plan;
}
