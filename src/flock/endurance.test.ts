/** @module-tag slow */
import { getHeapSpaceStatistics } from 'node:v8';
import { expect, test } from 'vitest';
import { createFlock } from './index.js';
import { boidsOf, run, statistics } from './testing/measure.js';

function busyFlock(count: number) {
  const hawk = createFlock({ count: 1, roam: 1 });
  const flock = createFlock({
    count,
    preset: 'starlings',
    bounds: {
      box: [
        [-9, -9, -9],
        [9, 9, 9],
      ],
    },
    obstacles: [
      { sphere: { at: [2, 0, 0], radius: 2 } },
      { sphere: { at: [0, 0, 0], radius: 0.2 }, follow: hawk },
    ],
    evade: [hawk, createFlock({ count: 20 })],
    seek: { target: { x: 0, y: 1, z: 0 }, weight: 0.1 },
  });
  return { flock, hawk };
}

test('an hour has no NaN, and ends still flocking in the memory that it began with', () => {
  const { flock, hawk } = busyFlock(48);
  const bytes = () =>
    run(flock, 1).population.heap.ints.byteLength + JSON.stringify(flock.snapshot()).length;
  const before = bytes();
  run(flock, 3600 * 60, () => hawk.step());
  expect(boidsOf(flock).flatMap(Object.values).every(Number.isFinite)).toBe(true);
  expect(statistics(flock, 1).polarisation).toBeGreaterThan(0.8);
  expect(bytes()).toBeLessThan(before + 100);
});

test('a step allocates nothing of its own', () => {
  const { flock } = busyFlock(40);
  const young = () =>
    getHeapSpaceStatistics().find((space) => space.space_name === 'new_space')!.space_used_size;
  run(flock, 3000);
  // A collection in a round makes its growth negative, so such rounds are passed over.
  const rounds = Array.from({ length: 40 }, () => {
    const before = young();
    run(flock, 1000);
    return (young() - before) / 1000;
  });
  // The clock may box the step's length, which takes 16 bytes. A second box would not fit.
  expect(Math.min(...rounds.filter((bytes) => bytes >= 0))).toBeLessThan(12);
});
