/** @module-tag slow */
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ROOT } from '../../../../scripts/paths.js';
import { astir } from '../../../../test/support/cli.js';
import { rejectionOf } from '../../../../test/support/errors.js';
import { describeWith, sharedPath } from '../../../../test/support/needs.js';
import type { Flock } from '../../../flock/index.js';
import {
  boidsOf,
  centreOf,
  largestGroup,
  run,
  statistics,
} from '../../../flock/testing/measure.js';
import { loadScene } from '../../../hosts/node/index.js';
import { createScene, type Scene, type SceneEvent } from '../../../index.js';

const flockOf = (scene: Scene, id = 'birds') => scene.actor(id).systems.get('flock') as Flock;
const sceneOf = (actors: object) =>
  createScene({ version: 1, stage: { width: 960, height: 540 }, actors });

describeWith(['shared'], 'the contract scenes', () => {
  test('flock-10k.yaml reaches local polarisation above 0.9 in 600 steps', async () => {
    const flock = flockOf(await loadScene(sharedPath('scenes/flock-10k.yaml')));
    expect(statistics(flock, 1).polarisation).toBeLessThan(0.4);
    const { polarisation, nearest } = statistics(run(flock, 600), 1);
    expect([polarisation > 0.9, nearest > 0.3]).toEqual([true, true]);
  });

  test.each(['flock-10k.yaml', 'first.yaml'])(
    '%s has one hash on one thread, two and the twin',
    (name) => {
      const hashes = [[], ['--threads', '2'], ['--kernel', 'plain']].map((flags) => {
        const { json, stderr } = astir(
          'run',
          sharedPath('scenes', name),
          '--seconds',
          '0.2',
          '--json',
          ...flags,
        );
        expect(stderr).toBe('');
        return json().hash;
      });
      expect(new Set(hashes).size).toBe(1);
    },
  );

  const seeds = Array.from(
    { length: Number(process.env.ASTIR_FUZZ) || 8 },
    (_, index) => index + 1,
  );
  test.each(seeds)('in pillar.yaml the flock parts, misses and rejoins (seed %i)', async (seed) => {
    const flock = flockOf(await loadScene(sharedPath('scenes/pillar.yaml'), { seed }));
    const sides = new Map<number, boolean>();
    let closest = Infinity;
    run(flock, 14 * 60, () => {
      for (const { id, x, z } of boidsOf(flock)) {
        closest = Math.min(closest, Math.hypot(x, z));
        if (x > 0 && !sides.has(id)) sides.set(id, z > 0);
      }
    });
    const left = [...sides.values()].filter(Boolean).length;
    expect(Math.min(left, sides.size - left) / 500).toBeGreaterThan(0.15);
    expect(closest).toBeGreaterThan(2);
    expect(Math.min(...boidsOf(flock).map(({ x }) => x))).toBeGreaterThan(2);
    expect(largestGroup(flock, 1)).toBeGreaterThan(0.9);
  });
});

describe('in a scene', () => {
  test('a flock has coherent channels, a look and its obstacles to draw', async () => {
    const obstacles = [{ sphere: { at: [9, 9], radius: 5 } }];
    const scene = await sceneOf({ fish: { count: 2, flock: { preset: 'fish', obstacles } } });
    const channels = scene.channels('fish.1.*');
    expect(channels.map(({ name }) => name.slice(7))).toEqual(['x', 'y', 'z', 'vx', 'vy', 'vz']);
    expect(channels.every(({ coherent }) => coherent)).toBe(true);
    expect(scene.drawables()).toMatchObject([
      { kind: 'shapes' },
      { kind: 'instances', shape: 'fish' },
    ]);
    expect(scene.explain('fish.1').flock.text).toMatch(/^Boid 1/);
  });

  test('starlings with no bounds keep to the stage', async () => {
    const scene = await sceneOf({ birds: { count: 300, flock: { preset: 'starlings' } } });
    for (let time = 0; time < 60; time += 5) {
      scene.seek(time);
      const [x, y] = centreOf(flockOf(scene));
      expect([x > 0 && x < 960, y > -40 && y < 580]).toEqual([true, true]);
    }
  });

  test('a target is the pointer, a later actor or one of its copies', async () => {
    const boid = (arrive: string) => ({ place: { at: [0, 0] }, flock: { arrive } });
    const posts = {
      place: {
        points: [
          [200, 0],
          [0, 300],
        ],
      },
    };
    const scene = await sceneOf({
      a: boid('pointer'),
      b: boid('posts'),
      c: boid('posts.1'),
      posts,
    });
    scene.send({ type: 'pointer', value: [-90, 40] });
    scene.seek(15);
    const ends = ['a', 'b', 'c'].map((id) =>
      centreOf(flockOf(scene, id))
        .slice(0, 2)
        .map((part) => Math.round(part) + 0),
    );
    expect(ends).toEqual([
      [-90, 40],
      [200, 0],
      [0, 300],
    ]);
  });

  test('idle layers and ambient motion go on top of a flock, also after boids come and go', async () => {
    const idle = { clips: { flap: 0.4 }, loop: 'flap' };
    const scene = await sceneOf({
      birds: { count: 20, flock: {}, idle, ambient: { breathe: true } },
    });
    for (const input of [
      { type: 'add', value: 50 },
      { type: 'remove', value: [0, 1, 69] },
    ]) {
      scene.send({ to: 'birds', ...input });
      scene.seek(scene.time + 1);
      const [{ figures }] = scene.drawables() as { figures: ReturnType<Flock['figures']> }[];
      expect(figures.count).toBe(flockOf(scene).count);
      expect(figures.position.subarray(0, 9)).toEqual(
        flockOf(scene).figures().position.subarray(0, 9),
      );
      expect(new Set(figures.brightness).size).toBeGreaterThan(15);
    }
  });

  test('an unknown target is an error with a line and the nearest name', async () => {
    const text = 'version: 1\nactors:\n  hawk: {}\n  birds:\n    flock:\n      flee: hwak\n';
    expect((await rejectionOf(createScene(text, { file: 'sky.yaml' }))).message).toMatch(
      /^sky.yaml:6:\d+: actors.birds.flock.flee: unknown target "hwak". Did you mean "hawk"/,
    );
  });

  test('fish.yaml has catches, and resumes exactly', async () => {
    const file = join(ROOT, 'examples/fish.yaml');
    const first = await loadScene(file);
    const events: SceneEvent[] = [];
    first.on('catch', (event) => events.push(event));
    first.seek(40);
    expect(events[0]).toMatchObject({ source: 'pike', name: 'school' });
    const second = await loadScene(file, { resume: first.snapshot() });
    for (let step = 0; step < 20; step++) {
      [first, second].forEach((scene) => scene.step());
      expect(second.hash()).toBe(first.hash());
    }
  });
});
