import * as v from 'valibot';
import { named, object, oneOf, text } from '../../../core/options/schema.js';
import type { Idle } from '../../../idle/idle.js';
import { lookUp } from '../../../idle/names.js';
import { isElement } from '../elements.js';
import { performKeyframes } from './animations.js';
import { performClasses } from './classes.js';
import { parsePageOptions } from './options.js';
import { PageIdle, type Presenter } from './page-idle.js';
import { createPerformer } from './performer.js';
import { listTargets } from './targets.js';
import type { ElementIdleOptions, IdlePlayer } from './types.js';

function keyframesSchema(): v.GenericSchema {
  const clip = object({
    frames: v.custom((frames) => Object(frames) === frames, 'keyframes'),
    part: v.optional(text()),
    easing: v.optional(text()),
    composite: v.optional(oneOf(['replace', 'add', 'accumulate'])),
  });
  return named(v.union([v.array(v.unknown()), clip], 'a list of keyframes, or { frames, part }'));
}

function isTarget(value: unknown): value is Element | IdlePlayer {
  return isElement(value) || typeof (value as IdlePlayer | undefined)?.play === 'function';
}

function presentPlayer(player: IdlePlayer): Presenter {
  return createPerformer((name, playback) => {
    player.play(name, playback);
    return { stop: (): void => void player.stop?.(name) };
  });
}

function presentElement(element: Element, options: ElementIdleOptions): Presenter {
  const classes = performClasses(element, options.prefix);
  const keyed = new Map(
    Object.entries(options.keyframes ?? {}).map(([name, frames]) => [
      name,
      performKeyframes(element, name, frames),
    ]),
  );
  return createPerformer((name, playback) => (keyed.get(name) ?? classes)(name, playback), element);
}

/**
 * Makes elements or players idle, each as a copy of its own. An element has a clip's class while
 * it plays, or runs its `keyframes`; a player is told to `play(name)`. It runs until disposed.
 *
 * @example
 * const cat = idle('#cat', { clips: { swish: 1.2 }, loop: 'swish', interval: [2, 4] });
 */
export function idle(
  target: string | Element | IdlePlayer | Iterable<Element | IdlePlayer>,
  options: ElementIdleOptions,
): Idle {
  const more = { prefix: v.optional(text()), keyframes: v.optional(keyframesSchema()) };
  const { prefix, keyframes, ...rest } = parsePageOptions(options, more);
  const expected = 'a selector, elements, or players with a play(name)';
  const presenters = listTargets(target, isTarget, expected).map((each) =>
    isElement(each) ? presentElement(each, { prefix, keyframes }) : presentPlayer(each),
  );
  const character = new PageIdle(rest, presenters);
  const clips = Object.fromEntries(character.clips);
  for (const name in keyframes) lookUp('clip', clips, name, ['keyframes', name]);
  return character.begin();
}
