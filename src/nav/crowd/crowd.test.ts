/** @module-tag slow */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { errorOf } from '../../../test/support/errors.js';
import { createFigures } from '../../core/draw/figures.js';
import { readAsciiMap } from '../maps/ascii.js';
import { circleSwap, doorway, watch } from '../testing/crowds.js';
import { clearanceAt, randomGrid } from '../testing/grids.js';
import { createCrowd, type Crowd } from './crowd.js';
import { createGrid } from '../grid/grid.js';

const rooms = () => readAsciiMap('...#...\n...#...\n.......\n...#...\n...#...').grid;
const apart = (a: readonly number[], b: readonly number[]) => Math.hypot(a[0] - b[0], a[1] - b[1]);

function eventsOf(crowd: Crowd) {
  const events: string[] = [];
  crowd.on('*', ({ type, index }) => events.push(`${type} ${index}`));
  return events;
}

test.each([...Array.from({ length: 29 }, (_, at) => at + 2), 100, 250])(
  'a circle of %i swaps sides without overlap',
  (count) => {
    const { arrived, overlap } = watch(circleSwap(count), 150);
    expect(arrived).toBe(count);
    expect(overlap).toBeLessThan(1e-6);
  },
);

test.each([
  ['a door two cells wide', 50, 2, 1, 60],
  ['a door that takes one at a time', 50, 1, 1, 60],
  ['a passage that takes one at a time, in long steps', 10, 1, 6, 15],
])('two groups pass through %s', (_, each, width, depth, stepsPerSecond) => {
  const { arrived, overlap, inWall } = watch(doorway(each, width, depth, { stepsPerSecond }), 300);
  expect(arrived).toBe(2 * each);
  expect(overlap).toBeLessThan(1e-6);
  expect(inWall).toBeLessThan(1e-6);
});

test('an agent of any size reaches any goal that has a route, clear of walls', () => {
  let [cases, routed] = [0, 0];
  fc.assert(
    fc.property(fc.integer(), fc.constantFrom(0.1, 0.3, 0.5, 0.8), (seed, radius) => {
      const { grid, from, to, random } = randomGrid(seed, seed % 3 === 0, 0.25);
      const crowd = createCrowd({ grid, radius, speed: 4, stepsPerSecond: 30 });
      const goal = [to[0] + random.between(-0.5, 0.5), to[1] + random.between(-0.5, 0.5)] as const;
      cases++;
      if (crowd.goTo(crowd.add({ at: from }), goal) !== 'found') return;
      routed++;
      let least = Infinity;
      while (crowd.status(0) === 'moving' && crowd.time < 90) {
        crowd.step();
        least = Math.min(least, clearanceAt(grid, ...crowd.positionOf(0)));
      }
      expect(crowd.status(0)).toBe('arrived');
      expect(least).toBeGreaterThan(radius - 1e-6);
    }),
  );
  expect(routed).toBeGreaterThan(cases / 4);
});

describe('arriving', () => {
  test.each([5, 60])(
    'stops on the goal without overshooting, at %i steps a second',
    (stepsPerSecond) => {
      const crowd = createCrowd({ stepsPerSecond });
      const events = eventsOf(crowd);
      crowd.add({ at: [0, 0], goal: [5, 0] });
      while (crowd.time < 6) {
        crowd.step();
        expect(crowd.positions[0]).toBeLessThanOrEqual(5 + 1e-12);
        expect(crowd.velocities[0]).toBeLessThanOrEqual(1.4 + 1e-12);
      }
      expect(crowd.positions[0]).toBeCloseTo(5, 6);
      expect([events, crowd.velocities[0], crowd.route(0)]).toEqual([['arrive 0'], 0, []]);
    },
  );

  test('stops within range', () => {
    const crowd = createCrowd();
    crowd.goTo(crowd.add({ at: [0, 0] }), [5, 0], { within: 2 });
    crowd.seek(5);
    expect([crowd.status(0), crowd.positions[0]]).toEqual(['arrived', expect.closeTo(3)]);
  });

  test('many with one goal gather round it and come to rest', () => {
    const crowd = createCrowd();
    for (let id = 0; id < 40; id++) crowd.add({ at: [id % 8, id >> 3], goal: [15, 2] });
    crowd.seek(40);
    for (let id = 0; id < 40; id++) {
      expect(crowd.status(id)).toBe('arrived');
      expect(apart(crowd.positionOf(id), [15, 2])).toBeLessThan(5);
    }
    expect(Math.max(...crowd.velocities.map(Math.abs))).toBeLessThan(0.01);
  });
});

