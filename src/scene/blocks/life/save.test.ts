import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createScene } from '../../../index.js';
import type { Life } from '../../../life/index.js';

const old = JSON.parse(readFileSync(new URL('testing/scene.v1.json', import.meta.url), 'utf8'));

async function opened(resume, width = 160, life = {}) {
  const actors = { field: { life: { age: 2, trail: 2, ...life } } };
  const scene = await createScene({ version: 1, stage: { width, height: 80 }, actors }, { resume });
  return { scene, life: scene.actor('field').systems.get('life') as Life };
}

test('a rule that was set outlasts a smaller stage, which crops the cells', async () => {
  const whole = await opened(old);
  expect(whole.life.rule).toBe('B36/S23:T20,10');
  expect(whole.scene.resumed).toMatchObject({ fresh: [], dropped: [], adjusted: [] });
  for (const save of [old, whole.scene.snapshot()]) {
    const { scene, life } = await opened(save, 80);
    const lost = whole.life.population - life.population;
    expect(scene.resumed.dropped).toEqual([
      `field.life: ${lost} cells outside the grid of B36/S23:T10,10`,
    ]);
  }
});

test('in an edited actor, the options beat the settings of a version 1 save', async () => {
  const { life } = await opened(old, 160, { rule: 'B3/S238' });
  expect([life.rule, life.generation]).toEqual(['B3/S238:T20,10', 12n]);
});
