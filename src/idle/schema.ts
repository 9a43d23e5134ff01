/** The shape of idle's options, in code, on a page and in a scene. `names.ts` checks what they name. */
import * as v from 'valibot';
import { parseOptions } from '../core/options/parse.js';
import * as s from '../core/options/schema.js';
import { mapValues } from '../core/records.js';
import { MAX_BREAKS, MAX_SECONDS, MIN_PRIORITY, MIN_SECONDS, SLACK } from './constants.js';
import { lookUp } from './names.js';
import type { IdleBehaviour, IdleChanges, IdleOptions, IdleParams } from './types.js';

/** Adds a key's help. Scenes supply it, so that a page does not download the words. */
export type Describe = (key: string, schema: v.GenericSchema) => v.GenericSchema;
type Entries = Record<string, v.GenericSchema>;

const optional = (entries: Entries): Entries => mapValues(entries, (entry) => v.optional(entry));

function paramSchema(): v.GenericSchema {
  return v.union([s.number(), s.text(), s.flag()], 'a number, text, true or false');
}

/** A behaviour, with `more` keys beside its own. */
export function behaviourSchema(
  more: Entries = {},
  describe: Describe = (_, schema) => schema,
): s.Schema<unknown, IdleBehaviour> {
  const keys = (required: Entries, others: Entries = {}): Entries =>
    mapValues({ ...required, ...optional(others) }, (schema, key) => describe(key, schema));
  const seconds = s.number(MIN_SECONDS, MAX_SECONDS);
  const wait = s.number(0, MAX_SECONDS);
  const clip = s.text();

  const weightsAtEnds = v.pipe(v.array(s.number(0)), v.length(2, 'two weights'));
  const weights = v.union(
    [weightsAtEnds, s.named(s.number(0))],
    'two weights, or one for each word',
  );
  const weight = v.union(
    [s.number(0), s.object(keys({ param: s.text(), weights }))],
    'a weight, or { param, weights }',
  );
  const play = v.union(
    [clip, s.list(clip), s.named(weight)],
    'a clip, a list of clips, or clips with weights',
  );
  const when = s.named(
    v.union(
      [s.text(), s.flag(), s.range(s.number()), s.list(s.text())],
      'a value, a range, or a list of words',
    ),
  );
  const next = v.pipe(
    s.named(s.number(0, 1)),
    v.check(
      (chances) => Object.values(chances).reduce((sum, chance) => sum + chance, 0) <= 1 + SLACK,
      'chances that add up to 1 at most',
    ),
  );
  const every = v.pipe(
    s.object(keys({}, { turns: s.range(s.whole(1, 1e4)), seconds: s.range(wait) })),
    v.check(({ turns, seconds }) => !turns !== !seconds, 'either turns or seconds'),
  );

  const manner = { next, rate: s.range(s.number(0.01, 100)), repeat: s.range(s.whole(1, 1e6)) };
  const cue = {
    pick: s.oneOf(['random', 'no-repeat', 'shuffle']),
    timing: s.oneOf(['uniform', 'normal', 'log-normal']),
    ...manner,
  };
  const breaks = v.pipe(
    v.array(s.object(keys({ play, every }, { when, ...cue })), 'a list'),
    v.maxLength(MAX_BREAKS, `at most ${MAX_BREAKS}; one break can choose among many clips`),
  );
  const routine = { loop: play, interval: s.range(wait), rest: clip };
  const preset = s.oneOf(['blink', 'breathe', 'glance', 'shift']);
  const layer = { ...routine, breaks, ...cue, preset, play };
  const stage = keys({ after: s.range(seconds) }, { enter: clip, ...routine, still: s.flag() });
  const clipOptions = keys(
    {},
    { seconds, ...manner, cooldown: wait, claims: s.list(s.text()), resists: s.number(0), when },
  );

  const behaviour = {
    clips: s.named(v.union([seconds, s.object(clipOptions)], 'seconds, or the options of a clip')),
    ...layer,
    layers: s.named(s.object(keys({}, layer))),
    stages: s.named(s.object(stage)),
    params: s.named(paramSchema()),
    intensity: s.number(0, 1),
  };
  return s.object({ ...keys({}, behaviour), ...more });
}

/** A key that is given as undefined must not overrule a clip's or an earlier stage's. */
function withoutUndefined<Data>(data: unknown): Data {
  return JSON.parse(JSON.stringify(data)) as Data;
}

type CheckedOptions = IdleOptions &
  Required<Pick<IdleOptions, 'count' | 'seed' | 'stepsPerSecond'>>;

let optionsSchema: v.GenericSchema | undefined;

export function parseIdleOptions(options: IdleOptions): CheckedOptions {
  optionsSchema ??= behaviourSchema({
    ...s.simulationEntries(),
    count: v.optional(s.whole(), 1),
    limits: v.optional(s.object(optional({ agents: s.number(1) }))),
  });
  return withoutUndefined(parseOptions(optionsSchema, options));
}

let changesSchema: v.GenericSchema | undefined;

/** Checks what is given to `set`, where `firstParams` are those of the options. */
export function parseChanges(changes: IdleChanges, firstParams: IdleParams): IdleChanges {
  changesSchema ??= s.object(
    optional({ params: s.named(v.optional(paramSchema())), intensity: s.number(0, 1) }),
  );
  const checked = withoutUndefined<IdleChanges>(parseOptions(changesSchema, changes));
  for (const [name, value] of Object.entries(checked.params ?? {})) {
    const path = ['params', name];
    const isNumeric = typeof lookUp('key', firstParams, name, path) === 'number';
    // Text in place of a number would quietly rule out every clip that is weighted by it.
    if (isNumeric && typeof value === 'string') parseOptions(s.number(), value, path);
  }
  return checked;
}

let orderSchema: v.GenericSchema | undefined;

/** Checks the options of an interrupt or a hold. */
export function checkOrder(options: unknown): void {
  orderSchema ??= s.object(
    optional({ index: s.whole(), layer: s.text(), priority: s.number(MIN_PRIORITY) }),
  );
  parseOptions(orderSchema, options);
}