describe('sharing the ground', () => {
  test('agents put on one spot move apart', () => {
    const crowd = createCrowd();
    const ids = Array.from({ length: 20 }, () => crowd.add({ at: [1, 1] }));
    crowd.seek(10);
    const gaps = ids.flatMap((a) =>
      ids.slice(0, a).map((b) => apart(crowd.positionOf(a), crowd.positionOf(b))),
    );
    expect(Math.min(...gaps)).toBeGreaterThan(0.59);
  });

  test.each([
    [{}, 'arrived'],
    [{ ghost: true }, 'arrived'],
    [{ fixed: true }, 'blocked'],
  ])('meeting an idle agent %o in a doorway ends %s', (traits, status) => {
    const crowd = createCrowd({ grid: rooms() });
    crowd.add({ at: [3.5, 2.5], ...traits });
    crowd.add({ at: [0.5, 0.5], goal: [6.5, 4.5] });
    crowd.seek(25);
    expect(crowd.status(1)).toBe(status);
    expect(apart(crowd.positionOf(0), [3.5, 2.5])).toBeLessThan(1e-6);
  });

  test('a door that shuts blocks an agent until it opens, and traps nobody', () => {
    const grid = rooms();
    const crowd = createCrowd({ grid });
    const events = eventsOf(crowd);
    crowd.add({ at: [0.5, 0.5], goal: [6.5, 0.5] });
    crowd.add({ at: [3.6, 2.5] });
    grid.set(3, 2, { solid: true });
    crowd.seek(1);
    expect([crowd.status(0), crowd.positionOf(1)]).toEqual(['blocked', [4.5, 2.5]]);
    grid.set(3, 4, {});
    crowd.seek(15);
    expect(events).toEqual(['blocked 0', 'arrive 0']);
  });
});

test('after a restore, every later step matches', () => {
  const [{ crowd }, { crowd: copy }] = [doorway(10, 1), doorway(3, 1)];
  crowd.seek(8);
  crowd.remove(4);
  crowd.grid!.set(14, 3, {});
  crowd.grid!.set(14, 7, { solid: true });
  copy.restore(JSON.parse(JSON.stringify(crowd.snapshot())));
  for (let step = 0; step < 400; step++) {
    for (const one of [crowd, copy]) {
      if (step === 100) expect(one.add({ at: [1, 1], goal: [20, 1] })).toBe(4);
      one.step();
    }
    expect(copy.hash()).toBe(crowd.hash());
  }
  expect(createCrowd().restore(crowd.snapshot()).dropped).toEqual(['the map']);
});

test('a save opens on an edited map with larger cells, and under another usual speed', () => {
  const crowd = createCrowd({ grid: createGrid({ columns: 9, rows: 3 }) });
  crowd.add({ at: [0.5, 0.5], goal: [8.5, 0.5] });
  crowd.add({ at: [4.5, 2.5], speed: 1 });
  const cells = (x, y) => ({ solid: x === 4 && y !== 1 });
  const grid = createGrid({ columns: 9, rows: 3, cellSize: 2, cells });
  const later = createCrowd({ grid, speed: 9 });
  expect(later.restore(crowd.snapshot()).adjusted).toContain(
    'agent 1: moved to the nearest open place',
  );
  expect(later.positionOf(0)).toEqual([1, 1]);
  expect(grid.isOpen(later.positionOf(1))).toBe(true);
  later.remove(1);
  later.seek(4);
  expect(later.status(0)).toBe('arrived');
  expect(later.positionOf(0)[0]).toBeCloseTo(17);
});

test('a stale id is refused, and no event names the agent that took it', () => {
  const crowd = createCrowd();
  for (const y of [0, 9]) crowd.add({ at: [0, y], goal: [1, y] });
  const arrived: number[] = [];
  crowd.on('arrive', ({ index }) => {
    arrived.push(index);
    crowd.remove(1);
    expect(errorOf(() => crowd.stop(1)).message).toMatch(/was removed/);
    expect(crowd.add({ at: [5, 5] })).toBe(1);
  });
  crowd.seek(3);
  expect(arrived).toEqual([0]);
});

test('hosts get figures and channels between steps', () => {
  const crowd = createCrowd();
  crowd.add({ at: [1, 2], goal: [1, 9], radius: 0.6 });
  crowd.seek(1);
  const [figures, time] = [createFigures(0, 3), 1 - 1 / 120];
  crowd.arrange(figures, time);
  const y = crowd.positions[1] - 1.4 / 120;
  expect([...figures.position.slice(0, 3)]).toEqual([1, 0, expect.closeTo(y, 5)]);
  expect([figures.count, figures.scale[0], figures.heading[2]]).toEqual([1, 2, 1]);
  const values = crowd.channels().map((channel) => channel.read(0, time));
  expect(values).toEqual([1, expect.closeTo(y), 0, expect.closeTo(1.4), 'moving']);
});

test('bad input is named, and changes nothing', () => {
  const crowd = createCrowd({ limits: { agents: 1 } });
  crowd.add({ at: [0, 0] });
  const before = crowd.hash();
  expect(errorOf(() => crowd.add({ at: [0, 0] })).code).toBe('limit-exceeded');
  expect(errorOf(() => crowd.goTo(0, [NaN, 0])).message).toContain('goal[0]');
  expect(errorOf(() => crowd.set(0, { speed: 2, radius: -1 })).message).toContain('radius');
  expect(errorOf(() => crowd.remove(1)).message).toContain('id of an agent');
  expect(crowd.hash()).toBe(before);
  crowd.dispose();
  expect(errorOf(() => crowd.stop(0)).message).toContain('disposed');
});
