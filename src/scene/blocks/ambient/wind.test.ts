import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { describeWith } from '../../../../test/support/needs.js';
import { check } from '../../../check/index.js';
import { createScene, recordScene, type SceneDescription } from '../../../index.js';

const SEEDS = Array.from({ length: process.env.ASTIR_FUZZ ? 20 : 2 }, (_, at) => at + 1);
const RATE = 10;

/** With `late` that many samples behind. */
function correlation(early: number[], late: number[], lag = 0): number {
  if (lag < 0) return correlation(late, early, -lag);
  const count = early.length - lag;
  let [x, y, xx, yy, xy] = [0, 0, 0, 0, 0];
  for (let at = 0; at < count; at++) {
    const [a, b] = [early[at], late[at + lag]];
    [x, y, xx, yy, xy] = [x + a, y + b, xx + a * a, yy + b * b, xy + a * b];
  }
  return (count * xy - x * y) / Math.sqrt((count * xx - x * x) * (count * yy - y * y));
}

describeWith(['shared'], 'reeds.yaml', () => {
  test.each(SEEDS)('gusts cross the row, and check calls it alive: seed %d', async (seed) => {
    const text = readFileSync('../shared/planned/reeds.yaml', 'utf8');
    const scene = await createScene(text, { seed });
    const bends = scene.channels('reeds.*.bend');
    const rows = bends.map((): number[] => []);
    for (let row = 0; row < 300 * RATE; row++) {
      scene.seek(row / RATE);
      bends.forEach((channel, index) => rows[index].push(channel.read() as number));
    }
    const lags = Array.from({ length: 301 }, (_, at) => at - 150);
    const at = (a: number, b: number) => lags.map((lag) => correlation(rows[a], rows[b], lag));
    expect(rows).toHaveLength(48);
    for (let index = 1; index < 48; index++)
      expect(correlation(rows[index - 1], rows[index])).toBeGreaterThan(0.6);
    for (const first of [0, 15, 31]) {
      const likeness = at(first, first + 16);
      const delay = lags[likeness.indexOf(Math.max(...likeness))] / RATE;
      expect(Math.abs(delay / (320 / 160) - 1)).toBeLessThan(0.3);
    }
    expect(Math.max(...at(0, 47).map(Math.abs))).toBeLessThan(0.5);
    const trace = await recordScene(await createScene(text, { seed }));
    expect(check(trace)).toMatchObject({ verdict: 'alive' });
  });
});

const meadow = (changes: object = {}): SceneDescription => ({
  version: 1,
  wind: { strength: 0 },
  actors: {
    grass: { place: { at: [100, 300] }, ambient: { bend: true, pushedBy: ['stone'] } },
    far: { place: { at: [500, 300] }, ambient: { bend: true } },
    stone: { place: { at: [80, 290] } },
  },
  ...changes,
});

test('actors and the pointer push, the wind can be changed, and a save holds it all', async () => {
  const scene = await createScene(meadow());
  const read = () => scene.channels('*.bend').map((channel) => channel.read() as number);
  scene.send({ type: 'pointer', value: [520, 200] });
  scene.seek(3);
  expect(read().map(Math.sign)).toEqual([1, -1]);
  scene.send({ type: 'pointer', value: null });
  scene.send({ type: 'wind', value: { strength: 1, gusts: 0 } });
  scene.seek(4);
  const resumed = await createScene(meadow(), { resume: scene.snapshot() });
  for (const each of [scene, resumed]) each.seek(7);
  expect(resumed.hash()).toBe(scene.hash());
  expect(read()[1]).toBeGreaterThan(4);
});

test.each([
  [{ wind: { direction: [0, 0] } }, /wind\.direction.*not zero/],
  [{ wind: { speed: -5 } }, /wind\.speed/],
  [{ wind: { direction: [1, 0, 1] } }, /wind\.direction.*in 2D/],
  [{ actors: { a: { ambient: { bend: true, pushedBy: ['b'] } } } }, /pushedBy.*"b"/],
])('refuses %j', async (changes, message) => {
  await expect(createScene(meadow(changes))).rejects.toThrow(message);
});
