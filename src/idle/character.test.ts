import { describe, expect, test } from 'vitest';
import { createIdle } from './index.js';
import {
  CAT,
  EYES,
  extremes,
  namesOf,
  only,
  record,
  run,
  secondsBetween,
  stepTo,
} from './testing/record.js';

const withClips = (clips, more = {}) => ({ ...CAT, clips: { ...CAT.clips, ...clips }, ...more });
const told = (events) => events.map(({ type, name }) => `${type} ${name}`);

describe('layers', () => {
  test('a new layer changes nothing on the body', () => {
    const body = run({ ...CAT, layers: EYES }, 600).filter(({ layer }) => !layer);
    expect(body).toEqual(run(CAT, 600));
  });

  test('a claim cuts a blink short and suspends blinking', () => {
    const options = withClips({ yawn: { seconds: 1.8, claims: ['eyes'] } }, { layers: EYES });
    const idle = createIdle(options);
    const [body, eyes] = idle.channels();
    const seen = new Set();
    while (idle.time < 600) {
      idle.step();
      seen.add(`${body.read(0, idle.time)}+${eyes.read(0, idle.time)}`);
    }
    expect([...seen].sort()).toEqual(['+', '+blink', 'swish+', 'swish+blink', 'yawn+']);
  });

  test('an expression on a later layer can claim an earlier one, and the body keeps its rest', () => {
    const smile = { seconds: 1, claims: ['eyes', 'body'] };
    const idle = createIdle(
      withClips({ smile, sit: 1 }, { rest: 'sit', layers: { ...EYES, face: {} } }),
    );
    const events = record(idle);
    idle.hold('smile', { layer: 'face' });
    idle.seek(60);
    expect(namesOf(events)).toEqual(['smile']);
    expect(idle.pose()?.clip).toBe('sit');
    idle.hold(null);
    idle.seek(70);
    expect(namesOf(events)).toEqual(expect.arrayContaining(['blink', 'swish']));
  });
});

describe('interrupts', () => {
  test('a cat clicked every two seconds makes the same choices, and still yawns', () => {
    const idle = createIdle(CAT);
    const events = record(idle);
    for (let time = 2; time <= 120; time += 2) {
      idle.interrupt('startle');
      idle.seek(time);
    }
    const own = namesOf(events.filter(({ cause }) => cause !== 'interrupt'));
    expect(only(events, 'startle')).toHaveLength(60);
    expect(only(events, 'yawn').length).toBeGreaterThan(4);
    expect(own).toEqual(namesOf(run(CAT, 60 * 1.4)));
  });

  test('a long loop that is cut short starts again soon after, with copies still apart', () => {
    const idle = createIdle({ clips: { sway: 10, startle: 0.5 }, loop: 'sway', count: 20 });
    idle.seek(12);
    const events = record(idle);
    idle.interrupt('startle');
    idle.seek(12.75);
    expect(new Set(only(events, 'sway').map(({ time }) => time)).size).toBe(20);
  });

  test('a clip resists up to its priority', () => {
    const idle = createIdle(withClips({ yawn: { seconds: 1.8, resists: 2 } }));
    stepTo(idle, 'yawn');
    const events = record(idle, '*');
    idle.interrupt('startle', { priority: 2 });
    idle.interrupt('stretch', { priority: 3 });
    idle.interrupt('startle', { priority: 2.5 });
    idle.interrupt('startle', { priority: 3 });
    idle.step();
    expect(told(events)).toEqual([
      ...['refuse startle', 'end yawn', 'start stretch'],
      ...['refuse startle', 'end stretch', 'start startle'],
    ]);
  });

  test('goes to the layer that plays the clip, and to one copy', () => {
    const idle = createIdle({ ...CAT, layers: EYES, count: 3, intensity: 0 });
    const events = record(idle);
    idle.interrupt('blink', { index: 2 });
    idle.step();
    expect(events).toMatchObject([{ time: 0, name: 'blink', layer: 'eyes', index: 2 }]);
  });

  test('a listener may interrupt', () => {
    const idle = createIdle(CAT);
    idle.on('start', ({ name }) => name === 'yawn' && idle.interrupt('startle'));
    const { time } = stepTo(idle, 'yawn');
    expect(stepTo(idle, 'startle').time - time).toBeLessThan(1 / 60);
  });

  test('a hold waits for a clip that resists, loops, and comes back after an interrupt', () => {
    const idle = createIdle(withClips({ yawn: { seconds: 1.8, resists: 1 }, walk: 0.5 }));
    const yawn = stepTo(idle, 'yawn');
    const events = record(idle);
    idle.hold('walk');
    idle.seek(30);
    idle.hold('walk');
    idle.interrupt('startle');
    idle.seek(60);
    expect(namesOf(events)).toEqual(['walk', 'startle', 'walk']);
    expect(events[0].time).toBeCloseTo(yawn.time + 1.8, 9);
    expect(idle.pose()).toEqual({ clip: 'walk', time: expect.closeTo(0.4, 6) });
    idle.hold(null);
    expect(stepTo(idle, 'swish').time).toBeLessThan(64);
  });
});

