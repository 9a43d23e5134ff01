/** @module-tag slow */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { errorOf } from '../../test/support/errors.js';
import { createIdle } from './index.js';
import { CAT, extremes, only, run, secondsBetween, share, turnsBetween } from './testing/record.js';

const NAMES = ['a', 'b', 'c', 'd'];

function inTurns(ranges, seed = 1) {
  const breaks = ranges.map((turns, at) => ({ play: NAMES[at], every: { turns } }));
  return { clips: { loop: 1, a: 1, b: 1, c: 1, d: 1 }, loop: 'loop', breaks, seed };
}

/** Strikes out states of the counters that lead nowhere, and sees whether any is left. */
function canBeMet(ranges) {
  let states = ranges.reduce(
    (all, [, max]) => all.flatMap((s) => Array.from({ length: max }, (_, since) => [...s, since])),
    [[]],
  );
  for (let before = -1; before !== states.length;) {
    before = states.length;
    const alive = new Set(states.map(String));
    states = states.filter((state) =>
      [-1, ...ranges.keys()].some(
        (played) =>
          (played < 0 || state[played] + 1 >= ranges[played][0]) &&
          alive.has(String(state.map((since, at) => (at === played ? 0 : since + 1)))),
      ),
    );
  }
  return states.length > 0;
}

function expectWithin(values, [min, max]) {
  expect(values.length).toBeGreaterThan(3);
  const [least, most] = extremes(values);
  expect(least).toBeGreaterThanOrEqual(min - 1e-6);
  expect(most).toBeLessThanOrEqual(max + 1e-6);
}

describe('breaks in turns', () => {
  test('over ten hours the cat yawns on the 2nd to 5th turn, a quarter of the time each', () => {
    const turns = run(CAT, 36_000);
    const gaps = turnsBetween(turns, 'yawn');
    expect(new Set(gaps)).toEqual(new Set([2, 3, 4, 5]));
    for (const gap of [2, 3, 4, 5]) expect(Math.abs(share(gaps, gap) - 0.25)).toBeLessThan(0.025);
    expectWithin(secondsBetween(turns), [2, 4]);
  });

  test('every range holds if all can, and otherwise a break is only ever a little late', () => {
    const range = fc.tuple(fc.integer({ min: 1, max: 6 }), fc.nat(3));
    const sets = fc.array(
      range.map(([min, width]) => [min, min + width]),
      { minLength: 2, maxLength: 4 },
    );
    fc.assert(
      fc.property(sets, fc.nat(), (ranges, seed) => {
        const late = canBeMet(ranges) ? 0 : ranges.length - 1;
        const turns = run(inTurns(ranges, seed), 200);
        ranges.forEach(([min, max], at) =>
          expectWithin(turnsBetween(turns, NAMES[at]), [min, max + late]),
        );
      }),
    );
  });

  test('strict breaks share a layer with rare ones, which use all of their range', () => {
    const ranges = [
      [2, 2],
      [4, 4],
      [10, 30],
      [500, 900],
    ];
    const turns = run(inTurns(ranges), 6000);
    ranges.forEach((bounds, at) => expectWithin(turnsBetween(turns, NAMES[at]), bounds));
    expect(new Set(turnsBetween(turns, 'c'))).toEqual(new Set([12, 16, 20, 24, 28]));
  });

  test('narrow ranges hold beside a break that is a thousand turns off', () => {
    const ranges = [
      [2, 3],
      [3, 4],
      [900, 1200],
    ];
    const turns = run(inTurns(ranges), 6500);
    ranges.forEach((bounds, at) => expectWithin(turnsBetween(turns, NAMES[at]), bounds));
  });

  test('a cycle of thousands of bookings is found', () => {
    const turns = run(inTurns([3, 9000]), 18_010);
    expect(turnsBetween(turns, 'b')).toEqual([9000]);
    expect(extremes(turnsBetween(turns, 'a'))).toEqual([3, 3]);
  });

  test('every 3 beside every 5: when both fall due, one waits a turn', () => {
    const turns = run(inTurns([3, 5]), 600);
    expectWithin(turnsBetween(turns, 'a'), [3, 4]);
    expectWithin(turnsBetween(turns, 'b'), [5, 6]);
    expect(share(turnsBetween(turns, 'a'), 3)).toBeGreaterThan(0.7);
  });
});

