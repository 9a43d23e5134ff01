import { clamp } from './scalar.js';

/** A value on its way to a target, as a function of time. `speed` is a second, at `since`. */
export interface Ease {
  readonly from: number;
  readonly speed: number;
  readonly to: number;
  readonly since: number;
  readonly seconds: number;
}

export function settledAt(value: number): Ease {
  return { from: value, speed: 0, to: value, since: 0, seconds: 0 };
}

/** A cubic that leaves at `speed` and arrives at rest. */
export function easeAt({ from, speed, to, since, seconds }: Ease, time: number): number {
  if (time >= since + seconds || !seconds) return to;
  const x = clamp((time - since) / seconds, 0, 1);
  return to + (1 - x) * (1 - x) * ((from - to) * (1 + 2 * x) + speed * seconds * x);
}

/** Keeps the speed that it has, so a target that moves every frame is followed smoothly. */
export function retarget(ease: Ease, to: number, time: number, seconds: number): Ease {
  if (to === ease.to) return ease;
  const moment = 1e-4;
  const from = easeAt(ease, time);
  return { from, speed: (easeAt(ease, time + moment) - from) / moment, to, since: time, seconds };
}
