import type { Random } from '../../core/math/random.js';
import type { BoidState, FlockOptions } from '../index.js';

/** Obstacles that close in the origin, from which boids start. */
export interface Pen {
  readonly dimensions: 2 | 3;
  readonly options: FlockOptions;
  holds(boid: BoidState, seconds: number): boolean;
}

type Inside = (x: number, y: number, z: number) => boolean;
/** With `moves`, the whole pen travels. */
type Maker = (random: Random, moves: boolean) => Pen;

export const pick = <T>(random: Random, from: readonly T[]) =>
  from[Math.floor(random.next() * from.length)];

const range = (from: number, to: number) =>
  Array.from({ length: to - from + 1 }, (_, n) => from + n);
const onRing = (n: number, of: number, radius = 4) =>
  [Math.cos, Math.sin].map((part) => radius * part((2 * Math.PI * n) / of));
const inCube =
  (half: number): Inside =>
  (x, y, z) =>
    Math.max(...[x, y, z].map(Math.abs)) < half;
const inDisc: Inside = (x, y) => Math.hypot(x, y) < 4;

function pen(
  dimensions: 2 | 3,
  build: (random: Random) => object[],
  inside: Inside,
  more: object = {},
): Maker {
  return (random, moves) => {
    const axes = range(0, dimensions - 1);
    const fixed = !moves || 'bounds' in more;
    const velocity = axes.map((axis) =>
      fixed || ('ground' in more && axis === 1) ? 0 : random.between(-9, 9),
    );
    const obstacles = build(random).map((shape) => (fixed ? shape : { ...shape, velocity }));
    const place = { sphere: { at: axes.map(() => 0), radius: 0.9 } };
    const [vx, vy, vz = 0] = velocity;
    return {
      dimensions,
      options: { place, obstacles, ...more } as FlockOptions,
      holds: ({ x, y, z }, time) => inside(x - vx * time, y - vy * time, z - vz * time),
    };
  };
}

/** Only their edges meet: the corners are left out. */
const tiles = (layers: number[]) =>
  layers.flatMap((z) =>
    range(-2, 2).flatMap((x) =>
      range(-2, 2)
        .filter((y) => [x, y, z || 0].filter((part) => Math.abs(part) === 2).length === 1)
        .map((y) => (Number.isNaN(z) ? [x, y] : [x, y, z]))
        .map((at) => ({ box: { at: at.map((part) => 2 * part), size: at.map(() => 2) } })),
    ),
  );
const sheets = (random: Random, axes: number[], dimensions = axes.length) =>
  axes.flatMap((axis) =>
    [-3, 3].map((side) => {
      const of = (along: number, across: number) =>
        range(0, dimensions - 1).map((each) => (each === axis ? along : across));
      return { box: { at: of(side, 0), size: of(pick(random, [1e-4, 0.01, 0.5]), 90) } };
    }),
  );
const hills = (level: number, rise: number) => ({
  box: [
    [-6, -6],
    [6, 6],
  ],
  heights: range(0, 8).map((row) =>
    range(0, 8).map((column) => level + rise * ((row * 3 + column * column) % 4)),
  ),
});
const BOX = [
  [-2, -8],
  [9, 8],
];

export const pens: Record<string, Maker> = {
  'touching tiles': pen(2, () => tiles([NaN]), inCube(3)),
  'touching cubes': pen(3, () => tiles(range(-2, 2)), inCube(3)),
  'thin walls': pen(2, (random) => sheets(random, [0, 1]), inCube(3)),
  'thin walls, with depth': pen(2, (random) => sheets(random, [0, 1]), inCube(3), { depth: 9 }),
  'thin sheets': pen(3, (random) => sheets(random, [0, 1, 2]), inCube(3)),
  'discs that only touch': pen(
    2,
    () =>
      range(1, 12).map((n) => ({
        sphere: { at: onRing(n, 12), radius: 4 * Math.sin(Math.PI / 12) },
      })),
    inDisc,
  ),
  'overlapping spheres': pen(
    3,
    () =>
      range(0, 5).map((n) => ({
        sphere: {
          at: range(0, 2).map((axis) => (axis === n % 3 ? (n < 3 ? 8 : -8) : 0)),
          radius: 6.7,
        },
      })),
    inCube(3.5),
  ),
  'wires at sharp corners': pen(
    2,
    () =>
      range(1, 3).map((n) => ({
        capsule: { from: onRing(n, 3), to: onRing(n + 1, 3), radius: 0.001 },
      })),
    inDisc,
  ),
  'one hollow polygon': pen(
    2,
    () => [
      {
        polygon: [
          ...range(0, 7).map((n) => onRing(n % 7, 7, 3.99)),
          ...range(0, 7).map((n) => onRing((7 - n) % 7, 7)),
        ],
      },
    ],
    inDisc,
  ),
  'posts on hills': pen(
    3,
    () =>
      range(1, 12)
        .map((n) => onRing(n, 12))
        .map(([x, z]) => ({ cylinder: { at: [x, 0, z], radius: 1.05, height: 30 } })),
    (x, _, z) => Math.hypot(x, z) < 4,
    { ground: hills(0, 0.7) },
  ),
  'walls that stand on the ground': pen(
    3,
    () =>
      tiles([NaN]).map(
        ({
          box: {
            at: [x, z],
          },
        }) => ({ box: { at: [x, 1, z], size: [2, 2, 2] } }),
      ),
    inCube(3),
    { ground: 0 },
  ),
  'a crater under a plane': pen(
    3,
    () => [
      { plane: { at: [0, 3, 0], normal: [0, -1, 0] } },
      {
        heightField: {
          ...hills(0, 0),
          heights: range(-6, 6).map((z) =>
            range(-6, 6).map((x) => (Math.max(Math.abs(x), Math.abs(z)) === 4 ? 9 : -2)),
          ),
        },
      },
    ],
    inCube(4),
  ),
  'walls and bounds': pen(
    2,
    (random) => sheets(random, [0, 1]),
    (x, y) => x >= -2 && inCube(3)(x, y, 0),
    { bounds: { box: BOX } },
  ),
  'walls and a seam': pen(
    2,
    (random) => [...sheets(random, [0, 1]), { box: { at: [8.5, 0], size: [0.01, 90] } }],
    (x, y) => Math.abs(y) < 3 && (x < 3 || x > 8.5),
    { bounds: { box: BOX, edge: 'wrap' } },
  ),
};
