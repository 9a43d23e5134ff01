/** What idle saves, and how a save becomes the state of today's copies. */
import { quote } from '../../core/error.js';
import type { Seed } from '../../core/math/random.js';
import { mapValues } from '../../core/records.js';
import { changesBetween, reapplyChanges } from '../../core/sim/option-changes.js';
import type { OptionChange } from '../../core/sim/option-changes.js';
import type { Restoring } from '../../core/sim/restoring.js';
import { invalidSave } from '../../core/sim/snapshot.js';
import { BODY, type Plan } from '../plan.js';
import { createCopy, createLayerState, setSpeed, stageTime } from '../state.js';
import type { CopyState, LayerState } from '../state.js';
import type { IdleEvent, IdleParams } from '../types.js';
import { readRows, toColumn, type Column } from './columns.js';
import { createLayerFitter, type Note } from './fit-layer.js';
import { layoutOf, type Layout } from './layout.js';

export interface IdleSave {
  /** A hash of the behaviour and the artwork. While it is the same, nothing needs fitting. */
  readonly rules: string;
  readonly layout: Layout;
  readonly count: number;
  /** Of `SavedCopy`. */
  readonly copies: Column;
  /** Of `LayerState`, for each layer of the layout. */
  readonly layers: readonly Column[];
  /** What `set` changed. Each new value is a column, with a row for each copy. */
  readonly changes: readonly OptionChange[];
  readonly eventCount: number;
  readonly events: Column;
}

type SavedCopy = Omit<CopyState, 'index' | 'layers' | 'params' | 'intensity' | 'stage'> & {
  readonly stage: string;
};

/** The system that a save is made from or opened in. */
export interface Setting {
  readonly plan: Plan;
  readonly rules: string;
  readonly count: number;
  /** Of each copy, in rising order. */
  readonly ids: readonly number[];
  readonly seed: Seed;
  readonly time: number;
}

export interface Contents {
  readonly copies: CopyState[];
  /** Those not yet delivered, since an order takes effect before the next step. */
  readonly events: IdleEvent[];
}

function changesOf({ params, intensity }: Plan, copies: readonly CopyState[]): OptionChange[] {
  const current = (first: unknown, read: (copy: CopyState) => unknown): unknown =>
    copies.every((copy) => read(copy) === first) ? first : toColumn(copies, read);
  return changesBetween(
    { params, intensity },
    {
      params: mapValues(params, (first, name) => current(first, (copy) => copy.params[name])),
      intensity: current(intensity, (copy) => copy.intensity),
    },
  );
}

function savedCopy(copy: CopyState): SavedCopy {
  const { offset, speed, dial, time, due, alone, patience, cooldown } = copy;
  const stage = copy.params.stage as string;
  return { offset, speed, dial, stage, time, due, alone, patience, cooldown };
}

/** Without the spans that were over by `time`, which can no longer be asked for. */
function withSpansSince(state: LayerState, time: number): LayerState {
  const shown = state.spans.findIndex(({ start }) => start <= time) + 1;
  return shown && shown < state.spans.length
    ? { ...state, spans: state.spans.slice(0, shown) }
    : state;
}

export function createSave(
  { plan, rules }: Setting,
  { copies, events }: Contents,
  lastStepStart: number,
  layout: Layout = layoutOf(plan),
): IdleSave {
  return {
    rules,
    layout,
    count: copies.length,
    copies: toColumn(copies, savedCopy),
    layers: layout.layers.map((_, place) =>
      toColumn(copies, ({ layers }) => withSpansSince(layers[place], lastStepStart)),
    ),
    changes: changesOf(plan, copies),
    eventCount: events.length,
    events: toColumn(events),
  };
}

/** Reads an option for each copy in turn: a column if `set` had changed it, or else one value. */
function readOption<Value>(option: Value | Column): () => Value {
  return typeof option === 'object' ? readRows<Value>(option as Column) : () => option;
}

/** A stage that is gone gives way to the latest that its time alone has earned. */
function stageOf(plan: Plan, saved: SavedCopy, now: number, note: Note): number {
  const stage = plan.stages.findIndex(({ name }) => name === saved.stage);
  if (stage >= 0) return stage;
  note('dropped', `the stage ${quote(saved.stage)}`);
  return plan.stages.filter((each) => stageTime(each, saved) <= now).length - 1;
}

