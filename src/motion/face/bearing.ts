/** Directions as two angles. Each function writes to `out`, so that a step allocates nothing. */
import { atan2, cos, hypot, sin } from '../../core/math/scalar.js';
import { dot, type Vec3, type Vec3Out } from '../../core/math/vec3.js';
import type { Anatomy } from '../skeleton/anatomy.js';

/** Radians: to the left, and upward. */
export type Bearing = [yaw: number, pitch: number];

type Axes = Pick<Anatomy, 'left' | 'forward'>;

/** Negative zeros make the engine store it as doubles from the start. */
export const bearing = (): Bearing => [-0, -0];

function toAngle(out: Bearing, axis: 0 | 1, along: Bearing): void {
  out[axis] = atan2(out[axis], along[axis]);
}

export class Compass {
  readonly #axes: Axes;
  readonly #cosines = bearing();
  readonly #sines = bearing();

  constructor(axes: Axes) {
    this.#axes = axes;
  }

  bearingOf(direction: Vec3, out: Bearing): Bearing {
    const along = this.#cosines;
    out[0] = dot(direction, this.#axes.left);
    along[0] = dot(direction, this.#axes.forward);
    out[1] = direction[1];
    along[1] = hypot(out[0], along[0]);
    for (let axis = 0; axis < 2; axis++) toAngle(out, axis as 0 | 1, along);
    return out;
  }

  directionOf(angles: Readonly<Bearing>, out: Vec3Out): Vec3 {
    const { left, forward } = this.#axes;
    const sines = this.#sines;
    const cosines = this.#cosines;
    for (let axis = 0; axis < 2; axis++) {
      sines[axis] = sin(angles[axis]);
      cosines[axis] = cos(angles[axis]);
    }
    for (let axis = 0; axis < 3; axis++)
      out[axis] = (forward[axis] * cosines[0] + left[axis] * sines[0]) * cosines[1];
    out[1] = sines[1];
    return out;
  }
}
