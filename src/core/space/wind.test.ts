import { expect, test } from 'vitest';
import { createWind, type Wind } from './wind.js';

const MONTH = 30 * 86_400;
const PLACES = [0, 333, 940].map((x) => [x, 540] as const);
const speeds = (wind: Wind, time?: number) => PLACES.flatMap((at) => wind.velocity(at, time));

/** The most that any velocity changes in one step, over three seconds. */
function steepest(wind: Wind, each?: (step: number) => void) {
  let most = 0;
  for (let step = 0; step < 180; step++) {
    const before = speeds(wind);
    each?.(step);
    wind.step();
    most = Math.max(most, ...speeds(wind).map((value, at) => Math.abs(value - before[at])));
  }
  return most;
}

test('blows along its direction, from a lull up to speed × strength', () => {
  const wind = createWind({ direction: [3, 0, -4], speed: 5, strength: 2, gusts: 0.75 });
  const all = Array.from({ length: 3000 }, (_, time) => wind.velocity([1, 0, 2], time));
  for (const [x, y, z] of all) expect([y, z / x]).toEqual([0, expect.closeTo(-4 / 3)]);
  const lengths = all.map((velocity) => Math.hypot(...velocity));
  expect(Math.min(...lengths)).toBeCloseTo(2.5);
  expect(Math.max(...lengths)).toBeCloseTo(10);
});

test.each([5, MONTH])('is smooth at %d s, also through changes', (time) => {
  const wind = createWind();
  wind.seek(time);
  expect(steepest(wind)).toBeGreaterThan(0.1);
  expect(steepest(wind)).toBeLessThan(4);
  const before = speeds(wind);
  wind.set({ direction: [-1, 1], speed: 200, strength: 0.8, gusts: 1, size: 300 });
  expect(speeds(wind)).toEqual(before.map((value) => expect.closeTo(value, 6)));
  expect(steepest(wind)).toBeLessThan(8);
  expect(steepest(wind, (step) => wind.set({ speed: 200 - step }))).toBeLessThan(8);
});

test('follows the intensity dial', () => {
  const wind = createWind();
  wind.seek(3);
  wind.inputs.intensity(0)?.();
  expect(steepest(wind)).toBeLessThan(5);
  expect(speeds(wind)).toEqual(Array(9).fill(0));
});

test('a save goes on exactly, and an edit wins over a change', () => {
  const wind = createWind({ speed: 100 });
  wind.seek(10);
  wind.set({ speed: 300, strength: 2 });
  wind.seek(11);
  const same = createWind({ speed: 100 });
  same.restore(wind.snapshot());
  expect([same.hash(), speeds(same, 20)]).toEqual([wind.hash(), speeds(wind, 20)]);
  const edited = createWind({ speed: 50 });
  expect(edited.restore(wind.snapshot()).dropped).toHaveLength(1);
  expect(edited.settings).toMatchObject({ speed: 50, strength: 2 });
});

test.each([
  [{ direction: [0, 0] }, /direction.*not zero/],
  [{ speed: -1 }, /speed.*found -1/],
  [{ gusts: 2 }, /gusts.*from 0 to 1/],
  [{ size: 0 }, /size/],
  [{ strength: NaN }, /strength/],
  [{ sped: 1 }, /speed/],
  [{ direction: [0, 1], dimensions: 3 }, /direction.*y is up/],
  [{ direction: [0, 0, 1], dimensions: 2 }, /direction.*in 2D/],
])('refuses %j', (options, message) => {
  expect(() => createWind(options as never)).toThrow(message);
});
