import { expect, test } from 'vitest';
import { createAmbient, type AmbientEvent, type AmbientOptions } from './index.js';

function eventsOf(options: AmbientOptions, from: number, seconds: number) {
  const ambient = createAmbient({ stepsPerSecond: 1, ...options });
  const events: AmbientEvent[] = [];
  ambient.on('rare', (event) => events.push(event));
  ambient.seek(from);
  for (let step = 0; step < seconds; step++) ambient.step();
  return events;
}

const FLICKER = { rarely: { flicker: { seconds: [15, 40] } } } as const;
const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;

test.each([0, 365 * 86_400])('from %i s, gaps fill their range and cannot be foretold', (from) => {
  const times = eventsOf(FLICKER, from, 100_000).map(({ time }) => time);
  const gaps = times.slice(1).map((time, at) => time - times[at]);
  expect(Math.min(...gaps)).toBeGreaterThanOrEqual(15 - 1e-6);
  expect(Math.max(...gaps)).toBeLessThanOrEqual(40 + 1e-6);
  for (const fifth of [15, 20, 25, 30, 35]) {
    const share = mean(gaps.map((gap) => +(gap >= fifth && gap < fifth + 5)));
    expect(Math.abs(share - 0.2)).toBeLessThan(0.035);
  }
  // One event to a slot would make each gap say half of the next.
  const offsets = gaps.map((gap) => gap - 27.5);
  for (const lag of [1, 2, 3, 4]) {
    const products = offsets.slice(lag).map((offset, at) => offset * offsets[at]);
    expect(Math.abs(mean(products) / mean(offsets.map((x) => x * x)))).toBeLessThan(0.08);
  }
});

test('starts favour no phase of any slot length', () => {
  const times = eventsOf({ ...FLICKER, count: 4 }, 0, 20_000).map(({ time }) => time);
  for (let slot = 10; slot < 60; slot += 0.25) {
    const angles = times.map((time) => (2 * Math.PI * time) / slot);
    expect(Math.hypot(mean(angles.map(Math.cos)), mean(angles.map(Math.sin)))).toBeLessThan(0.1);
  }
});

test('elements start out of step, and the step size changes no event', () => {
  const options = { ...FLICKER, count: 200 };
  const events = eventsOf(options, 0, 10);
  expect(events.length).toBeGreaterThan(50);
  expect(events.length).toBeLessThan(100);
  expect(eventsOf({ ...options, stepsPerSecond: 60 }, 0, 600)).toEqual(events);
});

test.each([
  ['flicker', 'flicker', 1],
  ['flare', 'flare', 1],
  ['pulse', 'pulse', 1],
  ['gust', 'gust', 0],
  ['dart', 'dartX', 0],
])('a %s leaves rest smoothly and comes back', (name, channel, rest) => {
  const ambient = createAmbient({ rarely: { [name]: { lasts: 2, amount: 0.5 } } });
  const start = ambient.why().next[name];
  const away = Array.from({ length: 2200 }, (_, at) =>
    Math.abs(ambient.value(channel, 0, start + (at - 100) / 1000) - rest),
  );
  expect([away[99], away[2101]]).toEqual([0, 0]);
  expect(Math.max(...away)).toBeGreaterThan(0.01);
  expect(Math.max(...away)).toBeLessThanOrEqual(0.5);
  expect(Math.max(...away.slice(1).map((value, at) => Math.abs(value - away[at])))).toBeLessThan(
    0.005,
  );
});
