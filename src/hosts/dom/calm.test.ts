import { afterEach, expect, test, vi } from 'vitest';
import { errorOf } from '../../../test/support/errors.js';
import { getIntensity, setIntensity, watchIntensity } from './calm.js';

afterEach(() => {
  setIntensity(1);
  vi.unstubAllGlobals();
});

test('a watcher hears the level at once, then each change, until it stops', () => {
  const heard: number[] = [];
  const stop = watchIntensity((level) => heard.push(level));
  [0.5, 0.5, 0].forEach(setIntensity);
  stop();
  setIntensity(1);
  expect(heard).toEqual([1, 0.5, 0]);
});

test('reduced motion caps the level, also when the preference changes', () => {
  const preference = Object.assign(new EventTarget(), { matches: true });
  vi.stubGlobal('matchMedia', () => preference);
  const heard: number[][] = [[], []];
  const stops = [undefined, 0.3].map((reducedMotion, index) =>
    watchIntensity((level) => heard[index].push(level), { reducedMotion }),
  );
  preference.matches = false;
  preference.dispatchEvent(new Event('change'));
  stops.forEach((stop) => stop());
  expect(heard).toEqual([
    [0, 1],
    [0.3, 1],
  ]);
});

test.each([NaN, -1, 2])('the level %s is refused, and the dial stays', (level) => {
  expect(errorOf(() => setIntensity(level)).message).toMatch(/^intensity: .*from 0 to 1/);
  expect(getIntensity()).toBe(1);
});
