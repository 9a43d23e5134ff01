import { expect, test } from 'vitest';
import { createLife } from './index.js';

test.each([
  ['block', { kind: 'still', since: 0n }],
  ['beehive', { kind: 'still', since: 0n }],
  ['loaf', { kind: 'still', since: 0n }],
  ['boat', { kind: 'still', since: 0n }],
  ['eater', { kind: 'still', since: 0n }],
  ['2o$o!', { kind: 'still', since: 1n }],
  ['blinker', { kind: 'oscillator', period: 2, since: 0n }],
  ['toad', { kind: 'oscillator', period: 2, since: 0n }],
  ['beacon', { kind: 'oscillator', period: 2, since: 0n }],
  ['pulsar', { kind: 'oscillator', period: 3, since: 0n }],
  ['galaxy', { kind: 'oscillator', period: 8, since: 0n }],
  ['pentadecathlon', { kind: 'oscillator', period: 15, since: 0n }],
  ['pi-heptomino', { kind: 'oscillator', period: 2, since: 173n }],
  ['glider', { kind: 'spaceship', period: 4, displacement: [1, 1], velocity: 'c/4 diagonal' }],
  ['lwss', { kind: 'spaceship', period: 4, displacement: [-2, 0], velocity: 'c/2 orthogonal' }],
  ['mwss', { kind: 'spaceship', since: 0n, velocity: 'c/2 orthogonal' }],
  ['hwss', { kind: 'spaceship', since: 0n, velocity: 'c/2 orthogonal' }],
  ['diehard', { kind: 'extinct', since: 130n }],
  ['!', { kind: 'extinct', since: 0n }],
  ['r-pentomino', { kind: 'stagnant', period: 1, since: 1103n }],
  ['gosper-gun', { kind: 'unsettled' }],
  [
    'x = 2, y = 2, rule = /2/3\n2A$2B!',
    { kind: 'spaceship', period: 1, displacement: [0, -1], velocity: 'c orthogonal' },
  ],
  ['x = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!', { kind: 'oscillator', period: 32, since: 0n }],
  ['x = 3, y = 3, rule = B3/S23:P40,40\nbo$2bo$3o!', { kind: 'still' }],
])('%j meets its known fate', (pattern, fate) => {
  const life = createLife({ pattern });
  const before = life.hash();
  expect(life.fate({ generations: 800 })).toMatchObject(fate);
  expect(life.hash()).toBe(before);
});

test('a cycle is found if it comes round just within the generations looked at', () => {
  expect(createLife({ pattern: 'pi-heptomino' }).fate({ generations: 175 }).text).toBe(
    'an oscillator of period 2, from generation 173',
  );
});

test('two ships that drift apart are no spaceship', () => {
  const life = createLife({ pattern: 'glider' });
  life.stamp('glider', { at: [-20, -20], turn: 180 });
  expect(life.fate({ generations: 200 }).kind).toBe('stagnant');
});
