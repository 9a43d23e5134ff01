import { expect, test } from 'vitest';
import { Random } from './random.js';

const draws = (random, count = 4) => Array.from({ length: count }, () => random.bits());

test('a seed and a name fix a stream for good', () => {
  expect(draws(new Random(1, 'cat', 'idle'))).toMatchInlineSnapshot(`
    [
      2641829656,
      1960393047,
      451216997,
      3694875223,
    ]
  `);
  expect(draws(new Random('7', 'a'))).toEqual(draws(new Random(7, 'a')));
  expect(draws(new Random(1, 'ab', 'c'))).not.toEqual(draws(new Random(1, 'a', 'bc')));
});

test('the first draws of neighbouring seeds are spread evenly', () => {
  const tenths = new Array(10).fill(0);
  for (let seed = 0; seed < 10_000; seed++) tenths[Math.floor(new Random(seed).next() * 10)]++;
  for (const count of tenths) expect(Math.abs(count - 1000)).toBeLessThan(110);
});

test('whole numbers include both ends, and normal ones have the right spread', () => {
  const random = new Random(3);
  expect(new Set(Array.from({ length: 200 }, () => random.whole(2, 5)))).toEqual(
    new Set([2, 3, 4, 5]),
  );
  const squares = Array.from({ length: 20_000 }, () => random.normal() ** 2);
  expect(squares.reduce((a, b) => a + b) / squares.length).toBeCloseTo(1, 1);
});

test('copying the state copies the future', () => {
  const [first, second] = [new Random(1), new Random(2)];
  draws(first, 10);
  second.state.set(first.state);
  expect(draws(second)).toEqual(draws(first));
});
