/** @module-tag slow */
import fc from 'fast-check';
import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { errorOf } from '../../test/support/errors.js';
import { AstirError } from '../core/error.js';
import { createIdle } from './index.js';
import { behaviourSchema } from './schema.js';
import { CAT, EYES, extremes, record, run, secondsBetween, stepTo } from './testing/record.js';

/** Uses every source of chance. */
const FULL = {
  clips: {
    ...CAT.clips,
    yawn: { seconds: 1.8, claims: ['eyes'], resists: 1, next: { stretch: 0.35, swish: 0.2 } },
    sniff: { seconds: 0.4, repeat: [1, 3], rate: [0.8, 1.2], cooldown: 5 },
    sit: 2,
  },
  rest: 'sit',
  loop: { swish: 2, sniff: { param: 'energy', weights: [0, 2] } },
  interval: [2, 4],
  timing: 'normal',
  params: { energy: 0.5 },
  breaks: [
    { play: 'yawn', every: { turns: [2, 5] } },
    { play: ['stretch', 'sniff', 'swish'], pick: 'shuffle', every: { turns: 6 } },
    { play: 'startle', every: { seconds: [8, 30] }, timing: 'log-normal' },
  ],
  layers: { eyes: { preset: 'blink' }, head: { preset: 'glance' }, hips: { preset: 'shift' } },
  stages: { bored: { after: [15, 25], enter: 'stretch', interval: [4, 6] } },
} as const;

const log = (events) => events.map(({ time, name }) => `${time.toFixed(4)} ${name}`).join(', ');

describe('same seed, same life', () => {
  // These are promised to hold in every release.
  test('a seed gives the choices that it always has', () => {
    expect(log(run(CAT, 30))).toMatchInlineSnapshot(
      `"1.5551 swish, 4.5761 yawn, 8.3552 swish, 12.2280 swish, 15.6715 swish, 18.0462 yawn, 20.6714 swish, 24.5453 swish, 26.7963 swish, 29.8807 swish"`,
    );
    expect(log(run({ ...FULL, seed: 'pinned' }, 45))).toMatchInlineSnapshot(
      `"1.8924 swish, 3.2249 blink, 3.4285 blink, 4.6018 sniff, 7.1308 glance-right, 7.3681 swish, 7.7284 blink, 10.3253 yawn, 12.1253 swish, 13.3253 swish, 13.7602 blink, 15.7352 shift-right, 16.2226 startle, 16.8226 swish, 18.3386 blink, 19.4830 glance-right, 19.8444 swish, 21.6407 blink, 22.8947 yawn, 24.6947 stretch, 27.2279 swish, 28.0537 blink, 28.7279 startle, 29.6369 shift-left, 31.0718 blink, 31.2759 blink, 32.4003 swish, 32.5281 glance-right, 34.4731 blink, 37.0488 blink, 37.1630 yawn, 37.5934 glance-left, 42.1843 stretch, 42.4292 shift-right, 42.9350 glance-left, 43.2584 blink, 44.1331 startle"`,
    );
  });

  test('so do narrow timed breaks, which sometimes run out of draws', () => {
    const breaks = [
      { play: 'b', every: { seconds: [6, 8] } },
      { play: 'c', every: { seconds: [7, 10] } },
    ];
    const events = run({ clips: { b: 1, c: 1.5 }, breaks }, 2000);
    expect(log(events.slice(-3))).toBe('1989.9007 b, 1996.1635 c, 1997.9007 b');
  });

  test('events are the same at any frame rate and any step', () => {
    const [reference, ...others] = [
      [60, 60],
      [24, 60],
      [144, 60],
      [30, 7],
    ].map(([fps, rate]) => {
      const idle = createIdle({ ...FULL, stepsPerSecond: rate });
      const events = record(idle, '*');
      for (let frame = 0; frame < 100 * fps; frame++) idle.advance(1 / fps);
      return events;
    });
    expect(reference.length).toBeGreaterThan(100);
    for (const events of others) expect(events).toEqual(reference);
  });

  test('after a restore, state and events match at every later step', () => {
    const options = { ...FULL, count: 2, stepsPerSecond: 4 };
    const sortKeys = (_, value) =>
      value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
    fc.assert(
      fc.property(fc.nat(40), fc.nat(), (time, seed) => {
        const [first, second] = [seed, 'other'].map((seed) => createIdle({ ...options, seed }));
        first.seek(time);
        first.interrupt('startle', { index: 1 });
        first.set({ intensity: 0.9, params: { energy: 1 } }, 1);
        second.restore(JSON.parse(JSON.stringify(first.snapshot(), sortKeys)));
        const events = [record(first, '*'), record(second, '*')];
        for (let step = 0; step < 40; step++) {
          first.step();
          second.step();
          first.why();
          expect(second.hash()).toBe(first.hash());
        }
        expect(events[1]).toEqual(events[0]);
      }),
      { numRuns: 10 },
    );
  });

  test('the state does not grow', () => {
    const idle = createIdle({ ...FULL, stepsPerSecond: 1 });
    const sizes = [100, 20_000].map(
      (time) => (idle.seek(time), JSON.stringify(idle.snapshot()).length),
    );
    expect(sizes[1]).toBeLessThan(sizes[0] * 1.5);
  });
});

