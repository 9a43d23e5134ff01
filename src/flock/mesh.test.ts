/** @module-tag slow */
import fc from 'fast-check';
import * as THREE from 'three';
import { describe, expect, test } from 'vitest';
import { Random } from '../core/math/random.js';
import { TriangleTree } from '../core/space/triangle-tree.js';
import { createFlock, type Flock, type FlockOptions } from './index.js';
import { boidsOf, run } from './testing/measure.js';

const cube = (half: number) =>
  [
    [-half, -half, -half],
    [half, half, half],
  ] as const;

/** How many moves of a run passed through a triangle, by rays that the flock knows nothing of. */
function crossings(flock: Flock, positions: ArrayLike<number>, steps: number) {
  const tree = new TriangleTree({ positions: Float32Array.from(positions) });
  let [before, count] = [boidsOf(flock), 0];
  run(flock, steps, () => {
    const after = boidsOf(flock);
    after.forEach(({ x, y, z }, index) => {
      const from = before[index];
      if (tree.raycast([from.x, from.y, from.z], [x - from.x, y - from.y, z - from.z], 1) <= 1)
        count++;
    });
    before = after;
  });
  return count;
}

function soup(seed: number, count: number, size: number) {
  const random = new Random(seed);
  return Array.from({ length: count }, () => {
    const centre = [0, 1, 2].map(() => random.between(-3, 3));
    return Array.from({ length: 9 }, (_, at) => centre[at % 3] + random.between(-size, size));
  }).flat();
}

describe('among any triangles', () => {
  const anyWorld = fc.record({
    seed: fc.nat(),
    triangles: fc.constantFrom([1, 9], [12, 4], [300, 0.7]),
    speed: fc.constantFrom([2, 4], [0, 1], [60, 90]),
    stepsPerSecond: fc.constantFrom(60, 7),
    seconds: fc.constantFrom(0, 0.6),
    rests: fc.boolean(),
  });

  test('no boid crosses one, and the kernel and its twin agree to the bit', () => {
    fc.assert(
      fc.property(anyWorld, ({ triangles: [count, size], seconds, rests, ...rest }) => {
        const mesh = { positions: soup(rest.seed, count, size) };
        const options = {
          ...rest,
          ...{ count: 24, seek: [0, 0, 0], bounds: { box: cube(3) }, obstacles: [{ mesh }] },
          ...(rests && { perches: [{ mesh }], rest: { after: [0, 0.2], seconds: [0, 0.3] } }),
          avoidance: { seconds, clearance: 1 },
        } as FlockOptions;
        const [simd, plain] = (['simd', 'plain'] as const).map((kernel) =>
          createFlock({ ...options, kernel }),
        );
        expect(crossings(simd, mesh.positions, 40)).toBe(0);
        expect(run(plain, 40).hash()).toBe(simd.hash());
      }),
      { numRuns: Math.ceil((fc.readConfigureGlobal().numRuns ?? 100) / 8) },
    );
  });

  test('two threads agree with one', async () => {
    const options = {
      count: 1500,
      bounds: { box: cube(4) },
      obstacles: [{ mesh: { positions: soup(1, 60, 1) } }],
    };
    const [one, two] = [createFlock(options), createFlock({ ...options, threads: 2 })];
    await two.ready;
    expect([two.threads, run(two, 30).hash()]).toEqual([2, run(one, 30).hash()]);
    two.dispose();
  });
});

test('boids steer round a thin wall rather than bounce off it', () => {
  const wall = new THREE.Mesh(new THREE.PlaneGeometry(5, 5, 20, 20).rotateY(Math.PI / 2));
  const flock = createFlock({
    count: 60,
    place: { sphere: { at: [-7, 0, 0], radius: 1.5 } },
    heading: [1, 0, 0],
    seek: [30, 0, 0],
    obstacles: [wall],
  });
  let [before, bounces] = [boidsOf(flock), 0];
  run(flock, 600, () => {
    const after = boidsOf(flock);
    bounces += after.filter(({ vx }, index) => Math.abs(vx - before[index].vx) > 1).length;
    before = after;
  });
  expect(bounces).toBeLessThan(4);
  expect(before.filter(({ x }) => x > 2)).toHaveLength(60);
});

