import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createFlock, type BoidState, type Flock } from './index.js';
import { boidsOf, run } from './testing/measure.js';

/** On a lattice of eighths, sums are exact, so boids lie right on the radius and must still count. */
const eighths = (most: number) => fc.integer({ min: 0, max: most * 8 }).map((n) => n / 8);

const worlds = fc
  .record({ dimensions: fc.constantFrom(2, 3), side: fc.constantFrom(1, 2, 4, 16, 64) })
  .chain(({ dimensions, side }) => {
    const point = fc.array(eighths(side), { minLength: dimensions, maxLength: dimensions });
    const nearSeam = point.map((parts) =>
      parts.map((part) => (part % 1) + (part < side / 2 ? 0 : side - 1)),
    );
    return fc.record({
      side: fc.constant(side),
      points: fc.array(fc.oneof(point, nearSeam), { minLength: 1, maxLength: 120, size: 'max' }),
      twins: fc.nat(10),
      outlier: fc.constantFrom(undefined, 1e4, -1e9, 1e14),
      wraps: fc.boolean(),
      radius: fc.constantFrom(0.25, 1, 1.5, 3),
      degrees: fc.constantFrom(360, 271, 91),
      nearest: fc.constantFrom(0, 0, 3),
    });
  })
  .map(({ points, twins, outlier, wraps, side, ...sight }) => {
    const far = outlier && !wraps ? [points[0].map(() => outlier)] : [];
    const box = [points[0].map(() => 0), points[0].map(() => side)];
    const place = { points: [...points, ...points.slice(0, twins), ...far] };
    const options = { place, sight, speed: 1, bounds: { box, edge: wraps ? 'wrap' : 'none' } };
    return { options: options as object, sight, period: wraps ? side : 0 };
  });

function offset(from: Omit<BoidState, 'id'>, to: BoidState, period: number) {
  const parts = [to.x - from.x, to.y - from.y, to.z - from.z];
  return parts.map((part) => (period ? part - period * Math.floor(part / period + 0.5) : part));
}
const squared = (parts: number[]) => parts.reduce((sum, part) => sum + part * part, 0);

function bruteForce(
  boid: BoidState,
  all: BoidState[],
  sight: Record<string, number>,
  period: number,
) {
  const seen = all.flatMap((other) => {
    const [x, y, z] = offset(boid, other, period);
    const d2 = squared([x, y, z]);
    const cosine = (x * boid.vx + y * boid.vy + z * boid.vz) / Math.sqrt(d2);
    const inCone =
      !d2 || sight.degrees === 360 || cosine >= Math.cos((sight.degrees * Math.PI) / 360);
    return other !== boid && d2 <= sight.radius ** 2 && inCone ? [{ other, d2 }] : [];
  });
  const limit = seen.map(({ d2 }) => d2).sort((a, b) => a - b)[sight.nearest - 1] ?? Infinity;
  return seen.filter(({ d2 }) => d2 <= limit).map(({ other }) => other.id);
}

describe('with seams, coincident boids and a far outlier', () => {
  test('the grid finds exactly the neighbours that brute force finds', () => {
    fc.assert(
      fc.property(worlds, ({ options, sight, period }) => {
        const flock = createFlock(options);
        const all = boidsOf(flock);
        expect(all.map(({ id }) => flock.why(id).neighbours.cohesion)).toEqual(
          all.map((boid) => bruteForce(boid, all, sight, period)),
        );
        // `why` reads through the twin, so the SIMD kernel must then act as the twin does.
        const twin = createFlock({ ...options, kernel: 'plain' });
        expect(run(flock, 2).hash()).toBe(run(twin, 2).hash());
      }),
    );
  });

  test('a radius query finds exactly the boids in range, nearest first', () => {
    fc.assert(
      fc.property(worlds, eighths(6), eighths(5), ({ options, period }, along, radius) => {
        const flock = createFlock(options);
        const at = { x: along, y: 0.5, z: flock.dimensions === 3 ? -0.25 : 0, vx: 0, vy: 0, vz: 0 };
        const expected = boidsOf(flock)
          .map((boid) => ({ id: boid.id, d2: squared(offset(at, boid, period)) }))
          .filter(({ d2 }) => d2 <= radius ** 2)
          .sort((a, b) => a.d2 - b.d2);
        const point = [at.x, at.y, at.z].slice(0, flock.dimensions) as [number, number];
        expect(flock.near(point, radius)).toEqual(expected.map(({ id }) => id));
      }),
    );
  });
});

test('each rule has its own radius and angle', () => {
  const flock = createFlock({
    place: {
      points: [
        [0, 0],
        [1, 0],
        [-1, 0],
        [3, 0],
      ],
    },
    heading: [1, 0],
    sight: { radius: 2, degrees: 360 },
    alignment: { degrees: 90 },
    cohesion: { radius: 4 },
  });
  expect(flock.why(0).neighbours).toEqual({
    separation: [1, 2],
    alignment: [1],
    cohesion: [1, 2, 3],
  });
});

test('there is no cap on neighbours', () => {
  const flock = createFlock({ count: 3000, place: { at: [0, 0, 0] } });
  expect(flock.why(0).neighbours.alignment).toHaveLength(2999);
});

/** How many boids share a boid's nine rows of cells, on average: the work of a step. */
function work(flock: Flock) {
  const { twin } = flock.simulation.engine;
  const sample = [...flock.ids()].filter((id) => id % 50 === 0);
  const looked = sample.map((id) => {
    flock.why(id);
    const { bounds, end } = twin.body.runs;
    return bounds.subarray(0, end).reduce((sum, word, at) => sum + (at % 2 ? word : -word), 0) / 8;
  });
  return looked.reduce((a, b) => a + b) / sample.length;
}

test('far strays, a second cluster and a vast wrapping box do not make the search crowded', () => {
  const ball = (x: number) =>
    ({ count: 5000, place: { sphere: { at: [x, x, x], radius: 7 } } }) as const;
  const usual = work(createFlock(ball(0)));
  const [strays, clusters] = [createFlock(ball(0)), createFlock(ball(0))];
  strays.add({
    place: {
      points: [
        [1e9, 1e9, 1e9],
        [-1e7, 0, 3e5],
      ],
    },
  });
  clusters.add(ball(1e5));
  const vast = createFlock({
    ...ball(0),
    bounds: {
      box: [
        [-1e5, -1e5, -1e5],
        [1e5, 1e5, 1e5],
      ],
      edge: 'wrap',
    },
  });
  for (const flock of [strays, clusters, vast]) expect(work(flock)).toBeLessThan(3 * usual);
});
