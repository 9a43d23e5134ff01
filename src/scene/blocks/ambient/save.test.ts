import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { Ambient } from '../../../ambient/index.js';
import { createScene } from '../../../index.js';

const resume = JSON.parse(readFileSync(new URL('testing/scene.v1.json', import.meta.url), 'utf8'));

async function opened(width: number, count: number, degrees: number) {
  const actors = { lamps: { count, ambient: { sway: { degrees } } } };
  const scene = await createScene({ version: 1, stage: { width, height: 80 }, actors }, { resume });
  return { report: scene.resumed, ambient: scene.actor('lamps').systems.get('ambient') as Ambient };
}

test('in a version 1 save, a sway set to 9 outlasts a new stage, but not an edit of its actor', async () => {
  const [same, wider, edited] = await Promise.all([
    opened(160, 3, 5),
    opened(300, 3, 5),
    opened(160, 5, 18),
  ]);
  expect(same.report).toMatchObject({ fresh: [], dropped: [], adjusted: [] });
  expect(same.ambient.field.state.settings).toMatchObject({ sway: { degrees: 9 } });
  const sways = [...same.ambient.values('sway')];
  expect([...wider.ambient.values('sway')]).toEqual(sways);
  expect([...edited.ambient.values('sway')].slice(0, 3)).toEqual(sways.map((sway) => 2 * sway));
  expect(edited.report.fresh).toEqual(['lamps.ambient: copies 3 to 4']);
});
