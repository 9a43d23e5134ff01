import { expect, test } from 'vitest';
import { createAgents } from '../index.js';
import { run, runUntil, STAND, steady, worldOf } from '../testing/worlds.js';

test('rules of one name are told apart, and each says why it lost', () => {
  const rules = [{ when: { sees: 'pointer' }, wait: 5 }, STAND, 'idle'];
  const world = worldOf({ behaviour: { rules } });
  expect(world.why(0).because).toBe('it has yet to think');
  run(world, 1);
  expect(world.why(0).text.split('\n')).toEqual([
    'Doing "idle": rule 2. That is because no earlier rule applies.',
    'Looks calm.',
    'Chose "idle" (1.00): rule 2 is the first that holds.',
    'Passed over rule 3 (1.00): rule 3 holds, but rule 2 comes first.',
    'Passed over rule 1 (0.00): rule 1 does not hold: it applies only if it sees "pointer".',
  ]);
});

test('a talk at 4% is put before thirst at 41% because another asked', () => {
  const caller = {
    at: [2, 0],
    facing: 180,
    needs: { company: steady(0.8) },
    behaviour: [{ wait: 8 }, 'talk'],
  };
  const me = {
    knows: ['well'],
    needs: { company: steady(0.04), thirst: steady(0.41) },
    behaviour: { drives: { otherwise: STAND } },
  };
  const well = { at: [-20, 0], action: 'drink', satisfies: { thirst: 1 } };
  const world = worldOf(me, { agents: { caller }, objects: { well } });
  runUntil(world, () => world.agent(0).action === 'talk');
  const { because, text } = world.why(0);
  expect(because).toBe('of a call from agent 1, company at 4%');
  expect(text).toMatch(/Passed over "drink" .*: thirst at 41%, but that is not pressing yet/);
});

test('in a village, nothing is both done and passed over, and all that lose say why', () => {
  const world = createAgents({
    stepsPerSecond: 10,
    agents: { folk: { count: 10, needs: { hunger: 60, company: 70 } } },
    objects: {
      stall: { action: 'eat', satisfies: { hunger: 0.9 }, slots: 2 },
      tree: { action: 'eat', satisfies: { hunger: 0.6 } },
    },
  });
  while (world.time < 120) {
    run(world, 1);
    for (const { id, action } of world.agents) {
      const { text, options } = world.why(id);
      expect(text).not.toContain(`Passed over "${action}"`);
      for (const { name, chosen, reason } of options)
        if (!chosen && name !== 'leisure') expect(reason).toContain(', but ');
    }
  }
});
