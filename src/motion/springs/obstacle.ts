import { rotateInPlace } from '../../core/math/quat.js';
import { subtract, unit, Z_AXIS, type Vec3 } from '../../core/math/vec3.js';
import { ROTATION } from '../skeleton/pose.js';
import type { Anchor } from './frames.js';
import type { Collider } from './spring-rig.js';

/** A collider of one body, where its joint has taken it. */
export class Obstacle {
  readonly #anchor: Anchor;
  readonly #radius: number;
  readonly #isInside: boolean;
  readonly #isPlane: boolean;
  /** Its start, then the way to its other end or a plane's normal: along the joint's axes, and the model's. */
  readonly #own: Float64Array;
  readonly #placed = new Float64Array(6);
  /** One over the square of a capsule's length, or 0. */
  readonly #perLength: number;

  /** `sized` takes a vector from the joint's own space to model units. */
  constructor(collider: Collider, anchor: Anchor, sized: (vector: Vec3) => Vec3) {
    const { from, to = from, normal, radius, inside = false } = collider;
    const [x, y, z] = normal ? unit(sized(normal), Z_AXIS) : sized(subtract(to, from));
    this.#anchor = anchor;
    this.#radius = radius;
    this.#isInside = inside;
    this.#isPlane = normal !== undefined;
    this.#own = Float64Array.of(...sized(from), x, y, z);
    this.#perLength = x || y || z ? 1 / (x * x + y * y + z * z) : 0;
  }

  place(): void {
    const { frame } = this.#anchor;
    const placed = this.#placed;
    for (let part = 0; part < 6; part++) placed[part] = this.#own[part];
    rotateInPlace(frame, ROTATION, 1, placed, 0);
    if (this.#perLength) rotateInPlace(frame, ROTATION, 1, placed, 3);
    for (let axis = 0; axis < 3; axis++) placed[axis] += frame[axis];
  }

  /** Moves a ball, given as x, y, z and radius, to the nearest place that is clear. Returns whether it had to. */
  push(ball: Float64Array): boolean {
    const placed = this.#placed;
    let x = ball[0] - placed[0];
    let y = ball[1] - placed[1];
    let z = ball[2] - placed[2];
    if (this.#perLength) {
      const along = (x * placed[3] + y * placed[4] + z * placed[5]) * this.#perLength;
      if (this.#isPlane) {
        if (along >= ball[3]) return false;
        for (let axis = 0; axis < 3; axis++) ball[axis] += placed[3 + axis] * (ball[3] - along);
        return true;
      }
      const share = Math.max(0, Math.min(1, along));
      x -= placed[3] * share;
      y -= placed[4] * share;
      z -= placed[5] * share;
    }
    const squared = x * x + y * y + z * z;
    const clear = this.#isInside ? Math.max(0, this.#radius - ball[3]) : this.#radius + ball[3];
    if (!squared || (this.#isInside ? squared <= clear * clear : squared >= clear * clear))
      return false;
    const stretch = clear / Math.sqrt(squared) - 1;
    ball[0] += x * stretch;
    ball[1] += y * stretch;
    ball[2] += z * stretch;
    return true;
  }
}
