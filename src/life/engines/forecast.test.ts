import { expect, test } from 'vitest';
import { forecast } from './forecast.js';

const LIMIT = 2 ** 30;
const LONG = 1e8;

/** Looks at generations 512 to 4,096, each a doubling apart. */
function looks(varieties: number[], areas = [2000, 8000, 32_000, 128_000]) {
  return varieties.map((variety, at) => ({
    generation: 512 << at,
    area: areas[at],
    variety,
    bytes: 64 * variety,
  }));
}

test('solid chaos is judged early, and only if the run goes well past the limit', () => {
  const solid = looks([2000, 8000, 32_000, 128_000]);
  const full = 4096 * Math.sqrt(LIMIT / (64 * 128_000));
  expect(forecast(solid, 1e6, 1e6, LIMIT)).toBeCloseTo(full);
  expect(forecast(solid, 1e6, 1.3 * full, LIMIT)).toBeUndefined();
  expect(forecast(solid.slice(1), LONG, 1e9, LIMIT)).toBeUndefined();
});

test('chaos among order is judged only after more work, by the power that it follows', () => {
  const mixed = looks([600, 1800, 5400, 16_200]);
  const full = 4096 * (LIMIT / (64 * 16_200)) ** (1 / Math.log2(3));
  expect(forecast(mixed, 1e6, 1e9, LIMIT)).toBeUndefined();
  expect(forecast(mixed, LONG, 1e9, LIMIT)).toBeCloseTo(full, 0);
  expect(forecast(mixed, LONG, 0.9 * full, LIMIT)).toBeUndefined();
});

test('chaos that catches late is told from a crash by its area', () => {
  const varieties = [400, 500, 950, 8000];
  expect(forecast(looks(varieties, [1200, 4500, 15_000, 67_000]), LONG, 1e9, LIMIT)).toBeLessThan(
    1e6,
  );
  expect(
    forecast(looks(varieties, [1200, 4500, 15_000, 55_000]), LONG, 1e9, LIMIT),
  ).toBeUndefined();
});

test.each([
  ['a breeder', looks([4000, 4500, 4800, 4900])],
  ['variety that starts to level off', looks([1700, 5400, 19_000, 53_000])],
  ['a chaotic rim', looks([1000, 2000, 4000, 8000])],
  ['a crash in something built', looks([20, 20, 4000, 30_000])],
  ['a chaotic trail', looks([1000, 2000, 4000, 8000], [1000, 2000, 4000, 8000])],
  ['a fire in a field of fixed size', looks([500, 2000, 8000, 32_000], [4e4, 4e4, 4e4, 4e4])],
])('there is no forecast for %s', (_name, seen) => {
  expect(forecast(seen, LONG, 1e18, LIMIT)).toBeUndefined();
});
