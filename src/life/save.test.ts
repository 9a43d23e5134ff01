import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createLife, type LifeOptions } from './index.js';

const UNEDITED = { kept: ['life'], fresh: [], dropped: [], adjusted: [] };

/** What was done to make the stored version 1 save. */
function played() {
  const life = createLife({ pattern: 'acorn' });
  life.seek(0.5);
  life.set({ rule: 'B36/S23', generationsPerSecond: 7 });
  life.seek(1);
  return life;
}

function opened(options: LifeOptions, save = played().snapshot()) {
  const life = createLife(options);
  return { life, report: life.restore(JSON.parse(JSON.stringify(save))) };
}

test('what was set stays set, from either version of a save', () => {
  const old = JSON.parse(readFileSync(new URL('testing/alone.v1.json', import.meta.url), 'utf8'));
  for (const save of [old, played().snapshot()]) {
    const [original, { life, report }] = [played(), opened({ pattern: 'acorn' }, save)];
    for (const each of [original, life]) each.seek(3);
    expect([report, life.hash()]).toEqual([UNEDITED, original.hash()]);
  }
});

test('an edited rule and pace beat those that were set, and the cells go on', () => {
  const { life, report } = opened({
    rule: 'B3/S238',
    generationsPerSecond: 20,
    stepsPerSecond: 30,
  });
  expect([life.rule, life.population]).toEqual(['B3/S238', played().population]);
  expect(report.dropped).toHaveLength(2);
  life.seek(2);
  expect(life.generation - played().generation).toBe(20n);
});

test('cells with no room or no state under an edited rule are dropped, and counted', () => {
  const original = createLife({ rule: 'B2/S345/C9:T40,40', soup: true });
  original.run(12);
  const window = { left: -10, top: -10, columns: 20, rows: 20 };
  const inside = original.read(window);
  const { life, report } = opened({ rule: 'B2/S345/C4:P20,20' }, original.snapshot());
  expect(life.read(window)).toEqual(inside.map((state) => (state < 4 ? state : 0)));
  expect(report.dropped).toEqual([
    `${Number(original.population) - inside.filter(Boolean).length} cells outside the grid of ${life.rule}`,
    `${inside.filter((state) => state >= 4).length} cells in states that ${life.rule} does not have`,
  ]);
  const twin = createLife({ pattern: life.pattern() });
  for (const each of [life, twin]) each.run(9);
  expect(life.read(window)).toEqual(twin.read(window));
});
