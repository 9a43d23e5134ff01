/** @module-tag slow */
import { expect, test } from 'vitest';
import { errorOf, rejectionOf } from '../../../../test/support/errors.js';
import { describeWith, sharedPath } from '../../../../test/support/needs.js';
import type { Ambient } from '../../../ambient/index.js';
import type { InstancesDrawable } from '../../../core/draw/drawing.js';
import { loadScene } from '../../../hosts/node/index.js';
import { createScene, type ActorDescription, type Scene } from '../../../index.js';

const sceneOf = (it: ActorDescription) => createScene({ version: 1, actors: { it } });
const drawn = (scene: Scene) => scene.drawables().at(-1) as InstancesDrawable;
const ambientOf = (scene: Scene, id = 'it') => scene.actor(id).systems.get('ambient') as Ambient;

test('what sways is a lamp on its hook, and what drifts is a glow', async () => {
  const lamp = await sceneOf({ place: { at: [100, 20] }, ambient: { sway: { degrees: 6 } } });
  lamp.seek(3);
  const { shape, figures } = drawn(lamp);
  expect([shape, ...figures.position]).toEqual(['lamp', 100, 20, 0]);
  expect((figures.rotation[0] * 180) / Math.PI).toBeCloseTo(ambientOf(lamp).value('sway'), 4);
  expect(drawn(await sceneOf({ ambient: { drift: true } })).shape).toBe('glow');
});

test('on top of a flock, it adds to the birds and changes nothing about them', async () => {
  const birds = { count: 30, flock: {} };
  const plain = await sceneOf(birds);
  const lively = await sceneOf({ ...birds, ambient: { drift: true, breathe: { of: 'scale' } } });
  for (const scene of [plain, lively]) scene.seek(2);
  const [under, over] = [plain, lively].map(drawn);
  const added = (channel: string) => ambientOf(lively).value(channel, 7);
  expect(over.shape).toBe(under.shape);
  expect(over.figures.position[21] - under.figures.position[21]).toBeCloseTo(added('driftX'), 3);
  expect(over.figures.scale[7] / under.figures.scale[7]).toBeCloseTo(added('breathe'), 5);
});

test('the dial applies at once before the first step, and eases after', async () => {
  const scene = await sceneOf({ ambient: { intensity: 0.5 } });
  scene.send({ type: 'intensity', value: 0 });
  expect(drawn(scene).figures.rotation[0]).toBe(0);
  scene.seek(1);
  scene.send({ type: 'intensity', value: 1 });
  scene.seek(1.5);
  expect(ambientOf(scene).why().intensity).toBeCloseTo(0.25);
  expect(errorOf(() => scene.send({ to: 'it.0', type: 'intensity', value: 0 })).code).toBe(
    'unsupported',
  );
});

test('parallax follows its own source only, and goes home when the pointer leaves', async () => {
  const scene = await sceneOf({ ambient: { parallax: { depth: 0.5, distance: 20 } } });
  const shiftAfter = (type: string, value: unknown) => {
    scene.send({ type, value });
    scene.seek(scene.time + 1);
    return ambientOf(scene).value('parallaxX');
  };
  expect(shiftAfter('pointer', [960, 270])).toBe(10);
  expect(shiftAfter('camera', [-500, 0])).toBe(10);
  expect(shiftAfter('pointer', null)).toBe(0);
});

test('a mistake names its line', async () => {
  const text = 'version: 1\nactors:\n  it:\n    ambient:\n      rarely:\n        flikcer: true\n';
  const error = await rejectionOf(createScene(text, { file: 'a.yaml' }));
  expect(error.message).toMatch(/^a\.yaml:6.*actors\.it\.ambient\.rarely\.flikcer.*"flicker"/);
});

describeWith(['shared'], 'lamps.yaml over an hour', () => {
  const RATE = 10;
  const SEEDS = Number(process.env.ASTIR_FUZZ ?? 100);

  /** Radians of each lamp, `RATE` times a second. */
  async function record(seed: number) {
    const lamps = ambientOf(await loadScene(sharedPath('scenes/lamps.yaml'), { seed }), 'lamps');
    const row = new Float64Array(5);
    const sways = Array.from({ length: 5 }, () => new Float64Array(3600 * RATE));
    for (let at = 0; at < 3600 * RATE; at++) {
      lamps.values('sway', row, at / RATE);
      for (let lamp = 0; lamp < 5; lamp++) sways[lamp][at] = (row[lamp] * Math.PI) / 180;
    }
    return sways;
  }

  function longestAgreement([a, b, c, d, e]: Float64Array[]) {
    let [run, longest] = [0, 0];
    for (let at = 0; at < a.length; at++) {
      const high = Math.max(a[at], b[at], c[at], d[at], e[at]);
      run = high - Math.min(a[at], b[at], c[at], d[at], e[at]) < 0.01 ? run + 1 : 0;
      longest = Math.max(longest, run);
    }
    return longest / RATE;
  }

  /** Lags are half a second apart, so each is near enough to any peak of a 6 s swing to see it. */
  function bestRepeat(sways: Float64Array[]) {
    const correlation = (lag: number) => {
      let sum = 0;
      for (const sway of sways) {
        for (let at = lag; at < sway.length; at += 13) sum += sway[at] * sway[at - lag];
      }
      return sum / (sways[0].length - lag);
    };
    let best = 0;
    for (let lag = 30 * RATE; lag <= 600 * RATE; lag += RATE / 2) {
      best = Math.max(best, Math.abs(correlation(lag)));
    }
    return best / correlation(0) / Math.cos((2 * Math.PI * 0.25) / 6.2);
  }

  test('on 99% of seeds the lamps never line up, and the row never repeats', async () => {
    const results = [];
    for (let seed = 1; seed <= SEEDS; seed++) {
      const sways = await record(seed);
      results.push({ seed, agreement: longestAgreement(sways), repeat: bestRepeat(sways) });
    }
    const failures = results.filter(({ agreement, repeat }) => agreement >= 1.5 || repeat >= 0.5);
    expect(failures.length, JSON.stringify(failures)).toBeLessThanOrEqual(SEEDS / 100);
  });
});
