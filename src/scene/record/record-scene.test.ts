import { expect, test } from 'vitest';
import { rejectionOf } from '../../../test/support/errors.js';
import { check } from '../../check/index.js';
import { createScene } from '../create-scene.js';
import { recordScene } from './index.js';

async function record(actors: object, rest: object = {}, seconds?: number) {
  const scene = await createScene({ version: 1, actors, ...rest } as never);
  return recordScene(scene, { seconds }).finally(() => scene.dispose());
}

const kindsOf = async (...scene: Parameters<typeof record>) =>
  check(await record(...scene)).findings.map(({ kind }) => kind);

const cat = (interval: unknown, every: object) => ({
  cat: {
    idle: {
      clips: { swish: 1.2, yawn: 1.8 },
      loop: 'swish',
      interval,
      breaks: [{ play: 'yawn', every }],
    },
  },
});
const BIRDS = {
  count: 5000,
  place: {
    box: [
      [0, 0],
      [4000, 4000],
    ],
  },
  flock: { sight: { radius: 10 } },
};

test('a cat is judged by what it does', async () => {
  expect(await kindsOf(cat([2, 4], { turns: [2, 5] }))).toEqual([]);
  expect(await kindsOf(cat(3, { turns: [2, 5] }))).toEqual(['metronome']);
  expect(await kindsOf(cat([2, 4], { turns: 3 }))).toEqual(['fixed-pattern']);
  expect(await kindsOf(cat([2, 4], { seconds: [4000, 5000] }))).toEqual(['never-plays']);
});

test("the scene's groups excuse their channels, and must name some", async () => {
  const ticking = cat(3, { turns: 3 });
  expect(await kindsOf(ticking, { check: { groups: [['cat.*']] } })).toEqual([]);
  const error = await rejectionOf(record(ticking, { check: { groups: [['cta.clip']] } }));
  expect(error.message).toContain('Did you mean "cat.clip"?');
});

test('a flock is one thing, of which a few boids are watched for a minute', async () => {
  const trace = await record({ birds: { ...BIRDS, count: 300 } });
  expect([trace.channels.length, trace.time[trace.time.length - 1]]).toEqual([4 * 6, 60]);
  expect(check(trace)).toMatchObject({ verdict: 'alive', independentPeriods: 1 });
});

test('a great crowd is sampled, with a note', async () => {
  const trace = await record(
    { lamps: { count: 5000, ambient: { sway: true } }, birds: BIRDS },
    {},
    0.2,
  );
  expect(trace.channels).toHaveLength(500 + 4 * 6);
  expect(trace.notes).toEqual([expect.stringContaining('5000 copies of lamps')]);
});

test('a scene in which nothing moves is still', async () => {
  expect(check(await record({ rock: { look: { shape: 'box' } } })).verdict).toBe('still');
});

test.each([
  ['a block', '2o$2o!', 10, 'still'],
  ['a cell that dies', 'o!', 10, 'still'],
  ['a paused blinker', '3o!', 0, 'still'],
  ['a blinker in step with the samples', '3o!', 30, 'alive'],
  ['a glider', 'bo$2bo$3o!', 4, 'alive'],
])('Life moves only if its cells do: %s', async (_, cells, generationsPerSecond, verdict) => {
  const life = { pattern: `x = 3, y = 3\n${cells}`, generationsPerSecond };
  expect(check(await record({ field: { life } })).verdict).toBe(verdict);
});

test('progress is reported, and can stop the work', async () => {
  const scene = await createScene({ version: 1, actors: cat(3, { turns: 3 }) } as never);
  const onProgress = (fraction: number) => fraction >= 0.5 && Promise.reject(new Error('enough'));
  await expect(recordScene(scene, { seconds: 100, onProgress })).rejects.toThrow('enough');
  expect(scene.time).toBe(50);
});
