/** @module-tag slow */
import { describe, expect, test } from 'vitest';
import { createFlock, type FlockOptions } from './index.js';
import { boidsOf, largestGroup, run, speedOf, statistics } from './testing/measure.js';

const cube = (half: number) =>
  [
    [-half, -half, -half],
    [half, half, half],
  ] as const;
const size = (parts: readonly number[]) => Math.hypot(...parts);

describe('taking a rule away', () => {
  const settled = (changes: FlockOptions) =>
    statistics(run(createFlock({ count: 1500, bounds: { box: cube(6.4) }, ...changes }), 500), 1);
  const usual = settled({});

  test('without alignment, neighbours head apart', () => {
    expect(usual.polarisation).toBeGreaterThan(0.9);
    expect(settled({ alignment: 0 }).polarisation).toBeLessThan(0.7);
  });
  test('without separation, they crowd', () => {
    expect(settled({ separation: 0 }).nearest).toBeLessThan(usual.nearest / 3);
  });
  test('without cohesion, they thin out', () => {
    expect(settled({ cohesion: 0 }).neighbours).toBeLessThan(usual.neighbours * 0.7);
  });
});

describe('the budget', () => {
  // Boid 0 is crowded and crossed, so separation and alignment each ask for more than all of it.
  const pair = (more: FlockOptions) =>
    createFlock({
      positions: [0, 0, 0, 0, 0.01, 0],
      velocities: [3, 0, 0, 0, 0, 3],
      acceleration: 12,
      ...more,
    });
  const granted = (more: FlockOptions) =>
    Object.fromEntries(
      Object.entries(pair(more).why(0).forces).map(([name, force]) => [
        name,
        +size(force.granted).toFixed(2),
      ]),
    );

  test('goes to rules in order, and the order can change', () => {
    expect(granted({})).toMatchObject({ separation: 12, alignment: 0, cohesion: 0 });
    expect(granted({ priority: ['alignment'] })).toMatchObject({ separation: 0, alignment: 12 });
  });

  test('trims the request that passes it', () => {
    const { separation, alignment, cohesion } = granted({ separation: 0.1 });
    expect([separation, separation + alignment, cohesion]).toEqual([
      expect.closeTo(2.5, 0),
      expect.closeTo(12, 1),
      0,
    ]);
  });

  test('goes whole to one rule when the winner takes all, and to none first in a sum', () => {
    expect(granted({ separation: 0.1, blend: 'winner' })).toMatchObject({ alignment: 0 });
    expect(granted({ blend: 'sum' }).alignment).toBeGreaterThan(12);
  });

  test('keeps a share for goals, but nothing that avoidance wants', () => {
    expect(granted({ seek: [-9, 0, 0] }).goals).toBeCloseTo(4.8, 1);
    const obstacles = [{ sphere: { at: [1.6, 0, 0], radius: 1 } }] as const;
    expect(granted({ seek: [-9, 0, 0], flee: [0, 0, 1], obstacles })).toMatchObject({
      avoidance: 12,
      goals: 0,
      escape: 0,
    });
  });

  test.each(['budget', 'winner', 'sum'] as const)('limits the change of velocity (%s)', (blend) => {
    const flock = createFlock({
      count: 300,
      speed: [0, 4],
      acceleration: 12,
      seek: [9, 0, 0],
      blend,
    });
    const before = boidsOf(run(flock, 5));
    const changes = boidsOf(run(flock, 1)).map(({ vx, vy, vz }, id) =>
      size([vx - before[id].vx, vy - before[id].vy, vz - before[id].vz]),
    );
    expect(Math.max(...changes) * 60).toBeLessThan(12.01);
    expect(Math.max(...changes) * 60).toBeGreaterThan(4);
  });

  test('is what `why` says that it is', () => {
    const flock = pair({ separation: 0.1, speed: [0, 9] });
    const sum = Object.values(flock.why(0).forces).reduce((y, { granted }) => y + granted[1], 0);
    expect(run(flock, 1).boid(0)!.vy * 60).toBeCloseTo(sum, 3);
  });
});

