/** @module-tag slow */
import { describe, expect, test } from 'vitest';
import { check } from '../check/index.js';
import { Random } from '../core/math/random.js';
import { createCrowd, createGrid } from '../nav/index.js';
import { clearanceAt } from '../nav/testing/grids.js';
import { createAgents } from './index.js';
import { record, run, runUntil, steady, worldOf } from './testing/worlds.js';

/** A wall down column 10, with a gap at its far end unless it is `shut`. */
const walled = (shut = false, opaque = true) =>
  createGrid({
    columns: 20,
    rows: 60,
    cells: (x, y) => (x === 10 && (shut || y < 58) ? { solid: true, opaque } : undefined),
  });
const [HERE, BEYOND, OPEN] = [
  [8.5, 2.5],
  [11.5, 2.5],
  [2.5, 2.5],
];
const food = { action: 'eat', satisfies: { hunger: 1 }, seconds: 2 };
const hungry = { at: HERE, needs: { hunger: steady(0.7) }, knows: ['stall'] };
const fed = (world) => () => world.agent(0).needs.hunger < 0.3;

describe('choices are weighed by the way there', () => {
  test.each(['drives', { use: 'stall' }, { go: 'stall' }, { follow: 'stall' }])(
    '%j',
    (behaviour) => {
      for (const shut of [false, true]) {
        const world = worldOf(
          { ...hungry, behaviour },
          { map: walled(shut), objects: { stall: { ...food, at: [BEYOND, OPEN] } } },
        );
        runUntil(world, () => world.agent(0).at[0] < 4.5, 8);
      }
    },
  );

  test('between kinds', () => {
    const objects = { stall: { ...food, at: BEYOND }, bush: { ...food, action: 'pick', at: OPEN } };
    const world = worldOf({ ...hungry, knows: ['stall', 'bush'] }, { map: walled(), objects });
    const started = record(world);
    run(world, 1);
    expect(started).toEqual(['pick']);
  });

  test('it knows the nearest on foot, however many lie just beyond the wall', () => {
    const at = [...Array.from({ length: 12 }, (_, row) => [11.5, 0.5 + row / 2]), OPEN];
    const world = worldOf(hungry, { map: walled(), objects: { stall: { ...food, at } } });
    runUntil(world, fed(world), 10);
  });

  test('it turns aside for one that it passes on a long walk', () => {
    const world = worldOf(
      { ...hungry, memory: { capacity: 1 } },
      { map: walled(), objects: { stall: { ...food, at: BEYOND } } },
    );
    world.add('stall', [7.5, 20.5]);
    runUntil(world, fed(world), 25);
  });

  test('a solid object against a wall is used from its own side', () => {
    const stall = { ...food, at: [9.5, 2.5], solid: [1, 1], slots: 4 };
    const world = worldOf(
      { ...hungry, at: [12.5, 2.5] },
      { map: walled(true), objects: { stall } },
    );
    run(world, 20);
    expect(fed(world)()).toBe(false);
  });
});

test.each(['wander', 'explore', { flee: [20, 0.9], within: 15 }])(
  '%j works on a line and in a passage',
  (behaviour) => {
    const line = {
      bounds: [
        [0, 0.5],
        [40, 0.5],
      ],
    };
    for (const ground of [line, { map: createGrid({ columns: 40, rows: 1 }) }]) {
      const world = worldOf({ at: [20.2, 0.5], behaviour }, ground);
      let walked = 0;
      while (world.time < 60) {
        const [before] = world.agent(0).at;
        world.step();
        walked += Math.abs(world.agent(0).at[0] - before);
      }
      expect(walked).toBeGreaterThan(12);
    }
  },
);

/** Long walls with doors, and scattered rocks. */
function randomGrid(random: Random) {
  const whole = (low, high) => Math.floor(random.between(low, high));
  const [columns, rows] = [whole(14, 30), whole(14, 30)];
  const [x, y, rocks] = [whole(5, columns - 5), whole(5, rows - 5), random.between(0, 0.06)];
  const isWall = (column, row) =>
    (column === x && row > 2 && row < rows - 3) ||
    (row === y && column > 2 && column < columns - 3);
  const cells = (column, row) => ({ solid: isWall(column, row) || random.chance(rocks) });
  return createGrid({ columns, rows, cells });
}

const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8];

