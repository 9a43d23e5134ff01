import { clamp, exp } from '../../core/math/scalar.js';
import type { Params } from '../blend-tree/node.js';

/** A value that follows its goal without a jolt, and its rate of change. */
export type Spring = readonly [value: number, velocity: number];

/** A critically damped spring, which covers 96% of the way in `settling` seconds, then lands. */
export function ease(
  [value, velocity]: Spring,
  goal: number,
  settling: number,
  seconds: number,
): Spring {
  const gap = value - goal;
  const near = 1e-6 * Math.max(1, Math.abs(goal));
  if (settling < 1e-6 || (Math.abs(gap) < near && Math.abs(velocity) < near * 100))
    return [goal, 0];
  const rate = 5 / settling;
  const drift = velocity + rate * gap;
  const decay = exp(-rate * seconds);
  return [goal + (gap + drift * seconds) * decay, (velocity - rate * drift * seconds) * decay];
}

/** Moves a fade toward its goal, at a pace that covers 0 to 1 in `fade` seconds. */
export function fadeToward(value: number, goal: number, fade: number, seconds: number): number {
  const reach = fade > 0 ? seconds / fade : 1;
  return clamp(goal, value - reach, value + reach);
}

export type ParamsState = [name: string, goal: number, spring: Spring][];

/** Parameters that ease to each new value. */
export class EasedParams implements Params {
  #entries = new Map<string, { goal: number; spring: Spring }>();

  get(name: string): number {
    return this.#entries.get(name)?.spring[0] ?? 0;
  }

  set(name: string, goal: number, atOnce: boolean): void {
    const spring: Spring = atOnce ? [goal, 0] : (this.#entries.get(name)?.spring ?? [0, 0]);
    this.#entries.set(name, { goal, spring });
  }

  update(seconds: number, settling: number): void {
    for (const entry of this.#entries.values())
      entry.spring = ease(entry.spring, entry.goal, settling, seconds);
  }

  capture(): ParamsState {
    return [...this.#entries].map(([name, { goal, spring }]) => [name, goal, spring]);
  }

  apply(state: ParamsState): void {
    this.#entries = new Map(state.map(([name, goal, spring]) => [name, { goal, spring }]));
  }
}
