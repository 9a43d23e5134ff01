import { exp } from '../../core/math/scalar.js';

/** A value and its rate of change, which are eased where they lie. */
export type Damped = [value: number, velocity: number];

/** Negative zeros make the engine store it as doubles from the start. */
export const damped = (): Damped => [-0, -0];

/** A critically damped spring for any number of values. It covers 96% of the way in `settling` seconds. */
export class Damper {
  settling = -0;
  /** Set before each `move`. It is no argument, as that might be put on the heap. */
  goal = -0;
  #seconds = 0;
  #rate = 0;
  #decay = 0;

  constructor(settling: number) {
    this.settling = settling;
  }

  /** Readies it for a step. One of Infinity seconds ends at the goal. */
  begin(seconds: number): void {
    const isAtOnce = seconds === Infinity || this.settling < 1e-6;
    const rate = isAtOnce ? 0 : 5 / this.settling;
    if (rate === this.#rate && seconds === this.#seconds) return;
    this.#rate = rate;
    this.#seconds = seconds;
    this.#decay = isAtOnce ? 0 : exp(-rate * seconds);
  }

  move(spring: Damped): void {
    const { goal } = this;
    const gap = spring[0] - goal;
    const drift = (spring[1] + this.#rate * gap) * this.#seconds;
    const lands = !this.#rate || Math.abs(gap) + Math.abs(spring[1]) < 1e-5;
    spring[0] = lands ? goal : goal + (gap + drift) * this.#decay;
    spring[1] = lands ? 0 : (spring[1] - this.#rate * drift) * this.#decay;
  }
}
