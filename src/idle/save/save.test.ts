/** @module-tag slow */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { errorOf } from '../../../test/support/errors.js';
import { createIdle } from '../index.js';
import { CAT, EYES, extremes, only, record, stepTo } from '../testing/record.js';
import VERSION_1 from './version-1.json' with { type: 'json' };

const NOTHING = { fresh: [], dropped: [], adjusted: [] };
const YAWN = CAT.breaks[0];
const STRETCH = { play: 'stretch', every: { seconds: [20, 40] } };

function runTo(options, time) {
  const idle = createIdle({ stepsPerSecond: 2, ...options });
  idle.seek(time);
  return idle;
}

function reopen(from, options) {
  const idle = createIdle({ stepsPerSecond: 2, ...options });
  const report = idle.restore(JSON.parse(JSON.stringify(from.snapshot?.() ?? from)));
  return { idle, report };
}

function startsIn(idle, seconds) {
  const events = record(idle);
  idle.seek(idle.time + seconds);
  return events;
}

describe('a save under edited options', () => {
  test('reordered breaks and layers, and a new clip, change nothing', () => {
    const startle = { play: 'startle', every: { turns: [20, 40] } };
    const head = { loop: 'swish', interval: [5, 9] };
    const first = runTo(
      { ...CAT, breaks: [YAWN, STRETCH, startle], layers: { ...EYES, head } },
      50,
    );
    const { idle, report } = reopen(first, {
      ...CAT,
      clips: { purr: 1, ...CAT.clips },
      breaks: [startle, STRETCH, YAWN],
      layers: { head, ...EYES },
    });
    expect(report).toMatchObject(NOTHING);
    expect(startsIn(idle, 200)).toEqual(startsIn(first, 200));
  });

  test('what is new starts out of step and with no burst, and what is gone is reported', () => {
    const first = runTo({ ...CAT, count: 50, layers: { tail: { loop: 'swish' } } }, 100);
    const { idle, report } = reopen(first, { ...CAT, count: 100, breaks: [STRETCH], layers: EYES });
    expect(report.fresh).toEqual(['copies 50 to 99', 'the break "stretch"', 'the layer "eyes"']);
    expect(report.dropped).toEqual(['the layer "tail"', 'the break "yawn"']);
    const events = startsIn(idle, 41);
    expect(new Set(events.map(({ time }) => time)).size).toBe(events.length);
    expect(events[0].time).toBeGreaterThan(100);
    expect(new Set(only(events, 'stretch').map(({ index }) => index)).size).toBe(100);
  });

  test.each([
    ['seconds', [200, 300], [5, 8], [0, 8]],
    ['seconds', [5, 8], [200, 300], [192, 300]],
    ['turns', [200, 300], [2, 3], [0, 3]],
    ['turns', [2, 3], [200, 300], [196, 300]],
  ])('a break in %s edited from %j to %j next plays in %j', (unit, before, after, [min, max]) => {
    const loop = unit === 'turns' ? { loop: 'a', interval: 1 } : {};
    const optionsWith = (range) => ({
      clips: { a: 0.5, b: 0.5 },
      count: 20,
      ...loop,
      breaks: [{ play: 'b', every: { [unit]: range } }],
    });
    const { idle, report } = reopen(runTo(optionsWith(before), 350), optionsWith(after));
    const plays = only(startsIn(idle, 301), 'b');
    const waits = Array.from(
      { length: 20 },
      (_, copy) => plays.find(({ index }) => index === copy).time - 350,
    );
    expect(extremes(waits)[0]).toBeGreaterThanOrEqual(min);
    expect(extremes(waits)[1]).toBeLessThanOrEqual(max);
    expect(report.adjusted).toEqual(['the break "b"']);
  });

  test('an edited interval applies to the wait under way', () => {
    const slow = runTo({ ...CAT, interval: [50, 60], count: 20 }, 130);
    const quick = reopen(slow, { ...CAT, count: 20 }).idle;
    expect(new Set(startsIn(quick, 4).map(({ index }) => index)).size).toBe(20);
    quick.seek(150);
    expect(startsIn(reopen(quick, { ...CAT, interval: 50, count: 20 }).idle, 45)).toEqual([]);
  });

  test('a clip that is gone ends, and one that is shorter ends sooner', () => {
    const first = createIdle({ ...CAT, clips: { ...CAT.clips, purr: 60 } });
    first.interrupt('purr');
    first.seek(1);
    const shorter = reopen(first, { ...CAT, clips: { ...CAT.clips, purr: 3 } }).idle;
    const ends = record(shorter, 'end');
    stepTo(shorter, 'swish');
    expect(ends[0]).toMatchObject({ name: 'purr', time: 3 });
    first.hold('purr');
    const { idle, report } = reopen(first, CAT);
    expect(report.dropped).toEqual(['the clip "purr"']);
    expect(stepTo(idle, 'swish').time).toBeLessThan(5.5);
  });

  test('a stage is known by its name', () => {
    const [bored, asleep] = [{ after: 10 }, { after: 20, still: true }];
    const first = runTo({ ...CAT, stages: { bored, asleep } }, 30);
    expect(reopen(first, { ...CAT, stages: { asleep } }).idle.why().stage).toBe('asleep');
    const { idle, report } = reopen(first, { ...CAT, stages: { bored } });
    expect([idle.why().stage, report.dropped]).toEqual(['bored', ['the stage "asleep"']]);
    expect(startsIn(idle, 5)).not.toEqual([]);
  });

  test('what set changed stays, unless that option was edited', () => {
    const first = runTo({ ...CAT, count: 2, params: { a: 0, b: 0, c: 0 } }, 5);
    first.set({ params: { a: 1, b: 1 }, intensity: 0 }, 1);
    const { idle, report } = reopen(first, {
      ...CAT,
      count: 2,
      params: { a: 0, b: 5, c: 5, d: 5 },
    });
    expect([idle.params(0).a, idle.params(1)]).toEqual([0, { a: 1, b: 5, c: 5, d: 5 }]);
    expect(report.dropped).toEqual([expect.stringContaining('params.b')]);
    expect(new Set(startsIn(idle, 20).map(({ index }) => index))).toEqual(new Set([0]));
  });

  test('a save of another character is refused, and nothing changes', () => {
    const idle = runTo(CAT, 5);
    const hash = idle.hash();
    const dog = createIdle({ clips: { wag: 1 }, loop: 'wag' });
    expect(errorOf(() => idle.restore(dog.snapshot())).code).toBe('invalid-save');
    expect(idle.hash()).toBe(hash);
  });

  test('after any edit it runs on, and its next save resumes exactly', () => {
    const some = fc.constantFrom;
    const behaviour = fc.record(
      {
        clips: some(CAT.clips, {
          ...CAT.clips,
          swish: 0.4,
          yawn: { seconds: 3, claims: ['body'] },
        }),
        count: fc.nat(3),
        stepsPerSecond: some(1, 2, 3.5),
        loop: some('swish', ['swish', 'startle']),
        rest: some('stretch', 'startle'),
        interval: some(0, 3, [4, 9]),
        breaks: fc.shuffledSubarray([
          YAWN,
          STRETCH,
          { play: 'yawn', every: { seconds: [9, 14] } },
          { play: ['yawn', 'startle'], every: { turns: 7 } },
        ]),
        layers: some(EYES, { eyes: { loop: 'blink' } }),
        stages: some(
          { bored: { after: 9, enter: 'yawn' } },
          { asleep: { after: 12, still: true } },
        ),
        intensity: some(0, 0.5),
      },
      { requiredKeys: ['clips'] },
    );
    const property = fc.property(behaviour, behaviour, fc.nat(40), (before, after, time) => {
      const { idle } = reopen(runTo(before, time), after);
      const again = reopen(idle, after);
      expect(again.report).toMatchObject(NOTHING);
      const events = startsIn(idle, 60);
      expect(startsIn(again.idle, 60)).toEqual(events);
      expect(again.idle.hash()).toBe(idle.hash());
      expect(events.filter((event) => !(event.time >= time))).toEqual([]);
      expect(JSON.stringify(idle.snapshot())).not.toMatch(/NaN|null/);
    });
    fc.assert(property, { numRuns: 100 });
  });
});

