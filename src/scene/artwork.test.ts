import { expect, test } from 'vitest';
import { createScene, memoryFiles } from '../index.js';

const frames = [8, 8, 8, 8, 0].map((w, x) => ({ frame: { x, y: 0, w, h: 8 }, duration: 100 }));
const frameTags = [
  { name: 'attack', from: 0, to: 1 },
  { name: 'stand', from: 2, to: 3 },
  { name: 'vanish', from: 4, to: 4 },
];
const files = memoryFiles({
  's.json': JSON.stringify({ frames, meta: { frameTags } }),
  's.png': '',
});

/** The frames that the copies show at each tenth of a second. */
async function watch(actor) {
  const actors = { a: { sprite: 's.json', ...actor } };
  const scene = await createScene({ version: 1, actors }, { files });
  return Array.from({ length: 50 }, (_, tenth) => {
    scene.seek(tenth / 10);
    return scene.drawables()[0].layers[0].map((frame) => frame?.x);
  });
}

test('between turns a figure holds its loop, not whichever clip the sheet has first', async () => {
  const shown = await watch({ idle: { loop: 'stand', interval: 1 } });
  expect(new Set(shown.flat())).toEqual(new Set([2, 3]));
});

test('copies with nothing to choose their clip do not play in step', async () => {
  for (const shown of await watch({ count: 20 })) expect(new Set(shown)).toEqual(new Set([0, 1]));
});

test('a frame trimmed to nothing draws nothing', async () => {
  expect(new Set((await watch({ idle: { loop: 'vanish' } })).flat())).toEqual(new Set([undefined]));
});
