/**
 * Version 1 is JSON text, with null for infinity. It names no break and holds none of their ranges, so a
 * break is known by the clips that it was seen to pick, or else by its place.
 */
import { clamp } from '../../core/math/scalar.js';
import type { Restoring } from '../../core/sim/restoring.js';
import { EMPTY_TURN, STAGGER } from '../constants.js';
import { cueOf, LOOP, NO_CUE, type LayerPlan } from '../plan.js';
import { clockAt, type CopyState, type LayerState } from '../state.js';
import type { IdleEvent } from '../types.js';
import { isSameList, layoutOf, matchBreaks, type BreakLayout, type LayerLayout } from './layout.js';
import { createSave, type IdleSave, type Setting } from './save.js';

type LayerV1 = Omit<LayerState, 'cue' | 'mayFollowUp' | 'createdAt' | 'delays' | 'turnsSince'> & {
  /** The chance of each follow-up to the last clip. */
  readonly next: Readonly<Record<string, number>>;
};
type CopyV1 = Omit<CopyState, 'layers' | 'intensity' | 'dial'> & { readonly layers: LayerV1[] };
type ShapeV1 = [
  count: number,
  stages: number,
  clipsAndParams: string[],
  layers: [name: string, breaksInTurns: number, timedBreaks: number][],
];
type StateV1 = [shape: string, copies: CopyV1[], events: IdleEvent[]];

/** Whether the breaks are as many as today's and each has picked only what today's can. */
function sameBreaks(states: readonly LayerV1[], today: LayerLayout): boolean {
  const cues = [...today.turns, ...today.seconds];
  return states.every(
    ({ turns, nextBreaks, picks }) =>
      turns.length === today.turns.length &&
      nextBreaks.length === today.seconds.length &&
      cues.every(({ id, clips }) => id === LOOP || !picks[id] || clips.includes(picks[id][0])),
  );
}

/** Ids count breaks of both units, in an order that was not saved, so today's breaks hint at it. */
function inferBreaks(
  states: readonly LayerV1[],
  today?: LayerLayout,
): Pick<LayerLayout, 'turns' | 'seconds'> {
  const counts = {
    turns: states[0]?.turns.length ?? 0,
    seconds: states[0]?.nextBreaks.length ?? 0,
  };
  const found = { turns: [] as BreakLayout[], seconds: [] as BreakLayout[] };
  for (let id = 1; id <= counts.turns + counts.seconds; id++) {
    const picked = [...new Set(states.flatMap(({ picks }) => picks[id] ?? []))].sort();
    const seemsTimed = today?.seconds.some((cue) =>
      picked.length ? cue.clips.includes(picked[0]) : cue.id === id,
    );
    const isTimed =
      found.turns.length === counts.turns || (seemsTimed && found.seconds.length < counts.seconds);
    const unit = isTimed ? 'seconds' : 'turns';
    const inItsPlace = today?.[unit][found[unit].length]?.clips ?? [];
    found[unit].push({ id, clips: picked.length ? picked : inItsPlace, terms: [] });
  }
  return found;
}

/** Whether a copy waits for its next turn for longer than today's rules could have made it. */
function waitsTooLong(
  state: LayerV1,
  copy: CopyV1,
  { routines, turns, seconds }: LayerPlan,
): boolean {
  const routine = routines.at(copy.stage);
  // A turn can wait for a timed break for any time.
  if (!routine || seconds.slots.length) return false;
  const lengths = [routine.loop, ...turns.slots].map(({ longest }) => longest);
  const longest = Math.max(routine.interval[1], EMPTY_TURN, ...lengths);
  return state.nextTurn > clockAt(state, copy.time) + longest + STAGGER;
}

function layerFromVersion1(
  { next, ...state }: LayerV1,
  minTurns: readonly number[],
  plan?: LayerPlan,
): LayerState {
  const [{ clip, cause }] = state.spans;
  const chances = JSON.stringify(next);
  const isItsBreak = (id: number): boolean =>
    id !== LOOP &&
    state.picks[id][0] === clip &&
    JSON.stringify(plan && cueOf(plan, id)?.next) === chances;
  let cue = cause === 'loop' ? LOOP : NO_CUE;
  if (cause === 'break') cue = Object.keys(state.picks).map(Number).find(isItsBreak) ?? NO_CUE;
  return {
    ...state,
    cue,
    mayFollowUp: Object.keys(next).length > 0,
    createdAt: 0,
    delays: state.nextBreaks.map(() => 0),
    // The fewest that the range allows.
    turnsSince: state.turns.map((left, at) => Math.max(0, minTurns[at] - left)),
  };
}

/** `hasDial` says that a speed other than the option's came from a host's dial, and not from `set`. */
export function fromVersion1(
  text: string,
  setting: Setting,
  hasDial: boolean,
  restoring: Restoring,
): IdleSave {
  const { plan } = setting;
  const [shape, saved, events] = JSON.parse(
    text,
    (_, value: unknown) => value ?? Infinity,
  ) as StateV1;
  const [, stageCount, names, savedLayers] = JSON.parse(shape) as ShapeV1;
  const today = layoutOf(plan);
  const plans = savedLayers.map(([name]) => plan.layers.find((layer) => layer.name === name));
  let isEdited =
    restoring.isEdited() ||
    stageCount !== plan.stages.length ||
    savedLayers.length !== plan.layers.length ||
    !isSameList(names, Object.keys({ ...plan.clips, ...plan.params }).sort());

  const layers = savedLayers.map(([name], place): LayerLayout => {
    const states = saved.map((copy) => copy.layers[place]);
    const layer = plans[place];
    const layout = today.layers.find((each) => each.name === name);
    if (!layer || !layout || !sameBreaks(states, layout)) {
      isEdited = true;
      return { name, intervals: {}, ...inferBreaks(states, layout) };
    }
    const isPaceEdited =
      restoring.isEdited() || saved.some((copy) => waitsTooLong(copy.layers[place], copy, layer));
    return isPaceEdited ? { ...layout, intervals: {} } : layout;
  });

  const minTurns = layers.map(({ name, turns }, place) => {
    const origins = matchBreaks(
      turns,
      today.layers.find((each) => each.name === name)?.turns ?? [],
    );
    return turns.map((_, at) => plans[place]?.turns.slots[origins.indexOf(at)]?.min ?? 0);
  });

  const overruled = new Set<string>();
  const copies = saved.map((copy): CopyState => {
    const { stage, ...params } = copy.params;
    const kept = { ...plan.params };
    for (const [name, value] of Object.entries(params)) {
      const isMistyped = typeof value === 'string' && typeof kept[name] === 'number';
      if (!isEdited && !isMistyped) kept[name] = value;
      else if (value !== kept[name]) overruled.add(`params.${name}`);
    }
    if (isEdited && copy.speed !== plan.intensity) overruled.add('intensity');
    const speed = isEdited ? plan.intensity : copy.speed;
    return {
      ...copy,
      params: { ...kept, stage },
      intensity: hasDial ? plan.intensity : speed,
      dial: hasDial && plan.intensity ? clamp(speed / plan.intensity, 0, 1) : 1,
      layers: copy.layers.map((state, place) =>
        layerFromVersion1(state, minTurns[place], plans[place]),
      ),
    };
  });
  for (const option of overruled) {
    restoring.note('dropped', `the saved ${option}, as the options were edited`);
  }
  // No rules were saved, so it is always fitted to today's.
  const layout = { clips: names, layers };
  return createSave({ ...setting, rules: '' }, { copies, events }, -Infinity, layout);
}
