import * as v from 'valibot';
import {
  flag,
  list,
  named,
  number,
  object,
  oneOf,
  range,
  text,
  whole,
  type Schema,
} from '../core/schema.js';
import type { IdleBehaviour, IdleParams } from './types.js';

/** Seconds. Anything shorter could fill a step with endless events. */
export const SHORTEST = 0.001;
const LONGEST = 1e9;
/** On one layer. Booking takes time with the square of their number. */
const MOST_BREAKS = 32;

/** Adds a key's help. Scenes supply it, so that a page does not download the words. */
export type Describe = (key: string, schema: v.GenericSchema) => v.GenericSchema;

export function paramsSchema(): Schema<IdleParams> {
  return named(v.union([number(), text(), flag()], 'a number, text, true or false'));
}

/** The schema of a behaviour, with `more` keys beside its own. */
export function behaviourSchema(
  describe: Describe,
  more?: v.ObjectEntries,
): Schema<unknown, IdleBehaviour> {
  const keys = (entries: v.ObjectEntries, ...required: string[]): v.ObjectEntries =>
    Object.fromEntries(
      Object.entries(entries).map(([key, schema]) => [
        key,
        describe(key, required.includes(key) ? schema : v.optional(schema)),
      ]),
    );
  const seconds = number(SHORTEST, LONGEST);
  const wait = number(0, LONGEST);
  const amount = number(0);
  const names = list(text());
  const ends = v.pipe(list(amount), v.length(2, 'two weights'));
  const weights = v.union([ends, named(amount)], 'two weights, or one for each word');
  const weight = v.union(
    [amount, object(keys({ param: text(), weights }, 'param', 'weights'))],
    'a weight, or { param, weights }',
  );
  const play = v.union([text(), names, named(weight)], 'a clip, a list, or clips with weights');
  const when = named(
    v.union([text(), flag(), range(number()), names], 'a value, a range or a list of words'),
  );
  const manner = {
    next: named(number(0, 1)),
    rate: range(number(0.01, 100)),
    repeat: range(whole(1, 1e6)),
  };
  const cue = {
    pick: oneOf(['random', 'no-repeat', 'shuffle']),
    timing: oneOf(['uniform', 'normal', 'log-normal']),
    ...manner,
  };
  const every = v.pipe(
    object(keys({ turns: range(whole(1, 1e4)), seconds: range(wait) })),
    v.check((given) => !given.turns !== !given.seconds, 'either turns or seconds'),
  );
  const routine = { loop: play, interval: range(wait), rest: text() };
  const layer = {
    ...routine,
    breaks: v.pipe(
      list(object(keys({ play, every, when, ...cue }, 'play', 'every'))),
      v.check(
        (breaks) => breaks.length <= MOST_BREAKS,
        `at most ${MOST_BREAKS}; one break can choose among many clips`,
      ),
    ),
    ...cue,
    preset: oneOf(['blink', 'breathe', 'glance', 'shift']),
    play,
  };
  const clip = object(
    keys({ seconds, ...manner, cooldown: wait, claims: names, resists: amount, when }),
  );
  const stage = { after: range(seconds), enter: text(), ...routine, still: flag() };
  return object({
    ...keys({
      clips: named(v.union([seconds, clip], 'seconds, or the options of a clip')),
      ...layer,
      layers: named(object(keys(layer))),
      stages: named(object(keys(stage, 'after'))),
      params: paramsSchema(),
      intensity: number(0, 1),
    }),
    ...more,
  });
}
