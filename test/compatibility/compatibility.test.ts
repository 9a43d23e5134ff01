import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadScene } from '../../src/hosts/node/index.js';
import { BLOCKS } from '../../src/scene/blocks/index.js';
import { rejectionOf } from '../support/errors.js';
import { LATER_SECONDS, storedScenes, valuesOf } from './stored.js';

/** A tuned simulation may go on to differ in its last bits. These may not. */
const EXACT_FOR_GOOD = /idle|ambient|life/;
const stored = storedScenes();

describe.each(stored)('$name', ({ name, scenePath, savePath }) => {
  const { save, values, later } = JSON.parse(readFileSync(savePath, 'utf8'));

  test('opens with its whole state, and runs on', async () => {
    const scene = await loadScene(scenePath, { resume: save });
    expect(scene.resumed).toMatchObject({ fresh: [], dropped: [], adjusted: [] });
    expect((await loadScene(scenePath, { resume: scene.snapshot() })).hash()).toBe(scene.hash());
    expect(valuesOf(scene)).toMatchObject(values);
    scene.seek(scene.time + LATER_SECONDS);
    expect(valuesOf(scene)).not.toMatchObject(values);
    expect(Object.values(valuesOf(scene))).not.toContain(null);
    if (EXACT_FOR_GOOD.test(name)) expect(valuesOf(scene)).toMatchObject(later);
  });

  test.runIf(EXACT_FOR_GOOD.test(name))('its seed still gives the same life', async () => {
    const scene = await loadScene(scenePath);
    scene.seek(save.steps / save.stepsPerSecond + LATER_SECONDS);
    expect(valuesOf(scene)).toMatchObject(later);
  });

  test('is refused from a newer version, or by another scene', async () => {
    const other = stored.find((each) => basename(each.name) !== basename(name)).scenePath;
    expect(
      (await rejectionOf(loadScene(scenePath, { resume: { ...save, version: 99 } }))).message,
    ).toMatch(/newer Astir/);
    expect((await rejectionOf(loadScene(other, { resume: save }))).message).toMatch(
      /another scene/,
    );
  });
});

test('every block has a stored scene', async () => {
  const scenes = await Promise.all(stored.map(({ scenePath }) => loadScene(scenePath)));
  const used = scenes.flatMap(({ actors }) => actors.flatMap(({ systems }) => [...systems.keys()]));
  expect(new Set(used)).toEqual(new Set(Object.keys(BLOCKS)));
});