test.each(SEEDS)('a random village looks right: seed %i', (seed) => {
  const random = new Random(seed, 'village');
  const [speed, count] = [random.between(1, 2), Math.floor(random.between(3, 8))];
  const stall = { ...food, count: 3, slots: 3, ...(random.chance(0.5) && { solid: [1, 1] }) };
  const folk = {
    count,
    speed,
    knows: ['stall'],
    needs: { hunger: random.between(70, 120), company: 150 },
  };
  const make = () => {
    const map = randomGrid(new Random(seed, 'map'));
    return {
      map,
      world: createAgents({ seed, map, stepsPerSecond: 10, agents: { folk }, objects: { stall } }),
    };
  };
  const { map, world } = make();
  const time: number[] = [];
  const channels = world.agents.flatMap(({ id }) =>
    ['x', 'y'].map((axis) => ({ name: `folk${id}.${axis}`, values: [] })),
  );
  const facing = world.channels().find(({ name }) => name === 'facing')!;
  const tracks = world.agents.map(({ at }) => ({ at, facing: NaN, turned: 0, starved: 0 }));
  const worst = { stride: 0, inWall: 0, turned: 0, starved: 0 };
  while (world.time < 300) {
    world.step();
    time.push(world.time);
    world.agents.forEach(({ id, at, needs }) => {
      const track = tracks[id];
      const stride = Math.hypot(at[0] - track.at[0], at[1] - track.at[1]);
      const now = facing.read(id, world.time) as number;
      const turn = ((((now - track.facing + 180) % 360) + 360) % 360) - 180 || 0;
      // Glances go both ways and fade from this sum; a spin builds up.
      track.turned = stride < 0.01 ? 0.9 * track.turned + turn : 0;
      track.starved = needs.hunger < 1 ? 0 : track.starved + 0.1;
      Object.assign(track, { at, facing: now });
      const seen = {
        ...track,
        stride,
        turned: Math.abs(track.turned),
        inWall: 0.3 - clearanceAt(map, ...at),
      };
      for (const key in worst) worst[key] = Math.max(worst[key], seen[key]);
      at.forEach((value, axis) => channels[2 * id + axis].values.push(value));
    });
  }
  expect(worst.stride).toBeLessThan(0.2 * speed);
  expect(worst.inWall).toBeLessThan(1e-3);
  expect(worst.turned).toBeLessThan(270);
  expect(worst.starved).toBeLessThan(30);
  expect(check({ time, channels }).findings).toEqual([]);
  // A world that has kept no detours goes on just the same.
  const twin = make().world;
  twin.restore(world.snapshot());
  for (const each of [world, twin]) run(each, 30);
  expect(twin.snapshot()).toEqual(world.snapshot());
});

test.each(SEEDS)('a random crowd arrives or says why not, and then rests: seed %i', (seed) => {
  const random = new Random(seed, 'crowd');
  const grid = randomGrid(random);
  const [radius, speed] = [random.between(0.2, 0.4), random.between(1, 2.5)];
  const crowd = createCrowd({ grid, radius, speed, stepsPerSecond: 20 });
  // Each has a row of its own, and is given points in 3D. Some goals are solid.
  const place = (row) => [Math.floor(random.between(0, grid.columns)) + 0.5, 7, row + 0.5];
  const goals = Array.from({ length: 12 }, (_, id) => place(12 - id));
  const events = goals.map(() => []);
  goals.forEach((goal, id) => crowd.add({ at: place(id), goal }));
  for (const type of ['arrive', 'blocked']) crowd.on(type, ({ index }) => events[index].push(type));
  const reachable = goals.map(
    (goal, id) => grid.findPath(crowd.positionOf(id), goal, { radius }).status === 'found',
  );
  let [stride, clearance] = [0, Infinity];
  while (crowd.time < 60) {
    crowd.step();
    goals.forEach((_, id) => {
      const [x, y] = crowd.positionOf(id);
      stride = Math.max(
        stride,
        Math.hypot(x - crowd.previous[2 * id], y - crowd.previous[2 * id + 1]),
      );
      clearance = Math.min(clearance, clearanceAt(grid, x, y));
    });
  }
  expect(events).toEqual(reachable.map((can) => [can ? 'arrive' : 'blocked']));
  expect(stride).toBeLessThan((1.01 * speed) / 20);
  expect(clearance).toBeGreaterThan(radius - 1e-3);
  expect(Math.max(...crowd.velocities.map(Math.abs))).toBeLessThan(1e-3);
  goals.forEach(([x, , z], id) => {
    if (reachable[id]) expect(grid.canWalk(crowd.positionOf(id), [x, z])).toBe(true);
  });
});