function checkFit({ layout }: IdleSave, plan: Plan): void {
  const sharesClip = layout.clips.some((clip) => Object.hasOwn(plan.clips, clip));
  const sharesLayer = layout.layers.some(
    (saved) => saved.name !== BODY && plan.layers.some(({ name }) => name === saved.name),
  );
  if (!layout.clips.length || sharesClip || sharesLayer) return;
  throw invalidSave('the save is of another character, with none of these clips or layers');
}

/** Copies that are new, or were fitted to an edit, have yet to be settled. */
export function openSave(save: IdleSave, setting: Setting, restoring: Restoring): Contents {
  const { plan, count, ids, seed, time } = setting;
  checkFit(save, plan);
  const isEdited = save.rules !== setting.rules;
  const noted = new Set<string>();
  const note: Note = (outcome, what) => {
    if (!noted.has(outcome + what)) restoring.note(outcome, what);
    noted.add(outcome + what);
  };
  restoring.noteCopies(save.count, count);
  for (const { name } of save.layout.layers) {
    if (!plan.layers.some((layer) => layer.name === name))
      note('dropped', `the layer ${quote(name)}`);
  }

  const layerReaders = layoutOf(plan).layers.map((layout, place) => {
    const from = save.layout.layers.findIndex(({ name }) => name === layout.name);
    if (from < 0) {
      note('fresh', `the layer ${quote(layout.name)}`);
      return (copy: CopyState) => createLayerState(plan, place, seed, copy);
    }
    const nextState = readRows<LayerState>(save.layers[from]);
    if (!isEdited) return nextState;
    const fit = createLayerFitter(plan, place, save.layout.layers[from], layout, note);
    return (copy: CopyState) => fit(nextState(), copy);
  });
  const options = { params: plan.params, intensity: plan.intensity };
  const changed = reapplyChanges(options, save.changes, restoring);
  const paramReaders = mapValues(changed.params, readOption);
  const nextIntensity = readOption(changed.intensity);
  const nextCopy = readRows<SavedCopy>(save.copies);
  const paramsByStage = plan.stages.map(({ name }) => ({ ...plan.params, stage: name }));
  const paramsIn = (stage: number): IdleParams =>
    changed.params === plan.params
      ? paramsByStage[stage]
      : { ...paramsByStage[stage], ...mapValues(paramReaders, (next) => next()) };

  const readCopy = (index: number): CopyState => {
    const saved = nextCopy();
    const stage = stageOf(plan, saved, time, note);
    const copy: CopyState = {
      index,
      layers: [],
      params: paramsIn(stage),
      intensity: nextIntensity(),
      dial: saved.dial,
      offset: saved.offset,
      speed: saved.speed,
      stage,
      time: isEdited ? time : saved.time,
      due: isEdited ? 0 : saved.due,
      alone: saved.alone,
      patience: saved.patience,
      cooldown: saved.cooldown,
    };
    if (isEdited) fitCopy(plan, copy);
    for (const read of layerReaders) copy.layers.push(read(copy));
    return copy;
  };
  const copies = ids.map((id, place) =>
    place < save.count ? readCopy(id) : createCopy(plan, seed, id, time),
  );

  const stillExists = ({ index, layer = BODY, type, name }: IdleEvent): boolean =>
    index <= (ids.at(-1) ?? -1) &&
    plan.layers.some((each) => each.name === layer) &&
    (type === 'stage'
      ? plan.stages.some((stage) => stage.name === name)
      : Object.hasOwn(plan.clips, name));
  const events = Array.from({ length: save.eventCount }, readRows<IdleEvent>(save.events));
  return { copies, events: events.filter(stillExists) };
}

/** Gives effect to an edited intensity or cooldown. */
function fitCopy({ clips }: Plan, copy: CopyState): void {
  setSpeed(copy, copy.time, copy.intensity * copy.dial);
  copy.cooldown = mapValues(copy.cooldown, (end, clip) =>
    Math.min(end, copy.time + (clips[clip]?.cooldown ?? 0)),
  );
}
