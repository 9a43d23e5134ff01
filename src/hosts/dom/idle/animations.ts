import { AstirError, messageOf } from '../../../core/error.js';
import { NEVER } from '../ambient/clock.js';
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
  const play = (
    effect: AnimationEffect | null,
    time: CSSNumberish | null,
    rate: number,
  ): Animation => {
    const animation = new Animation(effect, element.ownerDocument.timeline);
    animation.play();
    return Object.assign(animation, { id: name, playbackRate: rate, currentTime: time });
  };
  return (_, { seconds, repeat, elapsed }) => {
    let animations = effects.map((each) => {
      const effect = new KeyframeEffect(each);
      // A delay takes it off the compositor, so it has one only if there is something to lose.
      const endDelay = effect.target?.getAnimations().length ? NEVER : 0;
      effect.updateTiming({
        duration: seconds * 1000,
        iterations: repeat,
        fill: 'forwards',
        endDelay,
      });
      return play(effect, elapsed * 1000, 1);
    });
    return {
      stop: (): void => animations.forEach((animation) => animation.cancel()),
      setSpeed(speed): void {
        for (const animation of animations) animation.playbackRate = speed;
      },
      // Animations are laid over each other in the order in which they were made.
      raise(): void {
        animations = animations.map((old) => {
          const { effect, currentTime, playbackRate } = old;
          old.cancel();
          return play(effect, currentTime, playbackRate);
        });
      },
    };
  };
}
