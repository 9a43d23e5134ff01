import { expect, test } from 'vitest';
import { run, STAND, worldOf } from '../testing/worlds.js';

const beds = (count) => ({
  at: [
    [20, 0],
    [2, 0],
    [9, 9],
  ].slice(0, count),
  seconds: 1000,
});
const ownersOf = (world) => world.objects.map(({ owners }) => owners);

test('each sleeps in its own bed, however far, and a stranger in none of them', () => {
  const guest = { at: [1, 1], knows: ['bed'], behaviour: { use: 'bed' } };
  const me = {
    at: [
      [0, 0],
      [22, 0],
    ],
    owns: ['bed'],
    behaviour: { use: 'bed' },
  };
  const world = worldOf(me, { agents: { guest }, objects: { bed: beds(3) } });
  run(world, 25);
  expect(world.objects.map(({ users }) => users)).toEqual([[0], [1], [2]]);
  expect(ownersOf(world)).toEqual([[0], [1], []]);
  expect(world.why(0).text).toContain('using its bed');
});

test('a stall serves others besides its owner; houses are shared evenly', () => {
  const buyer = { at: [3, 0], knows: ['stall'], behaviour: { use: 'stall' } };
  const objects = { stall: { at: [4, 4], slots: 3 }, house: { ...beds(2), indoors: true } };
  const me = { count: 4, owns: ['stall', 'house'], behaviour: STAND };
  const world = worldOf(me, { agents: { buyer }, objects });
  run(world, 2);
  expect(ownersOf(world)).toEqual([[0], [0, 2], [1, 3]]);
  expect(world.objects[0].users).toContain(4);
});

test('what is added, freed or given is dealt, and a save keeps it under an edit', () => {
  const make = (count) =>
    worldOf({ count, owns: ['bed'], behaviour: STAND }, { objects: { bed: beds(2) } });
  const world = make(3);
  world.tell(2, { owns: 3 });
  expect(ownersOf(world)).toEqual([[2], [1]]);
  world.add('bed', [5, 5]);
  expect(world.agent(0).owns).toEqual({ bed: 5 });
  expect(() => world.tell(0, { owns: 1 })).toThrow(/a kind that "me" owns/);
  const larger = make(4);
  larger.restore(world.snapshot());
  expect(ownersOf(larger)).toEqual([[2], [1], [0]]);
  larger.remove(1);
  expect(ownersOf(larger)).toEqual([[2], [3], [0]]);
  expect(() => worldOf({ owns: ['bde'] }, { objects: { bed: {} } })).toThrow(/owns\[0\].*bed/);
});
