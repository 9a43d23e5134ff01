import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { GoalOptions } from '../index.js';
import { record, run, STAND, worldOf } from '../testing/worlds.js';
import { allPass, applyEffects, type Facts } from './facts.js';
import { plan, type Operator } from './goap.js';

describe('the planner', () => {
  const facts = fc.dictionary(fc.constantFrom('a', 'b', 'c', 'd'), fc.boolean(), { maxKeys: 3 });
  const operator = fc.record({
    requires: facts,
    gives: facts,
    cost: fc.integer({ min: 1, max: 9 }),
  });

  /** Relaxes all sixteen states until nothing changes. */
  function cheapest(want: Facts, operators: Operator[]) {
    const none = { a: false, b: false, c: false, d: false };
    const costs = new Map([[JSON.stringify(none), 0]]);
    for (let round = 0; round < 16; round++) {
      for (const [key, cost] of [...costs]) {
        for (const step of operators.filter(({ requires }) => allPass(JSON.parse(key), requires))) {
          const next = JSON.stringify({ ...JSON.parse(key), ...step.gives });
          costs.set(next, Math.min(costs.get(next) ?? Infinity, cost + step.cost));
        }
      }
    }
    return Math.min(
      ...[...costs].map(([key, cost]) => (allPass(JSON.parse(key), want) ? cost : Infinity)),
    );
  }

  test('finds the cheapest plan that works, whenever there is one', () => {
    fc.assert(
      fc.property(facts, fc.array(operator, { maxLength: 8 }), (want, operators) => {
        const found = plan({}, want, operators, 1000);
        expect(found.status === 'found' ? found.cost : Infinity).toBe(cheapest(want, operators));
        if (found.status !== 'found') return;
        const state = {};
        for (const step of found.steps) {
          expect(allPass(state, step.requires)).toBe(true);
          applyEffects(state, step);
        }
        expect(allPass(state, want)).toBe(true);
      }),
    );
  });

  test('counts, and stops at its budget when the states have no end', () => {
    const chop = [{ requires: {}, adds: { wood: 2 }, cost: 1 }];
    expect(plan({}, { wood: [5, 9] }, chop, 10)).toMatchObject({ status: 'found', cost: 3 });
    expect(plan({}, { wood: 5 }, chop, 10).status).toBe('over-budget');
    expect(plan({}, { gold: true }, chop, 10).status).toBe('impossible');
  });
});

describe('a goal', () => {
  const act = (name: string) => ({ play: name, seconds: 2 });
  const steps: GoalOptions['steps'] = {
    light: { do: act('light'), requires: { wood: true }, gives: { warm: true } },
    chop: { do: act('chop'), requires: { axe: true }, gives: { wood: true } },
    fetch: { do: act('fetch'), gives: { axe: true } },
    gather: { do: act('gather'), gives: { wood: true }, cost: 5 },
  };
  const seeking = (more: Partial<GoalOptions>, rest = {}) => {
    const goal = { want: { warm: true }, steps, ...more };
    const world = worldOf({ behaviour: { rules: [[{ goal }, STAND], act('shiver')] } }, rest);
    return { world, actions: record(world) };
  };

  test('carries out the cheapest plan, and says what it is', () => {
    const { world, actions } = seeking({});
    run(world, 1);
    expect(world.why(0).plan).toEqual(['fetch', 'chop', 'light']);
    expect(world.why(0).text).toContain('Plans to fetch, then chop, then light.');
    run(world, 9);
    expect(actions).toEqual(['fetch', 'chop', 'light', 'idle']);
  });

  test('plans again when the facts change', () => {
    const { world, actions } = seeking({});
    run(world, 1);
    world.tell(0, { facts: { wood: true } });
    run(world, 3);
    expect(actions).toEqual(['fetch', 'light', 'idle']);
  });

  test('plans again when it sees something new', () => {
    const { world, actions } = seeking(
      { observe: { wood: { knows: 'logs' } } },
      { objects: { logs: { count: 0 } } },
    );
    run(world, 1);
    world.add('logs', [2, 0]);
    run(world, 3);
    expect(actions).toEqual(['fetch', 'light', 'idle']);
  });

  test('lets a step finish that uses up what it requires', () => {
    const fetch = { do: { take: 'log' }, gives: { fuel: true } };
    const stoke = {
      do: ['drop', act('stoke')],
      requires: { fuel: true },
      gives: { warm: true, fuel: false },
    };
    const { world, actions } = seeking(
      { observe: { fuel: { holds: 'log' } }, steps: { fetch, stoke } },
      { objects: { log: { at: [2, 0], portable: true } } },
    );
    run(world, 10);
    expect(actions).toEqual(['take log', 'stoke', 'idle']);
  });

  test('says when it has no plan', () => {
    const alone = worldOf({ behaviour: { goal: { want: { warm: true }, steps: {} } } });
    const { world } = seeking({ steps: {} });
    for (const each of [alone, world]) run(each, 1);
    expect(alone.why(0).text).toContain('wants warm; has found no plan');
    expect(world.why(0).text).toContain('rule 1 holds, but failed');
  });

  test('plans round a step that fails', () => {
    const chop = { ...steps.chop, do: [act('chop'), { go: 'pointer' }] };
    const { world, actions } = seeking({ steps: { ...steps, chop } });
    run(world, 10);
    expect(actions).toEqual(['fetch', 'chop', 'gather', 'light', 'idle']);
  });

  test('that finds no plan does something else, and tries again later', () => {
    const { world, actions } = seeking({ steps: { light: steps.light }, retry: 4 });
    const failures = record(world, 'failed');
    run(world, 9);
    expect(failures).toEqual(['plan', 'plan', 'plan']);
    world.tell(0, { facts: { wood: true } });
    run(world, 2);
    expect(actions).toEqual(['shiver']);
    run(world, 4);
    expect(actions).toEqual(['shiver', 'light', 'idle']);
  });
});
