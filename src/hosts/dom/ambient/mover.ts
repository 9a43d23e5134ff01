import type { Field } from '../../../ambient/field.js';
import { bezierAt, keysOf, poseOf, type Handles } from '../../../ambient/keyframes.js';
import { lerp } from '../../../core/maths.js';
import type { PageClock } from './clock.js';
import { readOwnStyle } from './own-style.js';
import { easing, tracksOf, translation, type OwnStyle } from './tracks.js';

/** Seconds. A frame's time can be a little behind the clock, so a stretch begins this much early. */
const LEAD_IN = 0.1;
/** Leaves at speed, so a target that moves every frame is followed smoothly. */
const EASE_OUT: Handles = [1, 1];

/** The animations of one element. */
export interface Mover {
  readonly element: Element;
  /** When its present stretch runs out. Infinity while it has none, or needs no other. */
  until: number;
  awake: boolean;
  /** Its parallax shift at this moment, as x and y in pixels. */
  offset(): readonly number[];
  /** Reads the element's style. Wake all before playing any, or each read lays out the page. */
  wake(field: Field, origin: string | undefined): void;
  /** Hands the motion from now to `until` to the browser, in place of what it had. */
  play(field: Field, index: number, until: number): void;
  /** Eases its parallax shift to `target`, as x and y in pixels. */
  shift(target: readonly number[], seconds: number): void;
  /** Leaves the element as the page made it. */
  rest(): void;
}

export function createMover(element: Element, clock: PageClock): Mover {
  let own: OwnStyle = {};
  let stretch: Animation[] = [];
  let shift: Animation | undefined;
  let offsetAt: (time: number) => readonly number[] = () => [0, 0];
  const cancelStretch = (): void => stretch.splice(0).forEach((animation) => animation.cancel());

  const mover: Mover = {
    element,
    until: Infinity,
    awake: false,
    offset: () => offsetAt(clock.time()),
    wake(field, origin) {
      own = readOwnStyle(element, field.moves(['rotation']), origin);
      mover.awake = true;
    },
    play(field, index, until) {
      const from = clock.time() - LEAD_IN;
      cancelStretch();
      stretch = tracksOf(field, own).map(([property, aspects, format]) => {
        const pose = (time: number): number[] => poseOf(field, index, aspects, time);
        const keys = keysOf(field, aspects, pose, from, until);
        const keyframes = keys.map(([time, values, handles]) => ({
          offset: (time - from) / (until - from),
          easing: easing(handles),
          [property]: format(values),
        }));
        mover.until = until;
        return clock.play(element, keyframes, from, until, own[property]);
      });
      if (own.anchor) stretch.push(clock.play(element, [own.anchor, own.anchor], from, from));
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
        translate: translation(place),
      }));
      shift?.cancel();
      shift = clock.play(element, keyframes, time, time + seconds, own.translate);
    },
    rest() {
      cancelStretch();
      shift?.cancel();
      mover.awake = false;
      mover.until = Infinity;
    },
  };
  return mover;
}
