/** @module-tag slow */
import { beforeAll, describe, expect, test } from 'vitest';
import { describeWith, sharedPath } from '../../../test/support/needs.js';
import { Random } from '../../core/math/random.js';
import { createCrowd } from '../crowd/crowd.js';
import { distanceBetween, lengthOf } from '../navigator.js';
import { placesOn, readObj, RECAST_SIZES } from '../testing/levels.js';
import { loadRecast, recastMeshOf, toVector } from '../testing/recast.js';
import { between } from './geometry.js';
import { createNavMesh, type NavMesh } from './index.js';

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

describeWith(['shared'], "Recast's levels", () => {
  describe.each(['dungeon.obj', 'nav_test.obj', 'undulating.obj'])('%s', (name) => {
    let [level, mesh] = [] as unknown as [ReturnType<typeof readObj>, NavMesh];
    beforeAll(async () => {
      level = readObj(sharedPath('data/levels', name));
      mesh = await createNavMesh({ ...level, ...RECAST_SIZES });
    }, 60_000);

    test("routes are within 3% of recast-navigation's, as seen from above", async () => {
      const query = new (await loadRecast()).NavMeshQuery(await recastMeshOf(level), {
        maxNodes: 8192,
      });
      const draw = placesOn(mesh, new Random(name, 'routes'));
      const inPlan = (points) => lengthOf(points.map(([x, , z]) => [x, z]));
      const pairs: number[][] = [];
      for (let trial = 0; trial < 100; trial++) {
        const [from, to] = [draw(), draw()];
        const ours = mesh.findPath(from, to);
        expect(ours.status).toBe('found');
        const limits = { maxPathPolys: 2048, maxStraightPathPoints: 2048 };
        const { path } = query.computePath(toVector(from), toVector(to), limits);
        const theirs = path.map(({ x, y, z }) => [x, y, z] as const);
        if (theirs.length && distanceBetween(theirs.at(-1)!, to) < 1)
          pairs.push([inPlan(ours.points), inPlan(theirs)]);
      }
      const [ours, theirs] = [0, 1].map((side) => pairs.reduce((sum, pair) => sum + pair[side], 0));
      expect(pairs.length).toBeGreaterThan(90);
      expect(Math.abs(ours / theirs - 1)).toBeLessThan(0.03);
      // Detour's search is not exact, so a route of ours may be much the shorter, but never the longer.
      expect(Math.max(...pairs.map(([a, b]) => a / b))).toBeLessThan(1.03);
    }, 30_000);

    test.each(Array.from({ length: process.env.ASTIR_FUZZ ? 10 : 1 }, (_, seed) => seed))(
      '100 walkers all arrive, and never leave the mesh: seed %d',
      (seed) => {
        const draw = placesOn(mesh, new Random(name, seed));
        const crowd = createCrowd({ mesh, speed: 3.5, stepsPerSecond: 30 });
        const goals = Array.from({ length: 100 }, draw);
        const ids = goals.map((goal) => crowd.add({ at: draw(), goal }));
        let strayed = 0;
        while (crowd.time < 300 && ids.some((id) => crowd.status(id) === 'moving')) {
          crowd.step();
          for (let id = crowd.steps % 10; id < 100; id += 10) {
            const at = crowd.positionOf(id);
            strayed = Math.max(strayed, distanceBetween(at, mesh.nearest(at)!));
          }
        }
        expect(ids.filter((id) => crowd.status(id) !== 'arrived')).toEqual([]);
        expect(strayed).toBeLessThan(1e-4);
      },
      60_000,
    );

    test('routes keep to the ground, and a partial one ends as near as can be', () => {
      const { positions } = level;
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
    }, 30_000);
  });
});
