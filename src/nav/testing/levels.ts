import { readFileSync } from 'node:fs';
import type { Random } from '../../core/math/random.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { areasOf } from '../mesh/areas.js';
import type { NavMesh } from '../mesh/index.js';

/** The body that Recast's demo builds its levels for. */
export const RECAST_SIZES = { radius: 0.6, height: 2, climb: 0.9, cellSize: 0.3 };

export function readObj(path: string): { positions: number[]; indices: number[] } {
  const [positions, indices]: number[][] = [[], []];
  for (const line of readFileSync(path, 'utf8').split('\n')) {
    const [tag, ...words] = line.trim().split(/\s+/);
    if (tag === 'v') positions.push(...words.slice(0, 3).map(Number));
    const face = tag === 'f' ? words.map((word) => parseInt(word) - 1) : [];
    for (let at = 2; at < face.length; at++) indices.push(face[0], face[at - 1], face[at]);
  }
  return { positions, indices };
}

const quad = (a: Vec3, b: Vec3, c: Vec3, d: Vec3): number[] => [a, b, c, a, c, d].flat();

/** Ground that rises along x from y0 to y1. */
export function slab(
  x0: number,
  z0: number,
  x1: number,
  z1: number,
  y0: number,
  y1 = y0,
): number[] {
  return quad([x0, y0, z0], [x0, y0, z1], [x1, y1, z1], [x1, y1, z0]);
}

export function wall(
  x0: number,
  z0: number,
  x1: number,
  z1: number,
  y = 0,
  height = 2.8,
): number[] {
  return quad([x0, y, z0], [x0, y + height, z0], [x1, y + height, z1], [x1, y, z1]);
}

/** A yard of 12 × 10, split at x = 6 by a wall with doorways at z = 2 and z = 8. */
export const TWO_ROOMS: number[] = [
  ...slab(0, 0, 12, 10, 0),
  ...[wall(6, 0, 6, 1.3), wall(6, 2.7, 6, 7.3), wall(6, 8.7, 6, 10)].flat(),
];

/** A floor of 12 × 8, with a deck at y = 3 over z < 5, and a ramp up to it along the far side. */
export const TWO_FLOORS: number[] = [
  slab(0, 0, 12, 8, 0),
  slab(0, 0, 12, 5, 3),
  slab(2, 6, 10, 8, 0, 3),
  slab(10, 5, 12, 8, 3),
].flat();

/** Draws places evenly from the largest area that can be walked all over. */
export function placesOn(mesh: NavMesh, random: Random): () => Vec3 {
  const [largest] = [...new Set(areasOf(mesh.ground.queries))].sort((a, b) => b.size - a.size);
  return () => largest.draw(random);
}
