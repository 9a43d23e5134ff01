/** @module-tag slow */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createFlock, type BoidState, type FlockOptions, type Obstacle } from './index.js';
import { obstaclesIn } from './testing/arbitrary.js';
import { boidsOf, distance, run, speedOf } from './testing/measure.js';

type Parts = readonly number[];
const minus = (a: Parts, b: Parts) => b.map((part, axis) => a[axis] - part);
const dot = (a: Parts, b: Parts) => b.reduce((sum, part, axis) => sum + a[axis] * part, 0);
const clamp = (value: number, high: number) => Math.max(0, Math.min(high, value));

/** Written apart from the kernels' distances, to check them. */
function holds(obstacle: Obstacle, { x, y, z }: BoidState, seconds = 0): boolean {
  const p = [x, y, z].map((part, axis) => part - (obstacle.velocity?.[axis] ?? 0) * seconds);
  const { sphere, box, cylinder, capsule, plane, polygon, heightField } = obstacle;
  const round = sphere ?? (cylinder?.at.length === 2 ? cylinder : undefined);
  if (round) return Math.hypot(...minus(p, round.at)) < round.radius;
  if (box && 'size' in box)
    return minus(p, box.at).every((part, axis) => Math.abs(part) < box.size[axis] / 2);
  if (box) return box[0].every((low, axis) => p[axis] > low && p[axis] < box[1][axis]);
  if (plane) return dot(minus(p, plane.at), plane.normal) < 0;
  if (cylinder) {
    const [dx, dy, dz] = minus(p, cylinder.at);
    return Math.hypot(dx, dz) < cylinder.radius && Math.abs(dy) < cylinder.height / 2;
  }
  if (capsule) {
    const [from, axis] = [minus(p, capsule.from), minus(capsule.to, capsule.from)];
    const along = clamp(dot(from, axis) / dot(axis, axis) || 0, 1);
    return (
      Math.hypot(
        ...minus(
          from,
          axis.map((part) => part * along),
        ),
      ) < capsule.radius
    );
  }
  if (polygon) {
    const crossings = polygon.filter(([ax, ay], index) => {
      const [bx, by] = polygon.at(index - 1)!;
      return ax > p[0] !== bx > p[0] && p[1] < ay + ((by - ay) * (p[0] - ax)) / (bx - ax);
    });
    return crossings.length % 2 === 1;
  }
  const {
    box: [low, high],
    heights,
  } = heightField!;
  const u = clamp((p[0] - low[0]) / (high[0] - low[0]), 1) * (heights[0].length - 1);
  const v = clamp((p[2] - low[1]) / (high[1] - low[1]), 1) * (heights.length - 1);
  const tent = (at: number, node: number) => Math.max(0, 1 - Math.abs(at - node));
  const shares = heights.flatMap((row, j) =>
    row.map((height, i) => height * tent(u, i) * tent(v, j)),
  );
  return p[1] < shares.reduce((a, b) => a + b);
}

test.each([2, 3] as const)(
  'no boid ends a step inside any mix of obstacles, in %iD',
  (dimensions) => {
    const velocity = fc.array(fc.integer({ min: -9, max: 9 }), {
      minLength: dimensions,
      maxLength: dimensions,
    });
    const moving = fc.tuple(
      obstaclesIn(dimensions),
      fc.option(velocity, { nil: undefined, freq: 2 }),
    );
    const all = fc.array(
      moving.map(([shape, velocity]) => ({ ...shape, velocity }) as Obstacle),
      { minLength: 1, maxLength: 5 },
    );
    fc.assert(
      fc.property(all, fc.constantFrom(3, 40, 400), fc.nat(), (obstacles, speed, seed) => {
        const middle = [0, 0, 0].slice(0, dimensions) as [number, number];
        const place = { sphere: { at: middle, radius: 5 } };
        const flock = createFlock({
          count: 30,
          seed,
          place,
          speed,
          sight: { radius: 1 },
          acceleration: 12,
          seek: middle,
          obstacles,
        });
        for (let step = 0; step < 20; step++, flock.step()) {
          const inside = boidsOf(flock).filter((boid) =>
            obstacles.some((each) => holds(each, boid, flock.time)),
          );
          expect(inside).toEqual([]);
        }
      }),
    );
  },
);

