import { expect, test } from 'vitest';
import { createCharacter } from '../character.js';
import { angleOf, chain, held, largestStep, run, sweep } from '../testing/models.js';

const model = chain([1], {
  a: { j0: held([0, 0, 0]) },
  b: { j0: held([0, 0, 90]) },
  c: { j0: held([0, 0, -60]) },
  rising: { j0: sweep(0, 120, 2) },
});

test.each(['crossfade', 'inertial'] as const)(
  'an interrupted %s does not jump, and arrives',
  (transition) => {
    const character = createCharacter({ model, play: 'a' });
    const orders: Record<number, string> = { 0: 'b', 30: 'c', 45: 'b', 50: 'a', 70: 'c' };
    const largest = largestStep(
      character,
      140,
      (step) => orders[step] && character.play(orders[step], { fade: 1, transition }),
    );
    expect(largest).toBeLessThan(3.8);
    expect(angleOf(character, 'j0')).toBeCloseTo(-60, 4);
  },
);

test('a change in every step stays smooth and bounded', () => {
  const character = createCharacter({ model, play: 'a' });
  expect(
    largestStep(character, 300, (step) => character.play('abc'[step % 3], { fade: 0.5 })),
  ).toBeLessThan(3);
  expect(JSON.stringify(character.snapshot()).length).toBeLessThan(6000);
});

test('an inertial transition keeps the old velocity at first', () => {
  const character = createCharacter({ model, play: 'rising' });
  run(character, 30);
  character.play('a', { fade: 1, transition: 'inertial' });
  character.step();
  expect(angleOf(character, 'j0')).toBeCloseTo(31, 0);
  expect(angleOf(character, 'j0')).toBeGreaterThan(30.8);
});

test('a gesture comes in, ends and gives way; a stopped layer fades', () => {
  const character = createCharacter({ model, play: 'c' });
  const events: string[] = [];
  character.step();
  character.on('end', ({ name, layer }) => events.push(`${layer} ${name}`));
  character.gesture('b');
  let highest = -Infinity;
  expect(
    largestStep(character, 70, () => (highest = Math.max(highest, angleOf(character, 'j0')))),
  ).toBeLessThan(15.1);
  expect([
    Math.round(highest),
    Math.round(angleOf(character, 'j0')),
    events,
    character.playing('gesture'),
  ]).toEqual([90, -60, ['gesture b'], '']);
  character.stop({ fade: 0.5 });
  run(character, 15);
  expect(angleOf(character, 'j0')).toBeCloseTo(-30, 5);
});

test('each lap gives each event once, at its exact time, even at the ends', () => {
  const character = createCharacter({
    model,
    play: 'a',
    events: { a: { first: 0, odd: 0.333, last: 1 } },
  });
  const times: Record<string, number[]> = { first: [], odd: [], last: [] };
  character.on('mark', ({ name, time }) => times[name].push(Number(time.toFixed(6))));
  character.seek(3.5);
  expect(times).toEqual({
    first: [0, 1, 2, 3],
    odd: [0.333, 1.333, 2.333, 3.333],
    last: [1, 2, 3],
  });
});

test('parameters ease, and land exactly', () => {
  const character = createCharacter({ model, play: { clip: 'b', weight: 'w' } });
  character.step();
  character.set({ params: { w: 1 } });
  expect(largestStep(character, 90)).toBeLessThan(10);
  expect(angleOf(character, 'j0')).toBeCloseTo(90, 10);
});
