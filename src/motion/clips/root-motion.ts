import { clamp, cos, hypot, lerp, sin } from '../../core/math/scalar.js';

/** A move over the ground, seen from where it starts: x and z, then radians about +y. */
export type RootDelta = readonly [x: number, z: number, yaw: number];

export const STILL: RootDelta = [0, 0, 0];

/** One move and then another. */
export function follow([x, z, yaw]: RootDelta, [byX, byZ, byYaw]: RootDelta): RootDelta {
  const [c, s] = [cos(yaw), sin(yaw)];
  return [x + c * byX + s * byZ, z - s * byX + c * byZ, yaw + byYaw];
}

/** Where a clip takes its body over the ground, sampled evenly. */
export class Path {
  readonly #points: readonly RootDelta[];
  readonly #seconds: number;

  constructor(points: readonly RootDelta[], seconds: number) {
    this.#points = points;
    this.#seconds = seconds;
  }

  at(time: number): RootDelta {
    const last = this.#points.length - 1;
    const place = clamp(time / this.#seconds, 0, 1) * last;
    const index = Math.min(Math.floor(place), last - 1);
    const [from, to, t] = [this.#points[index], this.#points[index + 1], place - index];
    return [lerp(from[0], to[0], t), lerp(from[1], to[1], t), lerp(from[2], to[2], t)];
  }

  between(from: number, to: number): RootDelta {
    const [start, end] = [this.at(from), this.at(to)];
    const [x, z] = follow([0, 0, -start[2]], [end[0] - start[0], end[1] - start[1], 0]);
    return [x, z, end[2] - start[2]];
  }

  /** The mean speed along it, in model units a second. Times past its end go round again. */
  speed(from = 0, to: number = this.#seconds): number {
    if (to - from >= this.#seconds - 1e-9) [from, to] = [0, this.#seconds];
    const pieces = this.#points.length - 1;
    let covered = 0;
    for (let piece = 0; piece < pieces; piece++) {
      const [start, end] = [piece, piece + 1].map((at) => this.at(lerp(from, to, at / pieces)));
      covered += hypot(end[0] - start[0], end[1] - start[1]);
    }
    return covered / (to - from);
  }
}

/**
 * A moving average over `width` samples. Beyond its ends a looping path goes round again, and any
 * other is turned about its end, so that both keep their whole length and turn.
 */
export function smoothPath(
  points: readonly RootDelta[],
  width: number,
  loops: boolean,
): RootDelta[] {
  const last = points.length - 1;
  const half = Math.min(last, Math.round(width / 2));
  if (half < 1) return [...points];
  const path = new Path(points, last);
  const extended = (at: number): RootDelta => {
    if (at >= 0 && at <= last) return points[at];
    const end = at < 0 ? 0 : last;
    if (loops) return follow(points[end], path.between(last - end, at < 0 ? last + at : at - last));
    const [pivot, inner] = [points[end], points[2 * end - at]];
    return [2 * pivot[0] - inner[0], 2 * pivot[1] - inner[1], 2 * pivot[2] - inner[2]];
  };
  const sums: RootDelta[] = [STILL];
  for (let at = -half; at < last + half; at++) {
    const [sum, from, to] = [sums[sums.length - 1], extended(at), extended(at + 1)];
    sums.push(sum.map((part, axis) => part + (from[axis] + to[axis]) / 2) as unknown as RootDelta);
  }
  return points.map(
    (_, at) =>
      sums[at].map(
        (part, axis) => (sums[at + 2 * half][axis] - part) / (2 * half),
      ) as unknown as RootDelta,
  );
}
