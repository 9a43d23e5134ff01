import { AstirError, messageOf } from '../../../core/error.js';
import type { Perform } from './performer.js';
import { select } from './targets.js';
import type { IdleKeyframes } from './types.js';

/** Plays one clip as Web Animations. Keyframes that the browser refuses are reported now. */
export function performKeyframes(
  element: Element,
  name: string,
  given: Keyframe[] | IdleKeyframes,
): Perform {
  const { frames, part, ...options }: IdleKeyframes = Array.isArray(given)
    ? { frames: given }
    : given;
  let effects: KeyframeEffect[];
  try {
    const parts = part === undefined ? [element] : select(part, element);
    effects = parts.map((each) => new KeyframeEffect(each, frames, options));
  } catch (error) {
    const reason = error instanceof AstirError ? error.reason : messageOf(error);
    throw new AstirError('invalid-option', reason, { path: ['keyframes', name] });
  }
  return (_, { seconds, repeat, elapsed }) => {
    const animations = effects.map((effect) => {
      const animation = new Animation(new KeyframeEffect(effect));
      animation.id = name;
      const timing = { duration: seconds * 1000, iterations: repeat, fill: 'forwards' } as const;
      animation.effect?.updateTiming(timing);
      animation.play();
      animation.currentTime = elapsed * 1000;
      return animation;
    });
    return {
      stop: (): void => animations.forEach((animation) => animation.cancel()),
      setSpeed(speed): void {
        for (const animation of animations) animation.playbackRate = speed;
      },
    };
  };
}
