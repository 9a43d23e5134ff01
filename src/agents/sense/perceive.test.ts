import { describe, expect, test } from 'vitest';
import { kindsKnown, mapOf, record, run, STAND, steady, worldOf } from '../testing/worlds.js';

describe('sight', () => {
  test('reaches as far and as wide as it is told, and no more', () => {
    const objects = {
      ahead: { at: [4.9, 0] },
      far: { at: [5.1, 0] },
      inside: { at: [2, 1.9] },
      outside: { at: [2, -2.1] },
      behind: { at: [-1, 0] },
    } as const;
    const world = worldOf({ sight: { radius: 5, degrees: 90 }, behaviour: STAND }, { objects });
    run(world, 1);
    expect(kindsKnown(world)).toEqual(['ahead', 'inside']);
    world.set({ sight: { degrees: 360 } });
    run(world, 1);
    expect(kindsKnown(world)).toEqual(['ahead', 'behind', 'inside', 'outside']);
  });

  test('stops at walls, but passes over water and solid objects', () => {
    const map = mapOf('..#a', '..~b', '..td');
    const seenFrom = (y: number) => {
      const objects = { a: {}, b: {}, t: { solid: [1, 1] }, d: {} };
      const me = { at: [0.5, y] as const, sight: { degrees: 10 }, behaviour: STAND };
      const world = worldOf(me, { map, objects });
      run(world, 1);
      return kindsKnown(world);
    };
    expect([0.5, 1.5, 2.5].map(seenFrom)).toEqual([[], ['b'], ['d', 't']]);
  });

  test('does not leak through a diagonal gap', () => {
    const seen = (...rows: string[]) => {
      const me = { at: [0.5, 0.5] as const, facing: 45, behaviour: STAND };
      const world = worldOf(me, { map: mapOf(...rows), objects: { a: {} } });
      run(world, 1);
      return kindsKnown(world);
    };
    expect(seen('....', '..#.', '.#..', '...a')).toEqual([]);
    expect(seen('....', '....', '....', '...a')).toEqual(['a']);
  });

  test('a starving agent does not go to food that is behind it until it is told', () => {
    const world = worldOf(
      { needs: { hunger: steady(1) }, behaviour: { first: [{ use: 'pie' }, { wait: 1 }] } },
      { objects: { pie: { at: [-1, 0], action: 'eat', satisfies: { hunger: 1 } } } },
    );
    const actions = record(world);
    run(world, 20);
    expect(actions).toEqual(['idle']);
    world.tell(0, { about: 1 });
    run(world, 2);
    expect(actions).toEqual(['idle', 'eat']);
  });

  test('one of a rare kind is noticed in a throng', () => {
    const world = worldOf(
      { memory: { capacity: 3 }, behaviour: STAND },
      {
        agents: {
          sheep: { at: [1, 2, 3, 4, 5, 6].map((x) => [x, 1] as const), behaviour: STAND },
          wolf: { at: [7, 0], behaviour: STAND },
        },
      },
    );
    run(world, 1);
    const ids = world.agent(0).memories.map(({ id }) => id);
    expect(ids.sort()).toEqual([1, 2, 3, 7]);
  });
});

describe('hearing', () => {
  const heard = (row: string, hearing: number, radius: number) => {
    const world = worldOf({ at: [4.5, 0.5], hearing, behaviour: STAND }, { map: mapOf(row) });
    world.sound('bell', [0.5, 0.5], radius);
    run(world, 1);
    return world.agent(0).nearest('bell')?.how === 'heard';
  };

  test('works from behind, within range, and at half range through a wall', () => {
    expect([heard('.....', 1, 4.1), heard('.....', 1, 3.9)]).toEqual([true, false]);
    expect([heard('..#..', 1, 8.1), heard('..#..', 1, 7.9)]).toEqual([true, false]);
    expect([heard('.....', 2, 2.1), heard('.....', 0, 100)]).toEqual([true, false]);
  });

  test('one agent can call another to it', () => {
    const world = worldOf(
      { behaviour: { rules: [{ when: { knows: 'help' }, go: 'help' }, STAND] } },
      { agents: { caller: { at: [-5, 0], behaviour: [{ say: 'help' }, STAND] } } },
    );
    run(world, 6);
    expect(world.agent(0).at[0]).toBeLessThan(-3.9);
  });
});

describe('memory', () => {
  const objects = { well: { at: [3, 0] } } as const;

  test('fades once a thing is out of sight, unless it was known from the start', () => {
    for (const knows of [[], ['well']]) {
      const world = worldOf({ memory: { seconds: 10 }, knows, behaviour: STAND }, { objects });
      run(world, 1);
      world.set({ sight: { radius: 0 } });
      run(world, 9);
      expect(kindsKnown(world)).toEqual(['well']);
      run(world, 2);
      expect(kindsKnown(world)).toEqual(knows);
    }
  });

  test('is wrong about what changed unseen, until the agent goes to look', () => {
    const world = worldOf(
      { sight: { radius: 2 }, knows: ['well'], behaviour: [{ use: 'well' }, STAND] },
      { objects: { well: { at: [8, 0] } } },
    );
    const failures = record(world, 'failed');
    world.remove(1);
    run(world, 2);
    expect(world.agent(0).action).toBe('use well');
    expect(failures).toEqual([]);
    run(world, 5);
    expect(world.agent(0).at[0]).toBeGreaterThan(5.9);
    expect(kindsKnown(world)).toEqual([]);
    expect(failures[0]).toBe('use well');
  });
});

test('a sense from code notices what sight cannot, and keeps notes', () => {
  const world = worldOf(
    { behaviour: { rules: [{ when: { facts: { sniffs: [3, 1e9] } }, go: 'pie' }, STAND] } },
    {
      objects: { pie: { at: [-3, 0] } },
      senses: {
        smell(agent, truth, notes) {
          truth.near(4).forEach((thing) => truth.notice(thing));
          agent.facts.sniffs = notes.count = Number(notes.count ?? 0) + 1;
        },
      },
    },
  );
  run(world, 5);
  expect(world.agent(0).at[0]).toBeLessThan(-2);
  expect(world.agent(0).facts.sniffs).toBe(25);
});