test('a crowd takes under 200 bytes a copy', () => {
  const save = runTo({ ...CAT, layers: EYES, count: 5000, stepsPerSecond: 10 }, 8).snapshot();
  expect(JSON.stringify(save).length / 5000).toBeLessThan(200);
});

describe('version 1', () => {
  const { options, alone, starts } = VERSION_1;

  test('goes on as it would have, with what set changed', () => {
    const { idle, report } = reopen(alone, { ...options, count: 2 });
    expect(report).toMatchObject(NOTHING);
    expect(idle.params(1)).toEqual({ mood: 'cross' });
    expect(startsIn(idle, 30).map((e) => `${e.index} ${e.name} ${e.time.toFixed(6)}`)).toEqual(
      starts,
    );
  });

  test('knows its breaks by what they played, and gives way to edited options', () => {
    const turnsOff = (idle) =>
      idle.why().due.find(({ clips, unit }) => unit === 'turns' && clips[0] === 'stretch').wait;
    const { idle, report } = reopen(alone, {
      ...options,
      count: 2,
      breaks: options.breaks.slice(1),
    });
    expect(turnsOff(idle)).toBe(turnsOff(reopen(alone, options).idle));
    expect(idle.params(1)).toEqual({ mood: 'calm' });
    expect(report.dropped).toEqual([
      expect.stringContaining('params.mood'),
      expect.stringContaining('intensity'),
      'the break "yawn"',
    ]);
  });
});
