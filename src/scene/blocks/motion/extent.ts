import type { Vec3 } from '../../../core/math/vec3.js';

/** The box round bodies of one size that stand at these places. */
export function extentOf(places: readonly Vec3[], size: number): [number[], number[]] | undefined {
  if (!places.length) return undefined;
  const corner = (pick: (a: number, b: number) => number, margins: Vec3): number[] =>
    margins.map(
      (margin, axis) =>
        places.reduce((most, place) => pick(most, place[axis]), places[0][axis]) + margin * size,
    );
  return [corner(Math.min, [-0.6, 0, -0.6]), corner(Math.max, [0.6, 1.2, 0.6])];
}
