/** @module-tag slow */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { check } from '../check/index.js';
import { createIdle } from './index.js';
import { CAT, extremes, only, record, run, secondsBetween } from './testing/record.js';

/** The earth mover's distance between two samples: how far apart their percentiles lie, on average. */
function distance(first, second) {
  const percentiles = (values) => {
    const sorted = [...values].sort((a, b) => a - b);
    return Array.from(
      { length: 100 },
      (_, at) => sorted[Math.floor(((at + 0.5) / 100) * sorted.length)],
    );
  };
  const others = percentiles(second);
  return percentiles(first).reduce((sum, value, at) => sum + Math.abs(value - others[at]), 0) / 100;
}

const gapsOf = (rules, seconds) => secondsBetween(only(run(rules, seconds), 'yawn'));

describe.each(['uniform', 'normal', 'log-normal'])('%s gaps', (timing) => {
  const yawn = { play: 'yawn', every: { seconds: [10, 30] }, timing };
  const clips = { yawn: 2, nod: 1, short: 0.7 };
  const alone = gapsOf({ clips, breaks: [yawn] }, 8000);

  test.each([
    [0.3, {}],
    [1.2, {}],
    [8, {}],
    [2, { interval: 2 }],
    [2, { interval: [1, 3] }],
    [1.2, { interval: [2, 4] }],
    [1.2, { interval: 5 }],
    [3, { interval: [5, 12] }],
    [6, { loop: ['swish', 'short'] }],
    [1.2, { rate: [0.7, 1.3], repeat: [1, 2] }],
    [1.2, { breaks: [yawn, { play: 'nod', every: { seconds: [4, 9] } }] }],
    [1.2, { breaks: [yawn, { play: 'nod', every: { turns: [2, 5] } }] }],
  ])('over a loop of %s s with %j are those of the break alone', (swish, more) => {
    const gaps = gapsOf(
      { clips: { ...clips, swish }, loop: 'swish', breaks: [yawn], ...more },
      8000,
    );
    // A twentieth of the range.
    expect(distance(gaps, alone)).toBeLessThan(1);
    const [least, most] = extremes(gaps);
    expect(least).toBeGreaterThan(10 - 1e-6);
    expect(most).toBeLessThan(30 + 1e-6);
  });
});

test.each([
  [[2, 4], 12],
  [[3, 3.5], 20],
  [
    [3, 3],
    [10, 30],
  ],
  [
    [2, 4],
    [5, 9],
  ],
  [
    [5, 12],
    [8, 16],
  ],
])('an interval of %j holds beside a break every %j seconds', (interval, seconds) => {
  const breaks = [{ play: 'stretch', every: { seconds } }];
  const turns = only(run({ ...CAT, interval, breaks }, 4000), 'swish');
  const [least, most] = extremes(secondsBetween(turns).slice(10));
  expect(least).toBeGreaterThan(interval[0] - 1e-6);
  expect(most).toBeLessThan(interval[1] + 1e-6);
});

test('ordinary characters look alive: no clip is cut, gaps spread, and check finds no fault', () => {
  const tenths = (min, max) => fc.integer({ min, max }).map((value) => value / 10);
  const settings = fc.record({
    swish: tenths(4, 40),
    yawn: tenths(5, 25),
    pause: fc.option(tenths(5, 40)),
    least: tenths(80, 200),
    spread: tenths(25, 40),
    nods: fc.constantFrom([], [{ turns: [3, 8] }], [{ seconds: [9, 25] }]),
    seed: fc.nat(),
  });
  const holds = ({ swish, yawn, pause, least, spread, nods, seed }) => {
    const range = [least, least * spread];
    const idle = createIdle({
      clips: { swish, yawn, nod: 0.8 },
      loop: 'swish',
      ...(pause && { interval: [swish + pause, 2 * (swish + pause)] }),
      breaks: [
        { play: 'yawn', every: { seconds: range } },
        ...nods.map((every) => ({ play: 'nod', every })),
      ],
      stepsPerSecond: 4,
      seed,
    });
    const [starts, ends] = [record(idle), record(idle, 'end')];
    const [channel] = idle.channels();
    const time = Array.from({ length: 8000 }, (_, row) => row / 4);
    const values = time.map((at) => (idle.seek(at), channel.read(0, at)));
    const cuts = ends.map((end, at) => Math.abs(end.time - starts[at].time - starts[at].seconds));
    expect(extremes(cuts)[1]).toBeLessThan(1e-6);
    const [shortest, longest] = extremes(secondsBetween(only(starts, 'yawn')));
    expect(shortest).toBeGreaterThan(range[0] - 1e-6);
    expect(longest).toBeLessThan(range[1] + 1e-6);
    expect(longest - shortest).toBeGreaterThan(0.6 * (range[1] - range[0]));
    expect(check({ time, channels: [{ name: 'clip', values }] }).findings).toEqual([]);
  };
  fc.assert(fc.property(settings, holds), { numRuns: 30, seed: 1, endOnFailure: true });
});

test('a save made while a break is put off goes on as the run did', () => {
  const breaks = [{ play: 'yawn', every: { seconds: [10, 30] } }];
  const rules = { clips: CAT.clips, loop: ['swish', 'blink'], breaks, stepsPerSecond: 1 };
  const [first, second] = [createIdle(rules), createIdle(rules)];
  for (let time = 1; time < 200; time++) {
    second.restore(first.snapshot());
    for (const idle of [first, second]) idle.seek(time);
    expect(second.hash()).toBe(first.hash());
  }
});

test('calls during a pause do not pile up', () => {
  const idle = createIdle(CAT);
  const events = record(idle, '*');
  idle.paused = true;
  for (let call = 0; call < 2000; call++) idle.interrupt(call % 2 ? 'startle' : 'stretch');
  const atFirst = JSON.stringify(createIdle(CAT).snapshot()).length;
  expect(JSON.stringify(idle.snapshot()).length).toBeLessThan(1.5 * atFirst);
  idle.step();
  expect(events.map(({ type, name }) => `${type} ${name}`)).toEqual(['start startle']);
});