describe('breaks in seconds', () => {
  test('clips never overlap, and ranges hold in most sets and nearly hold in the rest', () => {
    const tenths = (min, max) => fc.integer({ min, max }).map((value) => value / 10);
    const one = fc.tuple(tenths(1, 15), tenths(10, 80), fc.oneof(fc.constant(0), tenths(1, 80)));
    let held = 0;
    fc.assert(
      fc.property(fc.array(one, { minLength: 1, maxLength: 3 }), fc.nat(), (set, seed) => {
        const ranges = set.map(([, min, width]) => [min, min + width]);
        const options = {
          clips: { loop: 0.7, ...Object.fromEntries(set.map(([s], at) => [NAMES[at], s])) },
          breaks: ranges.map((seconds, at) => ({ play: NAMES[at], every: { seconds } })),
        };
        const rules = { ...options, loop: seed % 2 ? 'loop' : [], seed };
        const events = run(rules, 200);
        const { isLasting } = createIdle(rules).plan.layers[0].seconds;
        const late = isLasting ? 0 : set.reduce((sum, [length]) => sum + length, 0.7);
        if (isLasting) held++;
        ranges.forEach(([min, max], at) =>
          expectWithin(secondsBetween(only(events, NAMES[at])), [min, max + late]),
        );
        if (rules.loop.length) expect(only(events, 'loop').length).toBeGreaterThan(3);
        const spare = secondsBetween(events).map((gap, at) => gap - events[at].seconds);
        expectWithin(spare, [0, Infinity]);
      }),
    );
    expect(held).toBeGreaterThan(50);
  });

  test('a break fits between turns, which keep their count and their interval', () => {
    const breaks = [...CAT.breaks, { play: 'stretch', every: { seconds: [10, 20] } }];
    const events = run({ ...CAT, breaks }, 36_000);
    expectWithin(secondsBetween(only(events, 'stretch')), [10, 20]);
    const turns = events.filter(({ name }) => name !== 'stretch');
    expectWithin(turnsBetween(turns, 'yawn'), [2, 5]);
    expectWithin(secondsBetween(turns), [2, 4]);
  });

  test('breaks that fit exactly do not drift into each other, however late it is', () => {
    const ranges = { a: [1.9 * 1001, 1.9 * 1001], b: [3.8 * 1001, 4.1 * 1001] };
    const breaks = Object.entries(ranges).map(([play, seconds]) => ({ play, every: { seconds } }));
    const events = run({ clips: { a: 0.6 * 1001, b: 1.3 * 1001 }, breaks }, 5e6);
    for (const name in ranges) expectWithin(secondsBetween(only(events, name)), ranges[name]);
  });

  test('a back-to-back loop has no gap round a break', () => {
    const breaks = [{ play: 'yawn', every: { seconds: [5, 9] } }];
    const events = run({ clips: CAT.clips, loop: 'swish', breaks }, 2000).slice(10);
    expectWithin(secondsBetween(only(events, 'yawn')), [5, 9]);
    const spare = secondsBetween(events).map((gap, at) => gap - events[at].seconds);
    expectWithin(spare, [0, 0]);
  });

  test('a break that is too long for its range, or for a turn as well, comes as soon as it can', () => {
    const gaps = (seconds, loop?) => {
      const breaks = [{ play: 'yawn', every: { seconds } }];
      return secondsBetween(only(run({ clips: CAT.clips, loop, breaks }, 60), 'yawn')).slice(1);
    };
    expectWithin(gaps([1, 1.5]), [1.8, 1.8]);
    expectWithin(gaps([2, 2.5], 'swish'), [2, 3]);
    const breaks = [{ play: 'yawn', every: { seconds: 0 } }];
    expect(errorOf(() => createIdle({ ...CAT, breaks })).reason).toContain('a maximum above 0');
  });

  test.each([
    [[5, 5], [1800, 1800], 1],
    [[10, 10], [3605, 3605], 1],
    [[4, 6], [1800, 1800], 1],
    [[4, 5], [900, 900], 2.5],
    [[5, 10], [1200, 2400], 4],
    [[5, 5], [1800, 1804], 3],
  ])('%j and %j both hold', (often, seldom, length) => {
    const breaks = [often, seldom].map((seconds, at) => ({ play: NAMES[at], every: { seconds } }));
    for (const seed of [1, 2]) {
      const rules = { clips: { loop: 1, a: 1, b: length }, loop: 'loop', breaks, seed };
      const events = run(rules, 5.1 * seldom[1]);
      expectWithin(secondsBetween(only(events, 'a')), often);
      expectWithin(secondsBetween(only(events, 'b')), seldom);
    }
  });

  test('every 10 beside every 7: the later waits for the earlier, follow-up and all', () => {
    const breaks = [
      { play: 'a', every: { seconds: 10 }, next: { c: 1 } },
      { play: 'b', every: { seconds: 7 } },
    ];
    const events = run({ clips: { loop: 1, a: 1, b: 1, c: 0.5 }, loop: 'loop', breaks }, 1000);
    expectWithin(secondsBetween(only(events, 'a')), [10, 11]);
    expectWithin(secondsBetween(only(events, 'b')), [7, 8.5]);
    expect(only(events, 'a').length - only(events, 'c').length).toBeLessThan(2);
  });

  describe('that together fill most of the time', () => {
    const every = (seconds) => ({
      clips: { loop: 2, a: 1, b: 1 },
      loop: 'loop',
      breaks: ['a', 'b'].map((play) => ({ play, every: { seconds } })),
    });

    test('leave room for turns on every seed', () => {
      for (let seed = 0; seed < 5; seed++) {
        const events = run({ ...every(4), seed }, 60);
        for (const name of ['a', 'b', 'loop']) {
          expectWithin(secondsBetween(only(events, name)), [4, 4]);
        }
      }
    });

    test('start out of step in copies', () => {
      const events = only(run({ ...every(4), count: 8 }, 4), 'a');
      expect(new Set(events.map(({ time }) => time)).size).toBe(8);
    });

    test('wait for a turn if none could otherwise play', () => {
      const events = run(every(3), 100);
      for (const name of ['a', 'b', 'loop'])
        expectWithin(secondsBetween(only(events, name)), [2, 6]);
    });
  });

  test.each([
    ['uniform', 10, 0.2],
    ['normal', 10, 0.45],
    ['log-normal', 6, 0.125],
  ])('%s timing has its median at %s', (timing, median, middle) => {
    const breaks = [{ play: 'blink', every: { seconds: [2, 18] }, timing }];
    const gaps = secondsBetween(run({ clips: CAT.clips, breaks }, 40_000)).sort((a, b) => a - b);
    expectWithin(gaps, [2, 18]);
    expect(gaps[gaps.length >> 1]).toBeCloseTo(median, 0);
    const central = gaps.map((gap) => Math.abs(gap - 10) < 1.6);
    expect(share(central, true)).toBeCloseTo(middle, 1);
  });
});