describe('copies', () => {
  test.each([
    ['a fixed interval', { loop: 'swish', interval: 3 }, 3],
    ['a back-to-back loop', { loop: 'swish' }, 1.2],
    ['a fixed break', { breaks: [{ play: 'yawn', every: { seconds: 5 } }] }, 5],
  ])('start evenly out of step with %s', (_, behaviour, period) => {
    const events = run({ clips: CAT.clips, ...behaviour, count: 1000 }, 5);
    const quarters = [0, 0, 0, 0];
    for (const { time } of events) if (time < period) quarters[Math.floor((4 * time) / period)]++;
    const [least, most] = extremes(quarters);
    expect(least).toBeGreaterThan(200);
    expect(most).toBeLessThan(300);
  });

  test('more copies change nothing for the first', () => {
    expect(run({ ...FULL, count: 5 }, 60).filter(({ index }) => !index)).toEqual(run(FULL, 60));
  });

  test('there may be none', () => {
    expect(run({ ...FULL, count: 0 }, 5, '*')).toEqual([]);
  });
});

describe('what it shows', () => {
  test('a channel changes at the exact time, within a step', () => {
    const idle = createIdle({ ...CAT, layers: EYES, stepsPerSecond: 2 });
    const { time } = stepTo(idle, 'yawn');
    const [body, eyes] = idle.channels();
    expect([body.read(0, time - 1e-9), body.read(0, time)]).toEqual(['', 'yawn']);
    expect(body).toMatchObject({ name: 'clip', behaviours: ['swish', 'yawn'] });
    expect(eyes).toMatchObject({ name: 'eyes.clip', behaviours: ['blink'] });
  });

  test('without a rest the last frame holds, and artwork is stretched to the seconds given', () => {
    const artwork = new Map([['swish', 0.6]]);
    const idle = createIdle(
      { clips: { swish: 1.2 }, loop: 'swish', interval: 9, layers: { eyes: {} } },
      artwork,
    );
    expect(idle.pose()?.clip).toBe('swish');
    const { time } = stepTo(idle, 'swish');
    idle.seek(time + 0.5);
    expect(idle.pose()).toEqual({ clip: 'swish', time: expect.closeTo(0.25, 6) });
    idle.seek(time + 5);
    expect([idle.pose(), idle.pose('eyes')]).toEqual([{ clip: 'swish', time: 0.6 }, undefined]);
  });

  test('a rest plays over and over between turns, and is announced from the first step', () => {
    const idle = createIdle({ ...CAT, interval: 9, rest: 'stretch' });
    const rests = record(idle, 'rest');
    const { time } = stepTo(idle, 'swish');
    idle.seek(time + 1.2 + 1.5 + 0.25);
    expect(idle.pose()).toEqual({ clip: 'stretch', time: expect.closeTo(0.25, 6) });
    expect(rests.map((event) => event.time)).toEqual([0, expect.closeTo(time + 1.2, 9)]);
  });

  test('the last frame holds until the very moment that another clip starts', () => {
    const options = { clips: { a: 1, b: 2 }, loop: ['a', 'b'], pick: 'no-repeat', interval: 5 };
    const idle = createIdle({ ...options, stepsPerSecond: 2 });
    stepTo(idle, 'a');
    const { time } = stepTo(idle, 'b');
    expect(idle.pose('body', 0, time - 1e-9)).toEqual({ clip: 'a', time: 1 });
  });

  test('the first turn is led into by the end of one, within its step too', () => {
    const idle = createIdle({ clips: { a: 1.2 }, loop: 'a', rate: 1.5, stepsPerSecond: 2 });
    const { time } = stepTo(idle, 'a');
    expect(idle.pose('body', 0, time - 0.001).time).toBeCloseTo(1.199, 6);
  });

  test('a loop that leaves no time for its rest does not announce one', () => {
    const idle = createIdle({ clips: { a: 1.2, r: 2, i: 0.6 }, loop: 'a', rest: 'r', interval: 1 });
    const events = record(idle, '*');
    for (let time = 5; time < 1000; time += 5) {
      idle.seek(time);
      idle.interrupt('i');
    }
    const rests = secondsBetween(events).filter((_, at) => events[at].type === 'rest');
    expect(extremes(rests)[0]).toBeGreaterThan(1e-6);
  });

  test('why() foretells what then happens', () => {
    const idle = createIdle({ ...CAT, layers: EYES });
    const { time } = stepTo(idle, 'yawn');
    const { text, due, stage } = idle.why();
    expect(text).toMatchInlineSnapshot(`
      "alert, left alone for 4 s
      body: yawn (break); swish in 3.8 seconds (next turn); yawn in 4 turns (every 2 to 5)
      eyes: at rest; blink in 0.9 seconds (every 2 to 6)"
    `);
    const [turn, yawn, blink] = due;
    const [now, events] = [idle.time, record(idle)];
    idle.seek(time + 30);
    const body = events.filter(({ layer }) => !layer);
    expect(stage).toBe('alert');
    expect(body[0].time).toBeCloseTo(now + turn.wait, 9);
    expect(body.findIndex(({ name }) => name === 'yawn') + 1).toBe(yawn.wait);
    expect(events.find(({ layer }) => layer).time).toBeCloseTo(now + blink.wait, 9);
  });
});

