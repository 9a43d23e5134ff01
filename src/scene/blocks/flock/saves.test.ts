import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { Flock } from '../../../flock/index.js';
import { createScene } from '../../../index.js';

const file = new URL('../../../flock/testing/version-1.json', import.meta.url);

async function resumed(width: number, flock: object) {
  const scene = await createScene(
    { version: 1, stage: { width, height: 540 }, actors: { fish: { count: 3, flock } } },
    { resume: JSON.parse(readFileSync(file, 'utf8')).scene },
  );
  return (scene.actors.find(({ id }) => id === 'fish')!.systems.get('flock') as Flock).simulation
    .settings.given;
}

test('a version 1 save keeps what set changed, and roams the stage of today', async () => {
  const roam = {
    box: [
      [0, 0],
      [400, 540],
    ],
  };
  expect(await resumed(400, { preset: 'fish' })).toMatchObject({ speed: [10, 10], roam });
});

test('a version 1 save gives way to edited options', async () => {
  expect(await resumed(960, { preset: 'bats', speed: 70 })).toMatchObject({
    preset: 'bats',
    speed: [70, 70],
  });
});
