/**
 * Directions as two angles. A number that is passed to a call, or back, may be put on the heap, so
 * these work on pairs in place and call nothing. They are right to 1e-8, in every engine alike.
 */
import type { Vec3, Vec3Out } from '../../core/math/vec3.js';
import type { Anatomy } from '../skeleton/anatomy.js';

/** Radians: to the left, and upward. */
export type Bearing = [yaw: number, pitch: number];

/** Negative zeros make the engine store it as doubles from the start. */
export const bearing = (): Bearing => [-0, -0];

/** For angles of up to a turn: the series for a sixteenth of each, doubled four times. */
export function sinesAndCosines(angles: Readonly<Bearing>, sines: Bearing, cosines: Bearing): void {
  for (let axis = 0; axis < 2; axis++) {
    const x = angles[axis] / 16;
    const z = x * x;
    let sine = x * (1 + z * (-1 / 6 + z * (1 / 120 + z * (-1 / 5040 + z / 362880))));
    let cosine = Math.sqrt(1 - sine * sine);
    for (let round = 0; round < 4; round++) {
      const squared = sine * sine;
      sine *= 2 * cosine;
      cosine = 1 - 2 * squared;
    }
    sines[axis] = sine;
    cosines[axis] = cosine;
  }
}

/** Takes each `across` to its angle from `along`, as `atan2` does: halves it four times, then sums the series. */
function toAngles(across: Bearing, along: Readonly<Bearing>): void {
  for (let axis = 0; axis < 2; axis++) {
    const y = across[axis];
    let x = Math.abs(along[axis]);
    for (let round = 0; round < 4; round++) x += Math.sqrt(x * x + y * y);
    const t = x ? y / x : 0;
    const z = t * t;
    const angle = 16 * t * (1 + z * (-1 / 3 + z * (1 / 5 + z * (-1 / 7 + z / 9))));
    across[axis] = along[axis] < 0 ? (y < 0 ? -Math.PI : Math.PI) - angle : angle;
  }
}

/** Converts between directions and bearings, for a body's level axes. */
export class Compass {
  readonly #left: Vec3Out;
  readonly #forward: Vec3Out;
  readonly #cosines = bearing();
  readonly #sines = bearing();

  constructor({ left, forward }: Pick<Anatomy, 'left' | 'forward'>) {
    this.#left = [left[0], -0, left[2]];
    this.#forward = [forward[0], -0, forward[2]];
  }

  bearingOf(direction: Vec3, out: Bearing): Bearing {
    const along = this.#cosines;
    out[0] = direction[0] * this.#left[0] + direction[2] * this.#left[2];
    along[0] = direction[0] * this.#forward[0] + direction[2] * this.#forward[2];
    out[1] = direction[1];
    along[1] = Math.sqrt(out[0] * out[0] + along[0] * along[0]);
    toAngles(out, along);
    return out;
  }

  directionOf(angles: Readonly<Bearing>, out: Vec3Out): Vec3 {
    const sines = this.#sines;
    const cosines = this.#cosines;
    sinesAndCosines(angles, sines, cosines);
    for (let axis = 0; axis < 3; axis++)
      out[axis] = (this.#forward[axis] * cosines[0] + this.#left[axis] * sines[0]) * cosines[1];
    out[1] = sines[1];
    return out;
  }
}