describe('stages', () => {
  const sleepy = withClips(
    { curl: 1, sleep: { seconds: 3, claims: ['eyes'] }, sigh: 1 },
    {
      layers: EYES,
      breaks: [{ play: 'sigh', every: { turns: 2 }, when: { stage: 'bored' } }],
      stages: {
        asleep: { after: 120, enter: 'curl', rest: 'sleep', still: true },
        bored: { after: 30, interval: [6, 8] },
      },
    },
  );

  test('left alone it grows bored, then sleeps until it is disturbed', () => {
    const idle = createIdle(sleepy);
    const [starts, stages] = [record(idle), record(idle, 'stage')];
    idle.seek(600);
    expect(stages).toMatchObject([
      { name: 'bored', time: 30 },
      { name: 'asleep', time: 120 },
    ]);
    const bored = starts.filter(({ time, layer }) => !layer && time > 30 && time < 120);
    expect(extremes(secondsBetween(bored))[0]).toBeGreaterThan(6);
    expect(only(starts, 'sigh')[0].time).toBeGreaterThan(30);
    expect(only(starts, 'curl')).toHaveLength(1);
    expect(starts.at(-1).time).toBeLessThan(123);
    expect(idle.pose()?.clip).toBe('sleep');
    idle.interrupt('startle');
    idle.seek(640);
    expect(stages.slice(2)).toMatchObject([{ name: 'alert', time: 600 }, { time: 630 }]);
    expect(namesOf(starts.filter(({ time }) => time > 600))).toContain('blink');
  });

  test('a wait from a slower stage does not outlast waking', () => {
    const idle = createIdle({ ...CAT, stages: { bored: { after: 10, interval: [100, 200] } } });
    idle.seek(20);
    const events = record(idle);
    idle.wake();
    idle.seek(20.25);
    expect(events).toHaveLength(1);
  });

  test('a still stage ends a chain of follow-ups', () => {
    const stages = { asleep: { after: 9, still: true } };
    const events = run(withClips({ swish: { seconds: 1, next: { swish: 1 } } }, { stages }), 30);
    expect(events.at(-1).time).toBeCloseTo(8.5, 0);
  });

  test('why() tells of the next stage', () => {
    const idle = createIdle(sleepy);
    idle.seek(40);
    expect(idle.why().text).toMatch(/^bored, left alone for 40 s; asleep in 80 s\n/);
  });

  test('waking and holding keep it alert', () => {
    const idle = createIdle(sleepy);
    const stages = record(idle, 'stage');
    idle.seek(20);
    idle.wake();
    idle.seek(45);
    idle.hold('sigh');
    idle.seek(200);
    idle.hold(null);
    idle.seek(240);
    expect(stages).toMatchObject([{ name: 'bored', time: 230 }]);
  });

  test('copies nod off at different times within a range', () => {
    const events = run({ ...CAT, count: 50, stages: { asleep: { after: [10, 20] } } }, 30, 'stage');
    const times = events.map(({ time }) => time);
    expect(new Set(times).size).toBe(50);
    expect(extremes(times).map(Math.round)).toEqual([10, 20]);
  });
});

describe('intensity', () => {
  test('at a half, waits are twice as long and clips are not', () => {
    const [full, half] = [run(CAT, 100), run({ ...CAT, intensity: 0.5 }, 200)];
    expect(half.map(({ time }) => time / 2)).toEqual(full.map((e) => expect.closeTo(e.time, 9)));
    expect(half.map(({ seconds }) => seconds)).toEqual(full.map((e) => expect.closeTo(e.seconds)));
  });

  test('at 0 a clip finishes, the rest stands still, and nothing piles up', () => {
    const idle = createIdle(withClips({ sit: 2 }, { rest: 'sit' }));
    const { time } = stepTo(idle, 'yawn');
    const events = record(idle, '*');
    idle.set({ intensity: 0 });
    idle.seek(50);
    const pose = idle.pose();
    idle.seek(100.3);
    expect(told(events)).toEqual(['end yawn', 'rest sit']);
    expect(events[0].time).toBeCloseTo(time + 1.8, 9);
    expect(idle.pose()).toEqual(pose);
    idle.set({ intensity: 1 });
    expect(stepTo(idle, 'swish').time).toBeGreaterThan(102);
  });
});
