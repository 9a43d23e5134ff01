import type { Field } from '../../../ambient/field.js';
import { bezierAt, poseOf, type Handles } from '../../../ambient/keyframes.js';
import { lerp } from '../../../core/math/scalar.js';
import type { PageClock } from './clock.js';
import { planFor, type Dress, type Plan } from './plan.js';
import { easing, keyframesOf } from './tracks.js';
import { createTransitions, type Transitions } from './transitions.js';

/** Seconds. A frame's time can be a little behind the clock, so a stretch begins this much early. */
const LEAD_IN = 0.1;
/** Leaves at speed, so a target that moves every frame is followed smoothly. */
const EASE_OUT: Handles = [1, 1];

/** The animations of one element. */
export interface Mover {
  readonly element: Element;
  readonly transitions: Transitions;
  /** When its present stretch runs out. Infinity while it has none, or needs no other. */
  until: number;
  awake: boolean;
  /** Its parallax shift at this moment, as x and y in pixels. */
  offset(): readonly number[];
  /** Takes its animations off the page, to show the page's own style. Returns what puts them back. */
  lift(): () => void;
  /**
   * Reads the element's style, while lifted, and says whether it must be played anew. Wake all
   * before playing any, or each read lays out the page.
   */
  wake(field: Field, dress: Dress): boolean;
  /** Hands the motion from now to `until` to the browser, in place of what it had. */
  play(field: Field, index: number, until: number): void;
  /** Eases its parallax shift to `target`, as x and y in pixels. */
  shift(target: readonly number[], seconds: number): void;
  /** Leaves the element as the page made it. */
  rest(): void;
}

export function createMover(element: Element, clock: PageClock): Mover {
  let plan: Plan | undefined;
  let stretch: Animation[] = [];
  let shift: Animation | undefined;
  let offsetAt: (time: number) => readonly number[] = () => [0, 0];
  const cancelStretch = (): void => stretch.splice(0).forEach((animation) => animation.cancel());

  const mover: Mover = {
    element,
    transitions: createTransitions(element),
    until: Infinity,
    awake: false,
    offset: () => offsetAt(clock.time()),
    lift() {
      const effects = [...stretch, shift].flatMap((each) => (each?.effect as KeyframeEffect) ?? []);
      const targets = effects.map(({ target }) => target);
      for (const effect of effects) effect.target = null;
      return () => effects.forEach((effect, at) => (effect.target = targets[at]));
    },
    wake(field, dress) {
      const old = plan;
      const own = mover.awake ? (old?.tracks ?? []).filter(([target]) => target === element) : [];
      const isInTransition = mover.transitions.follow(own.map(([, { property }]) => property));
      plan = planFor(element, field, dress, old?.hangs);
      const isSame =
        mover.awake &&
        plan.key === old?.key &&
        plan.tracks.every(([target], at) => target === old.tracks[at][0]);
      mover.awake = true;
      return isInTransition || !isSame;
    },
    play(field, index, until) {
      const from = clock.time() - LEAD_IN;
      const { tracks, holds } = plan as Plan;
      cancelStretch();
      stretch = tracks.map(([target, track]) => {
        const pose = (time: number): number[] => poseOf(field, index, track.aspects, time);
        const { keyframes, easing } = keyframesOf(field, track, pose, from, until);
        return clock.play(target, keyframes, from, until, { add: 'add' in track, easing });
      });
      mover.until = tracks.length ? until : Infinity;
      for (const [target, style, add] of holds) {
        stretch.push(clock.play(target, [style, style], from, from, { add }));
      }
    },
    shift(target, seconds) {
      const time = clock.time();
      // This frame's time is behind the clock, so it shows the first keyframe.
      const from = seconds ? offsetAt(time) : target;
      offsetAt = (later) => {
        const share = later < time + seconds ? bezierAt(EASE_OUT, (later - time) / seconds) : 1;
        return from.map((start, axis) => lerp(start, target[axis], share));
      };
      const keyframes = [from, target].map((place) => ({
        easing: easing(EASE_OUT),
        translate: `${place.join('px ')}px`,
      }));
      shift?.cancel();
      if (plan?.canMove)
        shift = clock.play(element, keyframes, time, time + seconds, { add: true });
    },
    rest() {
      cancelStretch();
      shift?.cancel();
      mover.transitions.finish();
      mover.awake = false;
      mover.until = Infinity;
    },
  };
  return mover;
}
