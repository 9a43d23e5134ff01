import { describe, expect, test } from 'vitest';
import {
  kindsKnown,
  mapOf,
  record,
  run,
  runUntil,
  STAND,
  steady,
  worldOf,
} from '../testing/worlds.js';
import { respond } from './curve.js';

const pie = { at: [4, 0], action: 'eat', satisfies: { hunger: 1 }, seconds: 8 } as const;
const bed = { at: [-4, 0], action: 'sleep', satisfies: { tiredness: 1 }, seconds: 30 } as const;
const knows = ['pie', 'bed'];
const objects = { pie, bed };

test('response curves', () => {
  const points = [[0.2, 0.1], [0.6, 0.9]]; // prettier-ignore
  expect([0, 0.4, 0.6, 1].map((level) => respond(points, level))).toEqual([
    0.1,
    expect.closeTo(0.5),
    0.9,
    0.9,
  ]);
  const named = (['linear', 'quadratic', 'cubic', 'smooth'] as const).map((c) => respond(c, 0.25));
  expect(named).toEqual([0.25, 0.0625, 0.015625, 0.15625]);
});

describe('commitment', () => {
  test.each([0.6, 0.95])('two equal needs at %d do not flicker', (start) => {
    const need = { start, seconds: 400 };
    const world = worldOf({ knows, needs: { hunger: need, tiredness: need } }, { objects });
    const actions = record(world);
    const finished = record(world, 'done');
    runUntil(world, () => finished.length === 2);
    expect(actions.slice(0, 2).sort()).toEqual(['eat', 'sleep']);
    expect(finished).toEqual(actions.slice(0, 2));
  });

  test('a greater need waits its turn, but an emergency does not', () => {
    const needs = { hunger: steady(0), tiredness: steady(0.7) };
    const world = worldOf({ knows, needs }, { objects });
    run(world, 10);
    world.tell(0, { needs: { hunger: 0.85 } });
    run(world, 3);
    expect(world.agent(0).action).toBe('sleep');
    world.tell(0, { needs: { hunger: 0.9 } });
    run(world, 0.25);
    expect(world.agent(0).action).toBe('eat');
    expect(world.objects.map(({ users }) => users)).toEqual([[0], [undefined]]);
  });

  test('a heavier emergency interrupts a lighter', () => {
    const needs = { hunger: steady(0, { weight: 2 }), tiredness: steady(1) };
    const world = worldOf({ knows, needs }, { objects });
    run(world, 1);
    world.tell(0, { needs: { hunger: 1 } });
    run(world, 0.25);
    expect(world.agent(0).action).toBe('eat');
  });

  test.each([
    [{ commitment: 1.1, dwell: 0 }, 'eat'],
    [{ commitment: 2, dwell: 0 }, 'sleep'],
    [{ commitment: 1.1, dwell: 5 }, 'sleep'],
  ])('with %j, a somewhat better rival leaves it to %s', (drives, action) => {
    const needs = { hunger: steady(0), tiredness: steady(0.7) };
    const world = worldOf({ knows, needs, behaviour: { drives } }, { objects });
    run(world, 0.5);
    world.tell(0, { needs: { hunger: 0.85 } });
    run(world, 0.5);
    expect(world.agent(0).action).toBe(action);
  });
});

describe('a choice that ends early', () => {
  test('does not keep an emergency waiting', () => {
    const needs = { hunger: steady(0), tiredness: steady(1) };
    const nap = { ...bed, at: [0, 0], seconds: 1 };
    const world = worldOf({ knows, needs }, { objects: { pie, bed: nap } });
    run(world, 2);
    expect(world.why(0).trail).toContain('done, and taking stock');
    world.tell(0, { needs: { hunger: 1 } });
    run(world, 0.25);
    expect(world.agent(0).action).toBe('eat');
  });

  test('is tried again at once with another object, in an emergency', () => {
    const world = worldOf(
      { needs: { hunger: steady(1) } },
      { objects: { pie: { ...pie, at: [[4, 0], [5, 3]] } } }, // prettier-ignore
    );
    const actions = record(world);
    run(world, 1);
    world.remove(1);
    run(world, 0.5);
    expect([actions, world.objects[0].users]).toEqual([['eat'], [0]]);
  });

  test('never shows if it fails at once', () => {
    const options = { forage: { do: { go: [3.5, 0.5] }, satisfies: { hunger: 1 } } };
    const world = worldOf(
      {
        at: [0.5, 0.5],
        knows,
        behaviour: { drives: { options } },
        needs: { hunger: steady(0), tiredness: steady(0.7) },
      },
      {
        map: mapOf('..~.'),
        objects: { pie: { ...pie, at: [3.5, 0.5] }, bed: { ...bed, at: [1.5, 0.5] } },
      },
    );
    const [actions, failures] = [record(world), record(world, 'failed')];
    run(world, 2);
    world.tell(0, { needs: { hunger: 1 } });
    run(world, 25);
    // The pie, which no way leads to, is not even tried.
    expect([actions, [...new Set(failures)]]).toEqual([['sleep'], ['go']]);
  });

  test('leaves at most ten changes in a minute, however thick emergencies come', () => {
    const quick = { at: [0, 0], seconds: 0.5 };
    const world = worldOf(
      { knows, needs: { hunger: 2, tiredness: 3 } },
      { objects: { pie: { ...pie, ...quick }, bed: { ...bed, ...quick } } },
    );
    const times: number[] = [];
    world.on('start', ({ time }) => times.push(time));
    run(world, 200);
    expect(times.length).toBeGreaterThan(20);
    expect(Math.min(...times.slice(10).map((time, at) => time - times[at]))).toBeGreaterThan(60);
  });
});

