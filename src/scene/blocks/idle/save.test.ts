import { expect, test } from 'vitest';
import VERSION_1 from '../../../idle/save/version-1.json' with { type: 'json' };
import { createScene } from '../../../index.js';

const sceneWith = (intensity) => ({
  version: 1,
  actors: { cat: { idle: { ...VERSION_1.options, intensity } } },
});
const untilTurn = (scene) => scene.actor('cat').systems.get('idle').why().due[0].wait;

test("the scene's intensity, saved by version 1, outlives an edit of the block's own", async () => {
  const first = await createScene(sceneWith(0.8), { resume: VERSION_1.inScene });
  expect(first.resumed).toMatchObject({ fresh: [], dropped: [], adjusted: [] });
  const halved = await createScene(sceneWith(0.4), { resume: first.snapshot() });
  const wait = untilTurn(first);
  expect(untilTurn(halved)).toBeCloseTo(2 * wait, 9);
  first.send({ type: 'intensity', value: 1 });
  first.step();
  expect(untilTurn(first)).toBeCloseTo(wait / 2, 1);
});
