import { expect, test } from 'vitest';
import { mapOf, record, run, runUntil, STAND, steady, worldOf } from '../testing/worlds.js';

const cup = {
  at: [4.3, 0.75, 0],
  portable: true,
  action: 'drink',
  satisfies: { thirst: 1 },
} as const;
const table = { at: [4, 0, 0], solid: [1, 2] } as const;
const thirsty = { at: [0, 0, 0], needs: { thirst: steady(0.7) } } as const;

test('a portable object is reached round a table, picked up, used and put back', () => {
  const world = worldOf(thirsty, { objects: { cup, table } });
  const events: string[] = [];
  world.on('*', ({ type, name }) => events.push(`${type} ${name}`));
  runUntil(world, () => {
    const [x, , z = 0] = world.agent(0).at;
    expect(Math.abs(x - 4) > 0.75 || Math.abs(z) > 1.2).toBe(true);
    return world.agent(0).holding === 1;
  });
  expect(world.agent(0).at[0]).toBeGreaterThan(4.7);
  run(world, 12);
  expect(events.slice(0, 4)).toEqual(['start drink', 'take cup', 'drop cup', 'done drink']);
  expect(world.objects[0]).toMatchObject({ at: cup.at, holder: undefined, users: [undefined] });
  expect(world.agent(0).needs.thirst).toBeCloseTo(0);
});

test('a sleeper gets right into a bed that another stands on, and is not pushed out', () => {
  const world = worldOf(
    { behaviour: { use: 'bed' }, knows: ['bed'] },
    {
      agents: { other: { at: [3, 0], behaviour: STAND } },
      objects: { bed: { at: [3, 0], seconds: 99 } },
    },
  );
  const gap = () => Math.hypot(world.agent(0).at[0] - 3, world.agent(0).at[1]);
  runUntil(world, () => world.why(0).trail.includes('using the bed'), 10);
  world.move(1, [6, 0]);
  world.order(1, { go: [0, 0] });
  runUntil(world, () => {
    expect(gap()).toBeLessThan(0.08);
    return world.agent(1).at[0] < 1;
  });
});

test('take, carry and drop move an object', () => {
  const behaviour = [
    { take: 'cup' },
    { when: { holds: 'cup' }, go: [0, 0, 6] as const },
    'drop',
    STAND,
  ];
  const world = worldOf({ ...thirsty, behaviour }, { objects: { cup } });
  run(world, 15);
  expect(world.objects[0].at[2]).toBeGreaterThan(5.7);
  expect(world.agent(0).holding).toBeUndefined();
});

test('an object with few uses is used up', () => {
  const world = worldOf(
    { behaviour: { use: 'pie' } },
    { objects: { pie: { at: [1, 0], uses: 2, seconds: 1 } } },
  );
  const done = record(world, 'done');
  run(world, 10);
  expect([done, world.objects]).toEqual([['use pie', 'use pie'], []]);
});

test('removing an agent frees its slot and lets go of what it carries', () => {
  const world = worldOf(thirsty, { objects: { cup } });
  runUntil(world, () => world.agent(0).holding);
  world.remove(0);
  run(world, 1);
  expect(world.objects[0]).toMatchObject({ holder: undefined, users: [undefined] });
  expect(world.add('me', [0, 0, 0])).toBe(2);
  runUntil(world, () => world.agent(2).holding);
});

test('a solid object blocks the way until it is moved or removed', () => {
  const world = worldOf(
    { at: [0.5, 0.5], behaviour: STAND },
    { map: mapOf('..r..'), objects: { r: { solid: [1, 1] } } },
  );
  const outcomes: string[] = [];
  world.on('*', ({ type, name }) => name === 'go' && type !== 'start' && outcomes.push(type));
  const cross = () => (world.order(0, { go: [4.5, 0.5] }), run(world, 6));
  cross();
  const second = world.add('r', [2.5, 0.5]);
  world.remove(1);
  cross();
  world.move(second, [90, 90]);
  cross();
  expect(outcomes).toEqual(['failed', 'failed', 'done']);
});

test('a target inside a wall is approached as near as can be', () => {
  const world = worldOf(
    { at: [0.5, 0.5], behaviour: [{ go: [4.5, 0.5] }, { say: 'here' }, STAND] },
    { map: mapOf('....#') },
  );
  const said = record(world, 'say');
  run(world, 6);
  expect([said, world.agent(0).at[0] > 3]).toEqual([['here'], true]);
});

test('an agent follows the pointer while it can see it', () => {
  const world = worldOf({ behaviour: { follow: 'pointer', within: 1 } });
  world.set({ pointer: [5, 1] });
  run(world, 6);
  const [x, y] = world.agent(0).at;
  expect(Math.hypot(x - 5, y - 1)).toBeCloseTo(0.9, 0);
});

test('at intensity 0 a walk stands still without failing, and then goes on', () => {
  const world = worldOf({ behaviour: [{ go: [5, 0] }, STAND] });
  const failures = record(world, 'failed');
  world.set({ intensity: 0 });
  run(world, 30);
  expect(world.agent(0).at).toEqual([0, 0]);
  world.set({ intensity: 1 });
  run(world, 6);
  expect([failures, world.agent(0).at[0] > 4.6]).toEqual([[], true]);
});
