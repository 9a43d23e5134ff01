/** @module-tag slow */
import { describe, expect, test } from 'vitest';
import { Random } from '../core/math/random.js';
import { createFlock, type FlockOptions, type Obstacle } from './index.js';
import { boidsOf, run } from './testing/measure.js';
import { pens, pick, type Pen } from './testing/pens.js';

/** How many boids are outside a pen at the end of any step, over both kernels, which must agree. */
function escapes(pen: Pen, options: object, steps: number) {
  const [simd, plain] = (['simd', 'plain'] as const).map((kernel) =>
    createFlock({ count: 12, sight: { radius: 1 }, ...pen.options, ...options, kernel }),
  );
  let outside = 0;
  run(simd, steps, () => {
    outside += boidsOf(simd).filter((boid) => !pen.holds(boid, simd.time)).length;
    if (simd.steps === 10) expect(run(plain, 10).hash()).toBe(simd.hash());
  });
  return outside;
}

describe.each(Object.keys(pens))('a pen of %s', (name) => {
  test('holds its boids at any speed and step rate, whatever pulls them out', () => {
    const random = new Random(name);
    for (let seed = 0; seed < 12; seed++) {
      const pen = pens[name](random, seed % 3 === 2);
      const far = Array.from({ length: pen.dimensions }, () => random.between(-30, 30));
      const options = {
        seed,
        speed: [3, 30, 400, 20_000][seed % 4],
        stepsPerSecond: pick(random, [5, 30, 60, 240]),
        acceleration: pick(random, [0.1, 12, 3000]),
        seek: { target: far, weight: 5 },
        ...(random.chance(0.5) && { blend: 'sum', avoidance: { seconds: 0.001, clearance: 0.01 } }),
      };
      expect(escapes(pen, options, 150), JSON.stringify(options)).toBe(0);
    }
  });
});

const wall = (x: number, width = 0.01): Obstacle => ({ box: { at: [x, 0], size: [width, 1e3] } });
const WRAP = {
  box: [
    [0, -10],
    [20, 10],
  ],
  edge: 'wrap',
} as const;
const lone = (at: number, options: FlockOptions) =>
  createFlock({ place: { points: [[at, 0]] }, heading: [1, 0], sight: { radius: 1 }, ...options });

test.each([
  ['just past', wall(0.2)],
  ['astride', wall(0, 2)],
])('a wall %s the seam stops a boid that cannot turn', (_, beyond) => {
  for (const speed of [3, 90, 5000]) {
    const flock = lone(15, {
      speed,
      acceleration: 0.01,
      bounds: WRAP,
      obstacles: [beyond, wall(10)],
    });
    let nearest = 0;
    run(flock, 300, () => {
      const { x } = flock.boid(0)!;
      expect(x > 10 || x < 0.2, `${x} at ${speed}`).toBe(true);
      nearest = Math.max(nearest, x < 0.2 ? 20 : x);
    });
    expect(nearest).toBeGreaterThan(19);
  }
});

test('a boid sees an obstacle across the seam, and steers round it with no bounce', () => {
  const flock = lone(14, { bounds: WRAP, obstacles: [{ sphere: { at: [1.1, 0], radius: 1 } }] });
  let last = flock.boid(0)!;
  run(flock, 200, () => {
    const now = flock.boid(0)!;
    expect(Math.hypot(now.vx - last.vx, now.vy - last.vy) * 60).toBeLessThan(13);
    last = now;
  });
  expect(last.x).toBeLessThan(10);
});

test('a thin wall that follows the pointer sweeps boids before it, also across a save', () => {
  const options = { speed: 1, obstacles: [{ ...wall(0), follow: 'pointer' }] };
  const [flock, copy] = [lone(5, options), lone(0, options)];
  flock.set({ pointer: [0, 0] });
  copy.restore(run(flock, 2).snapshot());
  for (const each of [flock, copy]) {
    each.set({ pointer: [40, 0] });
    expect(run(each, 1).boid(0)!.x).toBeGreaterThan(40);
  }
  expect(copy.hash()).toBe(flock.hash());
});

test('a piston never presses a boid through a fixed wall', () => {
  const flock = lone(3, { obstacles: [wall(5), { ...wall(0, 2), velocity: [3, 0] }] });
  run(flock, 240, () => {
    const { x } = flock.boid(0)!;
    expect(x).toBeLessThan(5);
    expect(Math.abs(x - 3 * flock.time)).toBeGreaterThan(1);
  });
});

test('a boid that starts in a wall at the bounds is put out on the inner side', () => {
  const flock = lone(0.1, { bounds: { box: WRAP.box }, obstacles: [wall(1, 2)] });
  expect(flock.boid(0)!.x).toBeGreaterThan(2);
});

test('boids pressed along a tiled wall keep moving', () => {
  const tiles = Array.from({ length: 60 }, (_, x): Obstacle => ({
    box: [
      [x, 1],
      [x + 1, 2],
    ],
  }));
  const avoidance = { seconds: 0.001, clearance: 0.01 };
  const flock = lone(1, { speed: 4, obstacles: tiles, avoidance, blend: 'sum', seek: [900, 300] });
  expect(run(flock, 600).boid(0)!.x).toBeGreaterThan(30);
});
