import { expect, test } from 'vitest';
import type { AgentOptions, Appraisal } from '../index.js';
import { run, STAND, steady, worldOf } from '../testing/worlds.js';

const emotion = { goals: { safety: 1, fashion: 0.1 } };

function feelingsAfter(events: Appraisal[], more: AgentOptions = {}) {
  const world = worldOf({ emotion, ...more });
  for (const event of events) world.tell(0, { event });
  const { feels } = world.agent(0);
  const felt = Object.entries(feels).slice(0, 8);
  return Object.fromEntries(felt.filter(([, level]) => level > 0.05));
}

test('an event stirs the feelings that fit it', () => {
  const [good, bad] = [0.6, -0.6].map((safety) => ({ affects: { safety } }));
  const names = (...events: Appraisal[]) => Object.keys(feelingsAfter(events)).join(' ');
  expect([names(good), names(bad)]).toEqual(['joy', 'distress']);
  expect(names({ ...good, deliberate: true })).toBe('joy gratitude');
  expect(names({ ...bad, deliberate: true })).toBe('distress anger');
  const [hope, fear] = [good, bad].map((event) => ({ ...event, likelihood: 0.7 }));
  expect([names(hope), names(fear)]).toEqual(['hope', 'fear']);
  expect([names(fear, good), names(hope, bad)]).toEqual(['joy relief', 'distress disappointment']);
});

test('goals, needs and personality set how strongly', () => {
  const distress = (goal: string, more = {}) =>
    feelingsAfter([{ affects: { [goal]: -0.6 } }], more).distress;
  expect([distress('safety'), distress('fashion')]).toEqual([0.6, expect.closeTo(0.06)]);
  expect(distress('safety', { personality: { neuroticism: 1 } })).toBeCloseTo(0.96);
  const hungry = (level: number) => distress('hunger', { needs: { hunger: steady(level) } });
  expect(hungry(1)).toBeGreaterThan(3 * hungry(0));
});

test('a feeling halves in its half-life, and the mood follows more slowly and outlasts it', () => {
  const world = worldOf({ emotion, behaviour: STAND });
  const { feels } = world.agent(0);
  const rest = feels.pleasure;
  run(world, 1);
  world.tell(0, { event: { affects: { safety: 1 } } });
  expect(feels.pleasure).toBeCloseTo(rest);
  run(world, 8);
  expect(feels.joy).toBeCloseTo(0.5, 1);
  run(world, 32);
  expect(feels.joy).toBeLessThan(0.04);
  expect(feels.pleasure - rest).toBeGreaterThan(0.1);
  run(world, 200);
  expect([feels.joy, feels.pleasure]).toEqual([0, expect.closeTo(rest)]);
});

test('emotion changes what an agent chooses', () => {
  const choice = (safety: number) => {
    const objects = {
      party: { at: [3, 1], satisfies: { boredom: 1 }, appeal: { joy: 1 } },
      book: { at: [3, -1], satisfies: { boredom: 1 }, appeal: { distress: 1 } },
    } as const;
    const world = worldOf({ emotion, needs: { boredom: steady(0.7) } }, { objects });
    world.tell(0, { event: { affects: { safety } } });
    run(world, 1);
    return world.agent(0).action;
  };
  expect([choice(0.5), choice(-0.5)]).toEqual(['use party', 'use book']);
});

test('the sight of a wolf frightens an agent into flight', () => {
  const events = { wolf: { affects: { safety: -1 }, likelihood: 0.8 } };
  const behaviour = { do: STAND, interrupts: [{ when: { feels: { fear: 0.5 } }, flee: 'wolf' }] };
  const world = worldOf(
    { emotion: { ...emotion, events }, behaviour },
    {
      agents: { wolf: { count: 0, behaviour: STAND } },
      bounds: [
        [-20, -20],
        [20, 20],
      ],
    },
  );
  run(world, 1);
  world.add('wolf', [3, 0]);
  run(world, 1);
  expect(world.agent(0)).toMatchObject({ action: 'flee', expression: { face: 'afraid' } });
  run(world, 4);
  expect(world.agent(0).at[0]).toBeLessThan(-4.9);
  expect(world.agent(0).action).toBe('idle');
});

test('emotion shows in pace, posture and face', () => {
  const walker = (tiredness: number, safety: number) => {
    const needs = { tiredness: steady(tiredness) };
    const world = worldOf({ emotion, needs, behaviour: { go: [100, 0] } });
    world.tell(0, { event: { affects: { safety } } });
    run(world, 6);
    return { distance: world.agent(0).at[0], ...world.agent(0).expression };
  };
  const [tired, level, happy] = [walker(0.9, 0), walker(0, 0), walker(0, 1)];
  expect([tired.face, level.face, happy.face]).toEqual(['tired', 'calm', 'happy']);
  expect(tired.distance).toBeLessThan(0.7 * level.distance);
  expect(happy.distance).toBeGreaterThan(level.distance);
  expect(tired.posture).toBeLessThan(-0.5);
  expect(happy.posture).toBeGreaterThan(level.posture + 0.1);
  expect(tired.eyes).toBeLessThan(0.5);
});