describe('bad input', () => {
  const every = { turns: 2 };
  test.each([
    [{ intervall: 2 }, 'intervall: unknown key "intervall". Did you mean "interval"?'],
    [{ loop: 'swsh' }, 'loop: unknown clip "swsh". Did you mean "swish"?'],
    [{ rest: 'toString' }, 'rest: unknown clip "toString"'],
    [{ interval: [4, 2] }, 'interval: found [4, 2], expected the lower end first'],
    [{ interval: NaN }, 'interval: found NaN'],
    [{ clips: { swish: 0 } }, 'clips.swish: found 0, expected a number from 0.001'],
    [{ breaks: [{ play: 'yawm', every }] }, 'breaks[0].play: unknown clip "yawm"'],
    [{ breaks: [{ play: [], every }] }, 'a break needs a clip'],
    [{ breaks: [{ play: 'yawn' }] }, 'breaks[0].every: found nothing'],
    [{ breaks: [{ play: 'yawn', every: {} }] }, 'expected either turns or seconds'],
    [
      { breaks: [{ play: 'yawn', every: { turns: [5, 2] } }] },
      'breaks[0].every.turns: found [5, 2]',
    ],
    [
      { breaks: [{ play: 'yawn', every, next: { strech: 1 } }] },
      'breaks[0].next.strech: unknown clip',
    ],
    [{ next: { strech: 1 } }, 'next.strech: unknown clip'],
    [
      { next: { yawn: 0.6, stretch: 0.6 } },
      'next: found an object, expected chances that add up to 1 at most',
    ],
    [{ breaks: [{ play: 'yawn', every, when: { mood: 1 } }] }, 'when.mood: unknown parameter'],
    [{ breaks: [{ play: 'yawn', every, when: { stage: 'alart' } }] }, 'Did you mean "alert"?'],
    [
      { clips: { ...CAT.clips, swish: { seconds: 1, claims: ['ears'] } } },
      'swish.claims[0]: unknown layer "ears"',
    ],
    [{ layers: { eyes: { loop: 'blnk' } } }, 'layers.eyes.loop: unknown clip'],
    [{ layers: { body: {} } }, 'layers.body: found "body", expected a name that is not built in'],
    [{ stages: { asleep: { after: 9, enter: 'curl' } } }, 'stages.asleep.enter: unknown clip'],
    [{ loop: { swish: { param: 'stage', weights: { alret: 1 } } } }, 'unknown stage "alret"'],
    [{ count: 1e9 }, 'limits.agents'],
    [{ count: 3, limits: { agents: 2 } }, '3 idle copies is past the limit of 2'],
    [{ limits: { agnets: 2 } }, 'Did you mean "agents"?'],
    [{ loop: new Set(['swish']) }, 'loop: found an object, expected a clip'],
    [{ count: 1.5 }, 'count: found 1.5, expected a whole number from 0 to 1e15'],
    [{ loop: 5 }, 'loop: found 5, expected a clip, a list of clips, or clips with weights'],
    [{ pick: 'shufle' }, 'Did you mean "shuffle"?'],
    [{ breaks: [{ plya: 'yawn', every }] }, 'breaks[0].plya: unknown key "plya"'],
    [{ breaks: [{ play: 'yawn', every: { seconds: 0 } }] }, 'every [0, 0] seconds cannot be met'],
    [{ layers: { eyes: { preset: 'blink', interval: 0 } } }, 'seconds cannot be met'],
    [{ params: { constructor: 1 } }, 'That name is reserved'],
    [{ params: { stage: 1 } }, 'params.stage: found "stage", expected a name that is not'],
    [{ params: { a: 0 }, loop: { swish: { param: 'a', weights: [1] } } }, 'expected two weights'],
  ])('%j is refused', (change, message) => {
    expect(errorOf(() => createIdle({ ...CAT, ...change })).message).toContain(message);
  });

  test.each(['toString', '7'])('%s is a name like any other', (name) => {
    const optionsWith = (name) => ({
      clips: { a: 1, [name]: { seconds: 1, cooldown: 5, claims: [name] } },
      params: { [name]: 1 },
      loop: { [name]: { param: name, weights: [0, 9] } },
      layers: { [name]: { loop: 'a' } },
    });
    const [odd, plain] = [name, 'b'].map((each) => {
      const [first, second] = [0, 1].map(() => createIdle(optionsWith(each)));
      first.seek(3);
      second.restore(first.snapshot());
      second.set({ params: {} });
      const events = record(second);
      second.seek(30);
      return events.filter(({ layer }) => !layer).map(({ time }) => time);
    });
    expect(odd).toHaveLength(4);
    expect(odd).toEqual(plain);
  });

  test('a key that is undefined is as one left out', () => {
    const options = { ...CAT, rest: 'stretch', stages: { bored: { after: 5 } } };
    const stages = { bored: { after: 5, loop: undefined, rest: undefined } };
    expect(run({ ...options, stages }, 30, '*')).toEqual(run(options, 30, '*'));
  });

  test('options are copied, from behind a proxy too', () => {
    const options = structuredClone(CAT);
    const idle = createIdle(new Proxy(options, {}));
    options.interval[1] = 100;
    const events = record(idle);
    idle.seek(30);
    expect(events).toEqual(run(CAT, 30));
  });

  test('huge sets of breaks and chains of follow-ups are refused', () => {
    const breaks = Array(33).fill({ play: 'yawn', every: { turns: 99 } });
    expect(errorOf(() => createIdle({ ...CAT, breaks })).message).toContain('at most 32');
    const links = Array.from({ length: 9999 }, (_, at) => [
      at,
      { seconds: 1, next: { [(at + 1) % 9999]: 1 } },
    ]);
    const chain = { clips: Object.fromEntries(links), loop: '0' };
    expect(errorOf(() => createIdle(chain)).message).toContain('over 256 follow-ups');
  });

  test('a bad call changes nothing', () => {
    const idle = createIdle(FULL);
    const hash = idle.hash();
    for (const call of [
      () => idle.interrupt('startel'),
      () => idle.interrupt(null),
      () => idle.interrupt(['yawn']),
      () => idle.interrupt('yawn', { layer: 'tail' }),
      () => idle.interrupt('yawn', { index: 1 }),
      () => idle.interrupt('yawn', { priority: 0 }),
      () => idle.hold(undefined),
      () => idle.set({ intensity: 0, params: { energy: 1, enrgy: 1 } }),
      () => idle.set({ intensity: NaN }),
      () => idle.set({ intensity: 0 }, -1),
      () => idle.set({ params: { energy: 'high' } }),
      () => idle.why(0.5),
      () => createIdle(CAT, { swish: 1 }),
    ]) {
      errorOf(call);
    }
    expect(idle.hash()).toBe(hash);
    idle.dispose();
    expect(errorOf(() => idle.interrupt('yawn')).code).toBe('invalid-call');
  });

  test("options with any one value changed run or give our error, and a scene's schema agrees", () => {
    const schema = behaviourSchema();
    const paths = (value, path = []) =>
      typeof value === 'object'
        ? Object.entries(value).flatMap(([key, inner]) => [
            [...path, key],
            ...paths(inner, [...path, key]),
          ])
        : [];
    const odd = fc.constantFrom(
      0,
      -1,
      1e-9,
      1e9,
      0.001,
      '',
      '__proto__',
      'sit',
      [],
      {},
      [0, 0],
      null,
    );
    fc.assert(
      fc.property(fc.constantFrom(...paths(FULL)), fc.oneof(odd, fc.jsonValue()), (path, value) => {
        const options = structuredClone(FULL);
        path.slice(0, -1).reduce((at, key) => at[key], options)[path.at(-1)] = value;
        try {
          for (const { time } of run(options, 40, '*')) expect(time).toBeLessThanOrEqual(40);
        } catch (error) {
          if (error instanceof AstirError) return;
          throw error;
        }
        expect(v.safeParse(schema, options).issues).toBeUndefined();
      }),
    );
  });
});