test('an agent that knows of no food goes looking, and finds it in another room', () => {
  for (const seed of [1, 2, 3]) {
    const map = mapOf('.......#.......', '.......#.....p.', '.......#.......', '...............');
    const world = worldOf(
      { at: [1.5, 1.5], needs: { hunger: steady(0.8) }, sight: { radius: 5 } },
      { map, seed, objects: { p: { action: 'eat', satisfies: { hunger: 1 } } } },
    );
    const actions = record(world);
    runUntil(world, () => world.agent(0).needs.hunger < 0.1, 120);
    expect(actions).toEqual(['search', 'eat']);
  }
});

test('a stopgap keeps an agent going, yet leaves it time to find a remedy', () => {
  const crumb = { at: [1, 0], action: 'nibble', satisfies: { hunger: 0.15 } } as const;
  const world = worldOf(
    { needs: { hunger: { start: 1, seconds: 150 } } },
    { objects: { crumb, pie: { ...pie, at: [-22, 0] } } },
  );
  const actions = record(world);
  runUntil(world, () => actions.includes('eat'), 600);
  expect(actions[0]).toBe('nibble');
});

test('food that cannot be reached is given up for food that can', () => {
  const world = worldOf(
    { at: [0.5, 0.5], needs: { hunger: steady(0.8) }, knows: ['p'] },
    {
      map: mapOf('..~p~....', '..~~~...p', '.........'),
      objects: { p: { satisfies: { hunger: 1 } } },
    },
  );
  runUntil(world, () => world.agent(0).needs.hunger < 0.1);
  expect(world.agent(0).at[0]).toBeGreaterThan(8);
});

test('ten agents share two slots, and all are served', () => {
  const world = worldOf(
    { at: [], count: 10, knows: ['pie'], needs: { hunger: steady(0.95) } },
    { objects: { pie: { ...pie, slots: 2 } } },
  );
  let most = 0;
  runUntil(
    world,
    () => {
      most = Math.max(most, world.agents.filter(({ action }) => action === 'eat').length);
      return world.agents.every(({ needs }) => needs.hunger < 0.1);
    },
    240,
  );
  expect(most).toBe(2);
});

describe('talk', () => {
  const lonely = { needs: { company: steady(0.8) } };

  test('two agents agree, meet, and swap what they know', () => {
    const world = worldOf(lonely, {
      agents: {
        friend: { at: [5, 0], facing: 0, needs: { company: steady(0.3) }, knows: ['well'] },
      },
      objects: { well: { at: [90, 90] } },
    });
    runUntil(world, () => world.why(0).trail.includes('talking with agent 1'));
    expect(world.agent(1).action).toBe('talk');
    run(world, 10);
    expect(world.agent(0).needs.company).toBeLessThan(0.4);
    expect(world.agent(0).nearest('well')).toMatchObject({ how: 'told', at: [90, 90] });
    expect(world.agent(0).feels.gratitude).toBeGreaterThan(0.1);
  });

  test('a lonely agent looks where others gather', () => {
    const met = [1, 2, 3, 4, 5, 6].filter((seed) => {
      const world = worldOf(
        { ...lonely, knows: ['well'] },
        {
          seed,
          agents: { friend: { at: [-20, 2], talk: {}, behaviour: STAND } },
          objects: { well: { at: [-20, 0], slots: 4 } },
        },
      );
      const actions = record(world);
      run(world, 15);
      return actions.includes('talk');
    });
    expect(met.length).toBeGreaterThanOrEqual(4);
  });

  test('nobody talks alone: a refusal fails, and rankles', () => {
    const world = worldOf(
      { ...lonely, behaviour: 'talk' },
      { agents: { aloof: { at: [3, 0], talk: {}, behaviour: { wait: 99 } } } },
    );
    run(world, 3);
    expect(world.agent(0).action).toBe('idle');
    expect(world.agent(0).needs.company).toBeGreaterThanOrEqual(0.8);
    expect(world.agent(0).feels.anger).toBeGreaterThan(0.1);
    expect(kindsKnown(world, 1)).toContain('me');
  });
});

test('an option of its own is scored beside objects, and pays when it is done', () => {
  const options = { hum: { do: { wait: 7 }, satisfies: { boredom: 0.5 } } };
  const world = worldOf({ needs: { boredom: steady(0.6) }, behaviour: { drives: { options } } });
  run(world, 6);
  expect(world.agent(0)).toMatchObject({ action: 'hum', needs: { boredom: expect.closeTo(0.6) } });
  run(world, 2);
  expect(world.agent(0).needs.boredom).toBeCloseTo(0.1);
});

test('with nothing to do, an agent idles', () => {
  const world = worldOf({});
  const actions = record(world);
  run(world, 60);
  expect([actions, world.agent(0).at]).toEqual([['idle'], [0, 0]]);
});

test('why gives the options and their scores, in words and as data, and changes nothing', () => {
  const needs = { hunger: steady(0.8), tiredness: steady(0.7) };
  const world = worldOf({ needs }, { objects });
  run(world, 1);
  const before = world.hash();
  const why = world.why(0);
  expect(why.options.map(({ name, chosen }) => [name, chosen])).toEqual([
    ['eat', true],
    ['search', false],
    ['leisure', false],
    ['sleep', false],
  ]);
  expect(why.options[0].score).toBeCloseTo(0.6, 1);
  expect(why.text).toContain('Doing "eat": going to the pie.');
  expect(why.text).toContain('tiredness at 70%, but it knows of no free bed');
  world.debug(0);
  expect(world.hash()).toBe(before);
});