test('a three.js object counts where it is, and boids start outside it unless it is their tank', () => {
  const house = new THREE.Group().add(new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2)));
  house.position.x = 1;
  house.scale.set(-2, 2, 2);
  const inside = (flock: Flock) =>
    boidsOf(run(flock, 60)).filter(
      ({ x, y, z }) => Math.max(Math.abs(x - 1), Math.abs(y), Math.abs(z)) < 2,
    ).length;
  expect(inside(createFlock({ count: 300, bounds: { box: cube(4) }, obstacles: [house] }))).toBe(0);
  expect(inside(createFlock({ count: 30, place: { box: cube(0.8) }, obstacles: [house] }))).toBe(
    30,
  );
});

test('a mesh that moves pushes boids ahead of it', () => {
  const mesh = { positions: [0, -90, -90, 0, 90, -90, 0, 0, 90] };
  const flock = createFlock({
    count: 20,
    place: { sphere: { at: [3, 0, 0], radius: 1 } },
    obstacles: [{ mesh, velocity: [9, 0, 0] }],
  });
  expect(Math.min(...boidsOf(run(flock, 120)).map(({ x }) => x))).toBeGreaterThan(18);
});

test('many solids are indexed, and none is entered', () => {
  const random = new Random(5);
  const spheres = Array.from({ length: 200 }, () => ({
    at: [random.between(0, 400), random.between(0, 400)] as const,
    radius: random.between(2, 9),
  }));
  const options = {
    count: 80,
    bounds: {
      box: [
        [0, 0],
        [400, 400],
      ],
      edge: 'wrap',
    },
    obstacles: spheres.map((sphere) => ({ sphere })),
  } as const;
  const flock = createFlock(options);
  let least = Infinity;
  run(flock, 100, () => {
    for (const { x, y } of boidsOf(flock))
      for (const { at, radius } of spheres)
        least = Math.min(least, Math.hypot(x - at[0], y - at[1]) - radius);
  });
  expect(least).toBeGreaterThan(0);
  expect(run(createFlock({ ...options, kernel: 'plain' }), 100).hash()).toBe(flock.hash());
});

test('a mesh outlasts other changes, growth and a save', () => {
  const positions = soup(2, 40, 2);
  const [flock, other] = [0, 1].map(() => createFlock({ count: 10, bounds: { box: cube(3) } }));
  flock.set({ obstacles: [{ mesh: { positions: Float32Array.from(positions) } }] });
  flock.set({ seek: [1, 1, 1] });
  flock.add(200);
  expect(crossings(flock, positions, 30)).toBe(0);
  other.restore(JSON.parse(JSON.stringify(flock.snapshot())));
  expect(run(other, 10).hash()).toBe(run(flock, 10).hash());
});

test('a degenerate triangle is passed over, and bad numbers are named', () => {
  const make = (mesh) => createFlock({ count: 20, obstacles: [{ mesh }] });
  const good = soup(3, 5, 2);
  const flat = [0, 0, 0, 1, 1, 1, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1];
  expect(boidsOf(run(make({ positions: [...flat, ...good] }), 30))).toEqual(
    boidsOf(run(make({ positions: good }), 30)),
  );
  expect(run(make({ positions: flat }), 3).count).toBe(20);
  expect(() => make({ positions: good, indices: [0, 1, 15] })).toThrow(
    /mesh\.indices.2.*found 15, expected a vertex from 0 to 14/,
  );
  for (const positions of [good.with(4, NaN), Float32Array.from(good.with(4, NaN))])
    expect(() => make({ positions })).toThrow(/mesh\.positions.4.*found NaN/);
  expect(() => make(new THREE.Group())).toThrow(/no triangles/);
});
