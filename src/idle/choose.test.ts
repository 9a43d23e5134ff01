import { expect, test } from 'vitest';
import { createIdle } from './index.js';
import {
  CAT,
  extremes,
  namesOf,
  only,
  record,
  run,
  secondsBetween,
  share,
  turnsBetween,
} from './testing/record.js';

const clips = { a: 1, b: 1, c: 1 };

test('clips are chosen by weight', () => {
  const names = namesOf(run({ clips, loop: { a: 3, b: 1, c: 0 } }, 5000));
  expect(share(names, 'a')).toBeCloseTo(0.75, 1);
  expect(names).not.toContain('c');
});

test('35% of yawns lead to a stretch, which plays at once and is not a turn', () => {
  const events = run({ ...CAT, breaks: [{ ...CAT.breaks[0], next: { stretch: 0.35 } }] }, 36_000);
  const stretches = only(events, 'stretch');
  expect(Math.abs(stretches.length / only(events, 'yawn').length - 0.35)).toBeLessThan(0.025);
  for (const stretch of stretches.slice(0, 100)) {
    const before = events[events.indexOf(stretch) - 1];
    expect([before.name, stretch.cause]).toEqual(['yawn', 'follow-up']);
    expect(stretch.time - before.time).toBeCloseTo(1.8, 9);
  }
  const turns = events.filter(({ cause }) => cause !== 'follow-up');
  expect(extremes(turnsBetween(turns, 'yawn'))).toEqual([2, 5]);
});

test("a clip's own follow-ups chain", () => {
  const chained = { a: { seconds: 1, next: { b: 1 } }, b: { seconds: 1, next: { c: 1 } }, c: 1 };
  expect(namesOf(run({ clips: chained, loop: 'a' }, 20)).join('')).toMatch(/^(abc){6}/);
});

test('no-repeat never picks a clip twice running', () => {
  const played = namesOf(run({ clips, loop: ['a', 'b', 'c'], pick: 'no-repeat' }, 500)).join('');
  expect(played).not.toMatch(/(.)\1/);
  expect(played).toMatch(/aba/);
});

test('shuffle plays all before any comes again, with no repeat across bags', () => {
  const played = namesOf(run({ clips, loop: ['a', 'b', 'c'], pick: 'shuffle' }, 500)).join('');
  const bags = played.match(/.../g);
  for (const bag of bags) expect([...bag].sort().join('')).toBe('abc');
  expect(new Set(bags).size).toBe(6);
  expect(played).not.toMatch(/(.)\1/);
});

test('a cooldown bars a clip from loops and follow-ups, but does not make a break late', () => {
  const cooled = { ...clips, b: { seconds: 1, cooldown: 10 } };
  for (const use of [{ loop: ['a', 'b'] }, { loop: 'b' }, { loop: 'a', next: { b: 1 } }]) {
    const [least] = extremes(secondsBetween(only(run({ clips: cooled, ...use }, 500), 'b')));
    expect(least).toBeGreaterThan(11 - 1e-6);
    expect(least).toBeLessThan(13);
  }
  const turns = run({ clips: cooled, loop: 'a', breaks: [{ play: 'b', every: { turns: 3 } }] }, 99);
  expect(extremes(turnsBetween(turns, 'b'))).toEqual([3, 3]);
});

test('rate and repeat are drawn for each play, and set its length', () => {
  const events = run(
    { clips: { a: { seconds: 1, rate: [0.5, 2] } }, loop: 'a', repeat: [2, 4] },
    999,
  );
  expect(new Set(events.map(({ repeat }) => repeat))).toEqual(new Set([2, 3, 4]));
  const [slowest, fastest] = extremes(events.map(({ rate }) => rate));
  expect([slowest, fastest]).toEqual([expect.closeTo(0.5, 1), expect.closeTo(2, 1)]);
  secondsBetween(events).forEach((gap, at) => {
    expect(gap).toBeCloseTo(events[at].repeat / events[at].rate, 9);
  });
});

test('weights read the live parameters of each copy', () => {
  const idle = createIdle({
    clips,
    count: 3,
    stepsPerSecond: 1,
    params: { energy: 0, mood: 'calm' },
    loop: {
      a: 1,
      b: { param: 'energy', weights: [0, 6] },
      c: { param: 'mood', weights: { happy: 1 } },
    },
  });
  idle.set({ params: { mood: 'toString' } }, 0);
  idle.set({ params: { energy: 0.5 } }, 1);
  idle.set({ params: { mood: 'happy' } }, 2);
  const events = record(idle);
  idle.seek(2000);
  const [first, second, third] = [0, 1, 2].map((i) => namesOf(events.filter((e) => e.index === i)));
  expect(share(first, 'a')).toBe(1);
  expect(share(second, 'b')).toBeCloseTo(0.75, 1);
  expect(share(third, 'c')).toBeCloseTo(0.5, 1);
  expect(idle.params(1)).toEqual({ energy: 0.5, mood: 'calm' });
});

test.each([
  [[0.5, 1], 0.5, 0.4],
  [3, 3, 4],
  [['sad', 'glum'], 'glum', 'glad'],
  ['sad', 'sad', 'glad'],
  [true, true, false],
])('the condition %j holds for %j and not for %j', (wanted, yes, no) => {
  const when = { x: wanted };
  const onBreak = { clips, loop: 'a', breaks: [{ play: 'b', every: { turns: 2 }, when }] };
  const onClip = { clips: { a: 1, b: { seconds: 1, when } }, loop: ['a', 'b'] };
  for (const options of [onBreak, onClip]) {
    expect(namesOf(run({ ...options, params: { x: yes } }, 20))).toContain('b');
    expect(namesOf(run({ ...options, params: { x: no } }, 20)).join('')).toBe('a'.repeat(20));
  }
});

test('the presets blink, sometimes twice, breathe, glance and shift weight', () => {
  const presets = ['blink', 'breathe', 'glance', 'shift'];
  const layers = Object.fromEntries(presets.map((preset) => [preset, { preset }]));
  const events = run({ layers }, 3600);
  const [blinks, breaths, glances, shifts] = presets.map((p) =>
    events.filter((e) => e.layer === p),
  );
  expect(blinks.length / 60).toBeGreaterThan(14);
  expect(blinks.length / 60).toBeLessThan(22);
  expect(
    share(
      blinks.map(({ cause }) => cause),
      'follow-up',
    ),
  ).toBeCloseTo(0.12, 1);
  expect(breaths.length / 60).toBeCloseTo(15, 0);
  expect(new Set(namesOf(glances))).toEqual(new Set(['glance-left', 'glance-right']));
  expect(extremes(turnsBetween(shifts, 'shift-left'))).toEqual([2, 2]);
});

test('a preset keeps to the interval that it is given', () => {
  const events = run({ layers: { eyes: { preset: 'glance', interval: [20, 22] } } }, 2000);
  expect(extremes(secondsBetween(events)).map(Math.round)).toEqual([20, 22]);
});

test('a preset can play your own clips', () => {
  const events = run({ clips, layers: { eyes: { preset: 'blink', play: 'b' } } }, 600);
  expect(new Set(events.map((e) => `${e.name} ${e.cause}`))).toEqual(
    new Set(['b break', 'b follow-up']),
  );
});