const AHEAD: [string, Obstacle][] = [
  ['sphere', { sphere: { at: [0, 0, 0], radius: 2 } }],
  [
    'box',
    {
      box: [
        [-1, -1, -1],
        [1, 1, 1],
      ],
    },
  ],
  ['cylinder', { cylinder: { at: [0, 0, 0], radius: 2, height: 50 } }],
  ['capsule', { capsule: { from: [0, -9, 0], to: [0, 9, 0], radius: 1 } }],
  ['plane', { plane: { at: [0, 0, 0], normal: [-1, 0, 0] } }],
  [
    'height field',
    {
      heightField: {
        box: [
          [-4, -4],
          [4, 4],
        ],
        heights: [
          [-3, 3],
          [-3, 3],
        ],
      },
    },
  ],
  ['2D disc', { sphere: { at: [0, 0], radius: 2 } }],
  [
    '2D polygon',
    {
      polygon: [
        [-1, -1],
        [1, -1],
        [1, 1],
        [-1, 1],
      ],
    },
  ],
];

describe.each(AHEAD)('dead on centre at a %s', (name, obstacle) => {
  const point = (x: number) => (name.startsWith('2D') ? ([x, 0] as const) : ([x, 0, 0] as const));
  const boid = (more: FlockOptions) =>
    createFlock({
      place: { points: [point(-9)] },
      heading: point(1),
      sight: { radius: 1 },
      obstacles: [obstacle],
      ...more,
    });

  test('a boid steers to miss, with no bounce', () => {
    const flock = boid({});
    let [last, jolt] = [flock.boid(0)!, 0];
    run(flock, 360, () => {
      const now = flock.boid(0)!;
      jolt = Math.max(jolt, Math.hypot(now.vx - last.vx, now.vy - last.vy, now.vz - last.vz) * 60);
      expect(holds(obstacle, (last = now))).toBe(false);
    });
    expect(jolt).toBeLessThan(13);
    expect(distance(last, [0, 0, 0])).toBeGreaterThan(4);
  });

  test('a boid spawned at its heart is put outside', () => {
    const flock = boid({ place: { points: [point(name === 'height field' ? 1 : 0)] } });
    expect([flock.boid(0)!, run(flock, 1).boid(0)!].map((each) => holds(obstacle, each))).toEqual([
      false,
      false,
    ]);
  });
});

test('a very fast boid does not pass through a thin wall', () => {
  const obstacles = [
    {
      box: [
        [0, -1e3],
        [0.01, 1e3],
      ],
    },
  ] as const;
  const flock = createFlock({
    place: { points: [[-7, 0]] },
    heading: [1, 0.2],
    speed: 600,
    sight: { radius: 1 },
    acceleration: 1,
    obstacles,
  });
  run(flock, 4, () => expect(flock.boid(0)!.x).toBeLessThan(0));
  expect(speedOf(flock.boid(0)!)).toBeCloseTo(600, 1);
});

test('an obstacle follows a target, and is absent while the target is', () => {
  const flock = createFlock({
    count: 300,
    dimensions: 2,
    obstacles: [{ sphere: { at: [0, 0], radius: 40 }, follow: 'pointer' }],
  });
  const shapes = () =>
    flock
      .draw(flock.figures(), flock.time)
      .flatMap((each) => ('shapes' in each ? each.shapes : []));
  expect(run(flock, 1).near([0, 0], 39).length).toBeGreaterThan(9);
  expect(shapes()).toEqual([]);
  flock.set({ pointer: [10, 5] });
  expect(run(flock, 1).near([10, 5], 39.9)).toEqual([]);
  expect(shapes()).toMatchObject([{ type: 'sphere', at: [10, 5], radius: 40 }]);
});

test('every obstacle is drawn, unless its colour is none', () => {
  const kinds = AHEAD.map(([, obstacle]) => {
    const flock = createFlock({ count: 1, obstacles: [obstacle, { ...obstacle, color: 'none' }] });
    const [{ shapes }] = flock.draw(flock.figures(), 0) as { shapes: { type: string }[] }[];
    return `${shapes.length} ${shapes[0].type}`;
  });
  expect(kinds).toEqual([
    '1 sphere',
    '1 box',
    '1 cylinder',
    '1 capsule',
    '1 polygon',
    '4 line',
    '1 sphere',
    '1 polygon',
  ]);
});
