import { beforeAll, expect, test } from 'vitest';
import { errorOf, rejectionOf } from '../../../test/support/errors.js';
import { TriangleTree } from '../../core/space/triangle-tree.js';
import type { Navigator } from '../index.js';
import { generateMesh } from './generate.js';
import { createNavMesh, type NavMesh } from './index.js';
import { sizesOf } from './options.js';

const slab = (x0: number, z0: number, x1: number, z1: number, y0: number, y1 = y0) => [
  [x0, y0, z0, x0, y0, z1, x1, y1, z1],
  [x0, y0, z0, x1, y1, z1, x1, y1, z0],
];

/** A floor with a table in the middle, a ramp up to a balcony over its far end, and an island. */
const positions = [
  slab(0, 0, 10, 12, 0),
  slab(4, 4, 6, 6, 0.9),
  slab(2, 10, 8, 12, 0, 3),
  slab(8, 6, 10, 12, 3),
  slab(14, 0, 18, 4, 0),
].flat(2);

let mesh: NavMesh;
beforeAll(async () => void (mesh = await createNavMesh({ positions })));

test('goes round a table, keeping its radius clear', () => {
  const navigator: Navigator = mesh;
  const { status, points, length } = navigator.findPath([2, 0, 5], [8, 0, 5], { radius: 0.3 });
  expect(status).toBe('found');
  expect(length).toBeGreaterThan(2 * Math.hypot(2, 1.2) + 2);
  expect(length).toBeLessThan(7.8);
  expect(points.at(-1)).toEqual([8, expect.closeTo(0, 0), 5]);
  expect([mesh.canWalk([2, 5], [8, 5]), mesh.canWalk([2, 2], [8, 2])]).toEqual([false, true]);
});

test('reaches the storey above by its ramp', () => {
  expect(mesh.canWalk([9, 0, 7], [9, 3, 8])).toBe(false);
  const { status, length, points } = mesh.findPath([9, 0, 7], [9, 3, 8]);
  expect([status, points.at(-1)![1]]).toEqual(['found', expect.closeTo(3, 0)]);
  expect(length).toBeGreaterThan(12);
});

test('approaches a cup on the table, from the floor', () => {
  const cup = [4.5, 0.9, 5] as const;
  expect(mesh.findPath([8, 0, 5], cup).status).toBe('unreachable');
  const { status, points } = mesh.findPath([1, 0, 5], cup, { within: 1.5 });
  const [x, y, z] = points.at(-1)!;
  expect([status, y]).toEqual(['found', expect.closeTo(0, 0)]);
  expect(Math.hypot(x - cup[0], y - cup[1], z - cup[2])).toBeCloseTo(1.5);
});

test('gives the same statuses as a grid', () => {
  expect(mesh.findPath([1, 1], [1, 1])).toMatchObject({ status: 'found', length: 0 });
  for (const start of [
    [5, 5],
    [1e300, 0],
    [NaN, 0],
  ] as const) {
    expect(mesh.findPath(start, [1, 1]).status).toBe('invalid');
  }
  expect(mesh.findPath([1, 1], [16, 2]).status).toBe('unreachable');
  const nearer = mesh.findPath([1, 1], [16, 2], { partial: true });
  expect([nearer.status, nearer.points.at(-1)![0] > 9]).toEqual(['partial', true]);
  expect(mesh.findPath([1, 1], [9, 3, 8], { budget: 1 }).reason).toContain('budget');
  expect(mesh.nearest([100, 0, 2])![0]).toBeCloseTo(17.6, 0);
});

test("takes over one of navcat's own meshes", async () => {
  const navcat = await generateMesh(
    new TriangleTree({ positions: slab(0, 0, 4, 4, 0).flat() }),
    sizesOf({}),
  );
  expect((await createNavMesh({ navcat })).findPath([1, 1], [3, 1]).length).toBeCloseTo(2);
});

test('bad input is named', async () => {
  const message = async (options: object) => (await rejectionOf(createNavMesh(options))).message;
  expect(errorOf(() => mesh.findPath([1, 1], [2, 2], { radius: 1 })).message).toContain(
    'at most 0.3',
  );
  expect(await message({})).toContain('either positions or navcat');
  expect(await message({ positions: [] })).toContain('no ground');
  expect(await message({ positions: [0, NaN, 0] })).toContain('positions[1]');
  expect(await message({ positions, indices: [0, 1, 99] })).toContain('indices[2]');
  expect(await message({ positions, indices: [2, 1, 0] })).toContain('must face up');
  expect(await message({ positions, cellSize: 1e-4 })).toContain('limits.gridSide');
});
