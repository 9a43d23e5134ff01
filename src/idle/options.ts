import type { OptionPath } from '../core/error.js';
import type { Forms } from '../core/forms.js';
import { MAX_NUMBER } from '../core/options/schema.js';
import { MAX_SECONDS, MAX_BREAKS, MIN_SECONDS, SLACK } from './constants.js';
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
  const mentionStages = (names: readonly unknown[], path: OptionPath): void =>
    names.forEach((name) => mention(name as string, path, 'stage'));
  const besides = (builtIn: string, form: F): F =>
    named(
      form,
      such(text, (name) => name === builtIn && 'a name that is not built in'),
    );

  const seconds = number(MIN_SECONDS, MAX_SECONDS);
  const wait = number(0, MAX_SECONDS);
  const signed = number(-MAX_NUMBER);
  const clip = nameOf('clip');
  const ends = such(list(number()), (weights: number[]) => weights.length !== 2 && 'two weights');
  const weight = such(
    object(
      { param: nameOf('parameter'), weights: either(ends, named(number())) },
      'param',
      'weights',
    ),
    ({ param, weights }: Exclude<IdleWeight, number>, path) =>
      param === 'stage' && mentionStages(Object.keys(weights), path),
  );
  const play = either(clip, list(clip), named(either(number(), weight), clip));
  const when = such(
    named(either(text, flag, range(signed), list(text)), nameOf('parameter')),
    ({ stage = [] }: IdleCondition, path) => mentionStages([stage].flat(), path),
  );
  const manner = {
    next: such(
      named(number(0, 1), clip),
      (next: Record<string, number>) =>
        Object.values(next).reduce((sum, chance) => sum + chance, 0) > 1 + SLACK &&
        'chances that add up to 1 at most',
    ),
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
        breaks.length > MAX_BREAKS &&
        `at most ${MAX_BREAKS}; one break can choose among many clips`,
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
