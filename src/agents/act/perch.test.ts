import { expect, test } from 'vitest';
import { groundDistance } from '../ground.js';
import { kindsKnown, run, runUntil, STAND, worldOf } from '../testing/worlds.js';

const rounded = (point) => point.map((value) => Math.round(100 * value) / 100 + 0);

test.each([{}, { solid: [1.6, 0.6] }])(
  'two sit side by side, facing as the bench does: %j',
  (more) => {
    const bench = { at: [4, 0, 4], slots: 2, facing: 180, seconds: 20, ...more };
    const at = [
      [0, 0, 0],
      [8, 0, 3],
    ];
    const world = worldOf(
      { at, knows: ['bench'], behaviour: [{ use: 'bench' }, { go: 'home' }, STAND] },
      { objects: { bench } },
    );
    const me = world.agent(0);
    let last = me.position;
    const glideTo = (time) =>
      runUntil(world, () => {
        expect(groundDistance(last, me.position)).toBeLessThan(0.12);
        last = me.position;
        return world.time >= time;
      });
    glideTo(12);
    const half = more.solid ? 0.4 : 0.33;
    expect(world.agents.map(({ position }) => rounded(position)).sort()).toEqual([
      rounded([4, 0, 4 - half]),
      rounded([4, 0, 4 + half]),
    ]);
    for (const { facing, pose } of world.agents)
      expect([Math.round(Math.abs(facing)), pose]).toEqual([180, 'sit']);
    glideTo(35);
    expect(me.pose).toBe('stand');
    expect(groundDistance(me.position, at[0])).toBeLessThan(0.4);
  },
);

test('it lies on top of a solid bed, and stays there from one use to the next', () => {
  const bed = { at: [3, 0, 0], solid: [1, 2], slots: [[0, 0.5, 0]], action: 'sleep', seconds: 1 };
  const world = worldOf({ at: [0, 0, 0], behaviour: { use: 'bed' } }, { objects: { bed } });
  runUntil(world, () => world.agent(0).pose === 'lie');
  expect(Math.abs(world.agent(0).facing - 90)).toBeLessThan(46);
  run(world, 2);
  runUntil(world, () => {
    expect(world.agent(0)).toMatchObject({ position: [3, 0.5, 0], pose: 'lie', clip: 'sleep' });
    return world.time > 11;
  });
  expect(world.agent(0).clipTime).toBeGreaterThan(5);
});

test('it steps within reach, and not onto what it takes', () => {
  const reacher = worldOf({ behaviour: { reach: [4, 0] } });
  runUntil(reacher, () => reacher.why(0).trail.includes('reaching for [4, 0]'));
  const taker = worldOf(
    { behaviour: { take: 'cup' } },
    { objects: { cup: { at: [4, 0], portable: true } } },
  );
  runUntil(taker, () => taker.agent(0).holding);
  for (const world of [reacher, taker]) expect(4 - world.agent(0).at[0]).toBeCloseTo(0.56, 1);
});

test('a household goes indoors, out of sight and out of the way, and comes out again', () => {
  const house = { at: [5, 0], solid: [3, 3], indoors: true, seconds: 25 };
  const watcher = { at: [5, 7], facing: -90, memory: { fleeting: 1 }, behaviour: STAND };
  const at = Array.from({ length: 8 }, (_, index) => [index, 4]);
  const me = { at, knows: ['house'], behaviour: [{ use: 'house' }, { go: 'home' }, STAND] };
  const world = worldOf(me, { agents: { watcher }, objects: { house } });
  const folk = world.agents.slice(0, 8);
  run(world, 18);
  expect(folk.map(({ pose, opacity }) => [pose, opacity])).toEqual(at.map(() => ['indoors', 0]));
  expect(kindsKnown(world, 8)).toEqual(['house']);
  expect(folk[0].memories.filter(({ time }) => time > 17)).toEqual([]);
  run(world, 40);
  folk.forEach(({ position, opacity }, index) => {
    expect(opacity).toBe(1);
    expect(groundDistance(position, at[index])).toBeLessThan(0.7);
  });
});
