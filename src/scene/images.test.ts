import { expect, test, vi } from 'vitest';
import { memoryFiles } from '../core/io/files.js';
import { createScene } from './create-scene.js';

test('an image is read once for the scene and its painter, and afresh after that', async () => {
  const files = { read: vi.fn(memoryFiles({ 'a.png': 'pixels' }).read), addressOf: (p) => `/${p}` };
  const actors = { a: { image: 'a.png' }, b: { image: 'a.png' }, c: { image: 'gone.png' } };
  const scene = await createScene({ version: 1, actors }, { files });
  expect(scene.warnings).toEqual([expect.stringContaining('"gone.png", so that image cannot')]);
  expect(await scene.files.read('a.png')).toHaveLength(6);
  expect(files.read.mock.calls).toEqual([['a.png'], ['gone.png']]);
  await scene.files.read('a.png');
  expect(files.read).toHaveBeenCalledTimes(3);
  expect(scene.files.addressOf('a.png')).toBe('/a.png');
});
