import { hashUnit } from '../core/math/hash.js';
import { lerp, smoothstep } from '../core/math/scalar.js';
import type { Tick } from './part.js';

/** Three smooth curves from 0 to 1, each of which takes a new value every so many seconds. */
export class Drift {
  readonly #key: number;
  readonly #seconds: number;
  readonly #values = new Float64Array(3);
  /** For each curve, which stretch it was last read in, and the values at that one's ends. */
  readonly #stretch = new Float64Array(3).fill(NaN);
  readonly #from = new Float64Array(3);
  readonly #to = new Float64Array(3);

  constructor(key: number, seconds: number) {
    this.#key = key;
    this.#seconds = seconds;
  }

  /** The buffer is reused by the next call. */
  at({ age }: Tick): Float64Array {
    for (let axis = 0; axis < 3; axis++) {
      const at = age / this.#seconds + axis / 3;
      const whole = Math.floor(at);
      if (whole !== this.#stretch[axis]) {
        this.#stretch[axis] = whole;
        this.#from[axis] = hashUnit(this.#key + axis, whole);
        this.#to[axis] = hashUnit(this.#key + axis, whole + 1);
      }
      this.#values[axis] = lerp(this.#from[axis], this.#to[axis], smoothstep(at - whole));
    }
    return this.#values;
  }
}
