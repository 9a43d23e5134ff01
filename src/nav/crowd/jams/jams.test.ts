/** @module-tag slow */
import { expect, test } from 'vitest';
import { Random } from '../../../core/math/random.js';
import type { Grid } from '../../grid/grid.js';
import { readAsciiMap } from '../../maps/ascii.js';
import { createNavMesh } from '../../mesh/index.js';
import { clutter } from '../../testing/crowds.js';
import { slab } from '../../testing/levels.js';
import { LED } from '../bodies.js';
import { createCrowd } from '../crowd.js';
import { planMoves } from './pebble-motion.js';

const SEEDS = Number(process.env.ASTIR_FUZZ ?? 24);
const isLed = (crowd) => crowd.columns.traits.some((traits) => traits & LED);

/** Whether the first pebble can reach the goal, by trying every move from every position. */
function canPass(neighbours: (node) => unknown[], places: unknown[], goal: unknown) {
  const seen = new Map([['', places]]);
  for (const now of seen.values()) {
    if (now[0] === goal) return true;
    if (seen.size > 1e5) throw new Error('too large a place to be impassable');
    now.forEach((node, pebble) => {
      for (const next of neighbours(node).filter((each) => !now.includes(each))) {
        const [leader, ...others] = now.with(pebble, next);
        seen.set([leader, ...others.sort()].join(' '), [leader, ...others]);
      }
    });
  }
  return false;
}

function openAround(grid: Grid) {
  return (cell: string) => {
    const [x, y] = cell.split(',').map(Number);
    return [
      [x + 1, y],
      [x - 1, y],
      [x, y + 1],
      [x, y - 1],
    ]
      .filter((at) => grid.isOpen(at))
      .map(String);
  };
}

test('a plan is found exactly when there is one, and each move is to a free neighbour', () => {
  const random = new Random('pebbles');
  const verdicts = new Set();
  for (let trial = 0; trial < 300; trial++) {
    const size = random.whole(3, 9);
    const neighbours: number[][] = Array.from({ length: size }, () => []);
    const join = (a, b) =>
      a !== b && !neighbours[a].includes(b) && neighbours[a].push(b) && neighbours[b].push(a);
    for (let node = 1; node < size; node++)
      join(node, random.whole(Math.max(0, node - 3), node - 1));
    if (random.chance(0.4)) join(random.whole(0, size - 1), random.whole(0, size - 1));
    const start = random.whole(0, size - 1);
    const places = [
      start,
      ...[...neighbours.keys()].filter((node) => node !== start && random.chance(0.5)),
    ];
    const goal = random.whole(0, size - 1);
    const moves = planMoves(neighbours, places, goal);
    verdicts.add(typeof moves);
    expect(moves !== 'impossible').toBe(canPass((node) => neighbours[node], places, goal));
    if (typeof moves === 'string') continue;
    for (const [pebble, to] of moves) {
      expect(neighbours[places[pebble]].includes(to) && !places.includes(to)).toBe(true);
      places[pebble] = to;
    }
    expect(places[0]).toBe(goal);
  }
  expect(verdicts.size).toBe(2);
});

test.each([true, false])(
  'in clutter all arrive who can, and none overlap (mixed sizes: %s)',
  (isMixed) => {
    for (let seed = 0; seed < (isMixed ? SEEDS : SEEDS / 4); seed++) {
      const { crowd, grid, radii, starts, goals } = clutter(seed, isMixed);
      const ids = [...radii.keys()];
      const routed = ids.filter((id) => crowd.status(id) === 'moving');
      const moving = () => ids.filter((id) => crowd.status(id) === 'moving');
      let least = Infinity;
      while (moving().length && crowd.time < 300) {
        crowd.step();
        const at = crowd.positions;
        for (const a of ids) {
          for (let b = 0; b < a; b++) {
            const [dx, dy] = [at[2 * a] - at[2 * b], at[2 * a + 1] - at[2 * b + 1]];
            least = Math.min(least, Math.sqrt(dx * dx + dy * dy) - radii[a] - radii[b]);
          }
        }
      }
      expect(moving(), `seed ${seed}`).toEqual([]);
      expect(least).toBeGreaterThan(-1e-6);
      for (const id of routed.filter((each) => crowd.status(each) === 'blocked')) {
        const others = starts.filter(
          (at, other) => other !== id && grid.findPath(at, starts[id]).status === 'found',
        );
        expect(
          canPass(openAround(grid), [starts[id], ...others].map(String), String(goals[id])),
        ).toBe(false);
      }
    }
  },
  5000 * SEEDS,
);

/** Three on each side swap ends of a passage that takes one at a time. */
function passage(rows: string) {
  const crowd = createCrowd({ grid: readAsciiMap(rows).grid, stepsPerSecond: 20 });
  for (const x of [0.5, 1.5, 2.5, 9.5, 10.5, 11.5])
    crowd.add({ at: [x, 0.5], goal: [12 - x, 0.5] });
  return crowd;
}
const statuses = (crowd) => [...Array(crowd.count).keys()].map((id) => crowd.status(id));
const SIDING = '............\n#####.######\n#####.######\n#####.######\n#####.######\n#####.######';

test('those who cannot pass are blocked', () => {
  const crowd = passage('............');
  crowd.seek(200);
  expect(statuses(crowd)).not.toContain('moving');
  expect([crowd.status(0), crowd.status(5)]).toEqual(['blocked', 'blocked']);
});

test('a siding is enough, and a save in mid-manoeuvre goes on exactly', () => {
  const [crowd, copy] = [passage(SIDING), passage(SIDING)];
  while (!isLed(crowd) && crowd.time < 100) crowd.step();
  crowd.seek(crowd.time + 1);
  expect(isLed(crowd)).toBe(true);
  copy.restore(JSON.parse(JSON.stringify(crowd.snapshot())));
  for (const each of [crowd, copy]) each.seek(400);
  expect(copy.hash()).toBe(crowd.hash());
  expect(statuses(crowd)).toEqual(new Array(6).fill('arrived'));
});

test('a manoeuvre ends when one of its members is removed', () => {
  const crowd = passage(SIDING);
  while (!isLed(crowd) && crowd.time < 100) crowd.step();
  crowd.remove(crowd.columns.traits.findIndex((traits) => traits & LED));
  expect(isLed(crowd)).toBe(false);
});

test('a jam clears on a mesh too', async () => {
  const positions = [...slab(0, 0, 12, 1.1, 0), ...slab(5, 1.1, 6.1, 7, 0)];
  const crowd = createCrowd({ mesh: await createNavMesh({ positions }), stepsPerSecond: 20 });
  for (const x of [0.6, 1.6, 10.4, 11.4]) crowd.add({ at: [x, 0, 0.55], goal: [12 - x, 0, 0.55] });
  crowd.seek(300);
  expect(statuses(crowd)).toEqual(new Array(4).fill('arrived'));
});
