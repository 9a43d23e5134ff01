import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SpatialIndex } from './spatial-index.js';

const coordinate = fc.integer({ min: -400, max: 400 }).map((value) => value / 10);
const place = fc.tuple(coordinate, coordinate, coordinate);

test.each([2, 3] as const)('finds in %iD what a full scan finds, however it is reused', (axes) => {
  const index = new SpatialIndex(3);
  const points = fc.array(place, { maxLength: 300, size: 'max' });
  fc.assert(
    fc.property(points, place, fc.integer({ min: 0, max: 40 }), (all, [x, y, z], radius) => {
      all = all.map((point) => point.slice(0, axes)) as typeof all;
      index.build(all.flat(), all.length, axes);
      const square = ([a, b, c = 0]: number[]) =>
        (a - x) * (a - x) + (b - y) * (b - y) + (c - z) * (c - z);
      const near = [...all.keys()].filter((id) => square(all[id]) <= radius * radius);
      const total = index.within(x, y, z, radius);
      expect([...index.found.slice(0, total).sort()]).toEqual(near);

      const squares = near.filter((id) => id !== 0).map((id) => square(all[id]));
      const kept = index.nearest(x, y, z, radius, 5, 0);
      expect([...index.squares.slice(0, kept)]).toEqual(squares.sort((a, b) => a - b).slice(0, 5));
    }),
  );
});

test('leaves out NaN, and copes with far points and any radius', () => {
  const index = new SpatialIndex(1);
  index.build([0, 0, NaN, 0, 1e15, -1e15], 3);
  expect(index.within(0, 0, 0, Infinity)).toBe(2);
  expect(index.within(1e15, -1e15, 0, 1)).toBe(1);
  expect(index.found[0]).toBe(2);
  expect([
    index.within(NaN, 0, 0, 1),
    index.within(0, 0, 0, NaN),
    index.within(0, 0, 0, -1),
  ]).toEqual([0, 0, 0]);
});

test('tells two floors apart, however far they are from each other', () => {
  const index = new SpatialIndex(1);
  index.build([0, 0, 0, 0, 3, 0, 0, 0, 3, 0, 0, 1e15], 4, 3);
  const around = (y, z) => [...index.found.slice(0, index.within(0, y, z, 0.9))];
  expect([around(0, 0), around(3, 0), around(0, 3), around(0, 1e15)]).toEqual([[0], [1], [2], [3]]);
});
