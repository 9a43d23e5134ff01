import type { Vec3 } from '../core/math/vec3.js';
import { triple } from './obstacle-shape.js';

/** Evenly spaced points over a box, x fastest. Its numbers are exact in 32 bits. */
export interface Lattice {
  readonly origin: Vec3;
  readonly size: Vec3;
  readonly spacing: number;
  readonly count: number;
}

/** The closest spacing, from `finest` up, that covers a box with no more than `budget` points. */
export function fitLattice(low: Vec3, high: Vec3, finest: number, budget: number): Lattice {
  for (let spacing = Math.fround(finest); ; spacing = Math.fround(spacing * 1.05)) {
    const size = triple((axis) => Math.max(0, Math.ceil((high[axis] - low[axis]) / spacing)) + 1);
    const count = size[0] * size[1] * size[2];
    if (count <= budget)
      return { origin: triple((axis) => Math.fround(low[axis])), size, spacing, count };
  }
}

/** A box with a margin, less whatever lies more than that margin outside `limits`. */
export function padWithin(
  [low, high]: readonly [Vec3, Vec3],
  margin: number,
  limits: readonly (readonly number[])[] | undefined,
  axes: Vec3,
): [low: Vec3, high: Vec3] {
  return [
    triple((axis) => axes[axis] && Math.max(low[axis], limits?.[0][axis] ?? -Infinity) - margin),
    triple((axis) => axes[axis] && Math.min(high[axis], limits?.[1][axis] ?? Infinity) + margin),
  ];
}
