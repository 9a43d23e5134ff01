import type { OptionPath } from '../core/error.js';
import { invalid, type Forms } from '../core/forms.js';
import { LARGEST_NUMBER } from '../core/schema.js';
import { LONGEST, MOST_BREAKS, SHORTEST, SLACK } from './constants.js';
import type { IdleBreakOptions, IdleCondition, IdleWeight } from './types.js';

export type NameKind = 'clip' | 'layer' | 'parameter' | 'stage';
/** Hears of each name that the options use, since only the whole says which exist. */
export type Mention = (name: string, path: OptionPath, kind: NameKind) => void;

/** The keys of a behaviour, in code and in a scene. */
export function behaviourKeys<F>(
  { number, range, text, flag, oneOf, list, named, object, either, such }: Forms<F>,
  mention: Mention,
): Record<string, F> {
  const nameOf = (kind: NameKind): F =>
    such(text, (name: string, path) => mention(name, path, kind));
  const mentionKeys = (kind: NameKind, value: object, path: OptionPath): void =>
    Object.keys(value).forEach((name) => mention(name, [...path, name], kind));
  const keyedBy = (kind: NameKind, form: F): F =>
    such(named(form), (value: object, path) => mentionKeys(kind, value, path));
  const besides = (builtIn: string, form: F): F =>
    such(named(form), (value: object, path) => {
      if (builtIn in value) throw invalid('this name is built in', [...path, builtIn]);
    });

  const seconds = number(SHORTEST, LONGEST);
  const wait = number(0, LONGEST);
  const signed = number(-LARGEST_NUMBER);
  const clip = nameOf('clip');
  const ends = such(list(number()), (weights: number[]) => weights.length !== 2 && 'two weights');
  const weight = such(
    object(
      { param: nameOf('parameter'), weights: either(ends, named(number())) },
      'param',
      'weights',
    ),
    ({ param, weights }: Exclude<IdleWeight, number>, path) =>
      param === 'stage' && mentionKeys(param, weights, [...path, 'weights']),
  );
  const play = either(clip, list(clip), keyedBy('clip', either(number(), weight)));
  const when = such(
    keyedBy('parameter', either(text, flag, range(signed), list(text))),
    ({ stage = [] }: IdleCondition, path) =>
      [stage].flat().forEach((name) => mention(name as string, [...path, 'stage'], 'stage')),
  );
  const manner = {
    next: such(keyedBy('clip', number(0, 1)), (next: Record<string, number>, path) => {
      const total = Object.values(next).reduce((sum, chance) => sum + chance, 0);
      if (total > 1 + SLACK) throw invalid('the chances add up to more than 1', path);
    }),
    rate: range(number(0.01, 100)),
    repeat: range(number(1, 1e6, true)),
  };
  const cue = {
    pick: oneOf('random', 'no-repeat', 'shuffle'),
    timing: oneOf('uniform', 'normal', 'log-normal'),
    ...manner,
  };
  const every = such(
    object({ turns: range(number(1, 1e4, true)), seconds: range(wait) }),
    ({ turns, seconds }: Record<string, unknown>) =>
      !turns === (seconds === undefined) && 'either turns or seconds',
  );
  const routine = { loop: play, interval: range(wait), rest: clip };
  const layer = {
    ...routine,
    breaks: such(
      list(object({ play, every, when, ...cue }, 'play', 'every')),
      (breaks: IdleBreakOptions[]) =>
        breaks.length > MOST_BREAKS &&
        `at most ${MOST_BREAKS}; one break can choose among many clips`,
    ),
    ...cue,
    preset: oneOf('blink', 'breathe', 'glance', 'shift'),
    play,
  };
  const clipKeys = {
    seconds,
    ...manner,
    cooldown: wait,
    claims: list(nameOf('layer')),
    resists: number(),
    when,
  };
  return {
    clips: named(either(seconds, object(clipKeys))),
    ...layer,
    layers: besides('body', object(layer)),
    stages: besides(
      'alert',
      object({ after: range(seconds), enter: clip, ...routine, still: flag }, 'after'),
    ),
    params: besides('stage', either(signed, text, flag)),
    intensity: number(0, 1),
  };
}