describe('edges', () => {
  test('that turn keep every boid inside, at a speed in its range', () => {
    const flock = createFlock({ count: 200, bounds: { box: cube(3) }, speed: [2, 4] });
    run(flock, 300, () => {
      const boids = boidsOf(flock);
      expect(boids.every(({ x, y, z }) => Math.max(x, y, z, -x, -y, -z) <= 3)).toBe(true);
      expect(boids.map(speedOf).every((speed) => speed > 1.999 && speed < 4.001)).toBe(true);
    });
  });

  test('that turn bring in a boid from outside, and free one that flies straight at a wall', () => {
    const flock = createFlock({
      place: {
        points: [
          [20, 0, 0],
          [0, 0, 0],
        ],
      },
      heading: [1, 0, 0],
      bounds: { box: cube(3) },
    });
    let leftmost = [99, 99];
    run(
      flock,
      900,
      () => (leftmost = boidsOf(flock).map(({ x }, id) => Math.min(x, leftmost[id]))),
    );
    expect(Math.max(...leftmost)).toBeLessThan(-1);
  });

  test('that wrap carry a boid across, and never draw it in between', () => {
    const flock = createFlock({
      place: { points: [[9.5, 5]] },
      heading: [1, 0],
      speed: 60,
      bounds: {
        box: [
          [0, 0],
          [10, 10],
        ],
        edge: 'wrap',
      },
    });
    flock.advance(1 / 120);
    expect(flock.boid(0)!.x).toBeCloseTo(0.5);
    expect(flock.figures().position[0]).toBeCloseTo(0.5);
  });
});

test.each([undefined, [1, 0, 0] as const])(
  '2,000 boids at one point spread out and flock (heading %j)',
  (heading) => {
    const flock = run(
      createFlock({ count: 2000, place: { at: [0, 0, 0] }, heading, bounds: { box: cube(8) } }),
      480,
    );
    const { polarisation, nearest } = statistics(flock, 1);
    expect(nearest).toBeGreaterThan(0.2);
    expect(polarisation).toBeGreaterThan(0.9);
  },
);

test('defaults scale, so pixels and metres fly the same flock', () => {
  const [metres, pixels] = [1, 32].map((radius) =>
    run(createFlock({ count: 200, dimensions: 2, sight: { radius }, preset: 'fish' }), 120),
  );
  expect(boidsOf(pixels).map(({ x }) => x / 32)).toEqual(boidsOf(metres).map(({ x }) => x));
});

test('a boid banks into a turn, smoothly', () => {
  const flock = createFlock({
    place: { points: [[0, 0, 0]] },
    heading: [0, 0, 1],
    seek: [50, 0, 0],
  });
  const banks = Array.from({ length: 20 }, () => run(flock, 1).figures().bank[0]);
  // Turning toward +x is turning left, so its left wing, at +x, dips.
  expect(banks[19]).toBeLessThan(-0.3);
  expect(
    Math.max(...banks.map((bank, step) => Math.abs(bank - (banks[step - 1] ?? 0)))),
  ).toBeLessThan(0.12);
});

test('a herd keeps to the ground', () => {
  const ground = {
    box: [
      [-20, -20],
      [20, 20],
    ],
    heights: [
      [0, 8],
      [0, 8],
    ],
  } as const;
  const herd = run(createFlock({ count: 100, preset: 'herd', ground, seek: [15, 30, 0] }), 300);
  for (const { x, y, vx, vy } of boidsOf(herd)) {
    expect(y).toBeCloseTo(4 + x / 5, 4);
    expect(vy).toBeCloseTo(vx / 5, 4);
  }
});

test.each([2, 3] as const)('presets have their characters in %iD', (dimensions) => {
  const of = (preset: FlockOptions['preset']) =>
    run(createFlock({ count: 600, preset, dimensions, sight: { radius: 1 } }), 600);
  const starlings = of('starlings');
  expect(largestGroup(starlings, 1)).toBeGreaterThan(0.6);
  expect(statistics(of('fish'), 1).polarisation).toBeGreaterThan(0.85);
  expect(statistics(of('bats'), 1).neighbours).toBeLessThan(
    statistics(starlings, 1).neighbours / 2,
  );
  expect(statistics(of('fireflies'), 1).polarisation).toBeLessThan(0.75);
});
