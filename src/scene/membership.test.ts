import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createScene } from './create-scene.js';

const files = { read: async (path: string) => readFileSync(path) };
const herd = (count = 3) =>
  createScene(
    {
      version: 1,
      actors: {
        b: {
          count,
          place: { sphere: { at: [0, 0, 0], radius: 5 } },
          flock: { preset: 'herd' },
          motion: { model: 'examples/assets/character.glb' },
          idle: { loop: ['idle', 'wave'], interval: [0.2, 2] },
          ambient: { sway: true },
        },
      },
    },
    { files },
  );
const valueOf = (scene, name: string) => scene.channels(name)[0].value();

async function changed() {
  const scene = await herd();
  scene.seek(0.5);
  scene.send({ to: 'b', type: 'remove', value: 0 });
  scene.send({ to: 'b', type: 'add', value: 2 });
  return scene;
}

test('skeletons, idle and ambient stay with their boids through add and remove', async () => {
  const [scene, untouched] = [await changed(), await herd()];
  const sources = new Set<string>();
  scene.on('start', ({ source }) => sources.add(source));
  for (let time = 1; time < 6; time++) {
    for (const each of [scene, untouched]) each.seek(time);
    for (const name of ['b.2.sway', 'b.2.clip'])
      expect(valueOf(scene, name)).toBe(valueOf(untouched, name));
    for (const id of [1, 2, 3, 4])
      expect(Math.abs(valueOf(scene, `b.${id}.x`) - valueOf(scene, `b.${id}.head.x`))).toBeLessThan(
        0.5,
      );
  }
  expect([valueOf(scene, 'b.0.head.x'), valueOf(scene, 'b.0.clip')]).toEqual([NaN, '']);
  expect([...sources].sort()).toEqual(['b.1', 'b.2', 'b.3', 'b.4']);
  expect(Object.keys(scene.explain('b.4'))).toEqual(['motion', 'flock', 'idle', 'ambient']);
});

test('a save of them resumes to the bit, and opens under another count', async () => {
  const [scene, same, more] = [await changed(), await herd(), await herd(5)];
  scene.send({ to: 'b.4', type: 'interrupt', value: 'wave' });
  for (const each of [same, more]) each.restore(scene.snapshot());
  expect(same.hash()).toBe(scene.hash());
  for (const each of [scene, same, more]) each.seek(2);
  expect(same.hash()).toBe(scene.hash());
  const poses = more.drawables().find(({ kind }) => kind === 'poses') as never as Record<
    string,
    []
  >;
  expect(poses.matrices.length / 16 / poses.joints.length).toBe(6);
});
