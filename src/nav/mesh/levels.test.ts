import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { describeWith, sharedPath } from '../../../test/support/needs.js';
import { Random } from '../../core/math/random.js';
import { distanceBetween } from '../navigator.js';
import { between } from './geometry.js';
import { createNavMesh } from './index.js';

/** Ground that rises along x from y0 to y1. */
const slab = (x0, x1, z0, z1, y0, y1 = y0) =>
  [
    [x0, y0, z0],
    [x0, y0, z1],
    [x1, y1, z1],
    [x0, y0, z0],
    [x1, y1, z1],
    [x1, y1, z0],
  ].flat();
const wall = (x, size) =>
  [
    [x, -size, -size],
    [x, size, -size],
    [x, size, size],
    [x, -size, -size],
    [x, size, size],
    [x, -size, size],
  ].flat();

const hill = [
  slab(0, 2, 0, 3, 0),
  slab(2, 8, 0, 3, 0, 4),
  slab(8, 14, 0, 3, 4, 0),
  slab(14, 16, 0, 3, 0),
].flat();
const overHill = async (more: number[] = [], options = {}) =>
  (await createNavMesh({ positions: [...hill, ...more] })).findPath(
    [1, 0, 1.5],
    [15, 0, 1.5],
    options,
  );

test('a route climbs a hill, and one cut short ends on it', async () => {
  const { length, points } = await overHill();
  expect(length).toBeCloseTo(16.4, 0);
  expect(points.length).toBeLessThan(12);
  const [x, y] = (await overHill([], { within: 6 })).points.at(-1)!;
  expect(y).toBeCloseTo(((14 - x) * 4) / 6, 0);
});

describe('distant geometry changes nothing', () => {
  test.each([
    ['below', slab(0, 0.2, 0, 0.2, -500.013)],
    ['above', slab(0, 9, 0, 9, 900)],
    ['to the side', slab(-5000.03, -4995, 0, 5, 0)],
    ['behind', slab(0, 5, 70_000, 70_005, -3)],
    ['a kill plane', slab(-5000, 5000, -5000, 5000, -100)],
    ['a sky box', [slab(-900, 900, -900, 900, -900), wall(-900, 900), wall(900, 900)].flat()],
  ])('%s', async (_, more) => expect(await overHill(more)).toEqual(await overHill()));
});

function readObj(name: string) {
  const [positions, indices]: number[][] = [[], []];
  for (const line of readFileSync(sharedPath('data/levels', name), 'utf8').split('\n')) {
    const [tag, ...words] = line.trim().split(/\s+/);
    if (tag === 'v') positions.push(...words.slice(0, 3).map(Number));
    const face = tag === 'f' ? words.map((word) => parseInt(word) - 1) : [];
    for (let at = 2; at < face.length; at++) indices.push(face[0], face[at - 1], face[at]);
  }
  return { positions, indices };
}

describeWith(['shared'], "Recast's levels", () => {
  test.each(['dungeon.obj', 'nav_test.obj', 'undulating.obj'])(
    'routes on %s',
    async (name) => {
      const { positions, indices } = readObj(name);
      const mesh = await createNavMesh({
        positions,
        indices,
        radius: 0.6,
        height: 2,
        climb: 0.9,
        cellSize: 0.3,
      });
      const random = new Random(name);
      const places = Array.from({ length: 40 }, () => {
        const at = 3 * Math.floor((random.next() * positions.length) / 3);
        return mesh.nearest(
          positions.slice(at, at + 3).map((value) => value + random.between(-3, 3)),
        )!;
      });
      let legs = 0;
      for (const [at, from] of places.entries()) {
        const lifted = at % 2 ? 0 : 3;
        const [x, y, z] = places[(at + 1) % places.length];
        const goal = [x, y + lifted, z] as const;
        const { status, points } = mesh.findPath(from, goal, { partial: true });
        points.slice(1).forEach((to, leg) => {
          legs++;
          expect(
            [mesh.canWalk(points[leg], to), mesh.canWalk(to, points[leg])],
            `${points[leg]} to ${to}`,
          ).toEqual([true, true]);
          const middle = between(points[leg], to, 0.5);
          expect(distanceBetween(middle, mesh.nearest(middle)!), `${middle}`).toBeLessThan(0.2);
        });
        if (status === 'found') continue;
        const gap = distanceBetween(points.at(-1)!, goal);
        for (let tries = 0; tries < 10; tries++) {
          const rival = mesh.nearest(goal.map((value) => value + random.between(-gap, gap)))!;
          if (distanceBetween(rival, goal) > gap - 1e-3) continue;
          expect(mesh.findPath(from, rival).status).toBe('unreachable');
        }
      }
      expect(legs).toBeGreaterThan(40);
    },
    30_000,
  );
});
