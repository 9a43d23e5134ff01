import { expect, test, vi } from 'vitest';
import { sceneOf, worldOfScene } from '../blocks/agent/testing/scenes.js';

test('a sound sent to a scene is made once, however many actors have agents', async () => {
  const scene = await sceneOf(' { cat: { agent: {} }, dog: { agent: {} } }');
  const sound = vi.spyOn(worldOfScene(scene).population.world, 'sound');
  for (const name of ['bang', 'bell']) scene.send({ type: 'sound', value: { name, at: [1, 1] } });
  expect(sound.mock.calls.map(([name]) => name)).toEqual(['bang', 'bell']);
});
