import * as v from 'valibot';
import { named, object, oneOf, text } from '../../../core/options/schema.js';
import type { Idle } from '../../../idle/idle.js';
import { lookUp } from '../../../idle/names.js';
import { isElement } from '../elements.js';
import { isAdapter, presentAdapter, type PlayerAdapter } from './adapter.js';
import { fitToArtwork } from './artwork-rules.js';
import { performKeyframes } from './animations.js';
import { performClasses } from './classes.js';
import { parsePageOptions } from './options.js';
import { PageIdle, type Presenter } from './page-idle.js';
import { createPerformer } from './performer.js';
import { resume } from './persist.js';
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

type Target = Element | IdlePlayer | PlayerAdapter;

function isTarget(value: unknown): value is Target {
  return (
    isElement(value) ||
    isAdapter(value) ||
    typeof (value as IdlePlayer | undefined)?.play === 'function'
  );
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
 * it plays, or runs its `keyframes`; a player is told to `play(name)`; and an adapter, such as
 * `lottiePlayer` gives, brings its own clips. It runs until disposed.
 *
 * @example
 * const cat = idle('#cat', { clips: { swish: 1.2 }, loop: 'swish', interval: [2, 4] });
 */
export function idle(
  target: string | Target | Iterable<Target>,
  options: ElementIdleOptions = {},
): Idle {
  const more = { prefix: v.optional(text()), keyframes: v.optional(keyframesSchema()) };
  const { prefix, keyframes, ...rest } = parsePageOptions(options, more);
  const expected = 'a selector, elements, players with a play(name), or adapters once awaited';
  const targets = listTargets(target, isTarget, expected);
  const presenters = targets.map((each) => {
    if (isElement(each)) return presentElement(each, { prefix, keyframes });
    return isAdapter(each) ? presentAdapter(each) : presentPlayer(each);
  });
  const artwork = targets.find(isAdapter)?.clips;
  const character = new PageIdle(artwork ? fitToArtwork(rest, artwork) : rest, presenters, artwork);
  const clips = Object.fromEntries(character.clips);
  for (const name in keyframes) lookUp('clip', clips, name, ['keyframes', name]);
  return character.begin(rest.persist === undefined ? undefined : resume(character, rest.persist));
}
