import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { CellsDrawable } from '../../../core/draw/drawing.js';
import { createScene, type Scene } from '../../../index.js';
import type { Life } from '../../../life/index.js';

const stage = fc.record({
  width: fc.integer({ min: 200, max: 640 }),
  height: fc.integer({ min: 150, max: 400 }),
});
const looks = {
  edges: fc.constantFrom('wrap', 'dead', 'open'),
  trail: fc.integer({ min: 0, max: 30 }),
  age: fc.integer({ min: 1, max: 30 }),
  generationsPerSecond: fc.integer({ min: 5, max: 30 }),
};
const some = (settings) => fc.record(settings, { requiredKeys: [] });

const sceneOf = (size, life, seed = 1) =>
  createScene({ version: 1, seed, stage: size, actors: { field: { life } } });

/** The middles of the solid cells that show on the stage, as fractions of it. Trails are see-through. */
function solidCells(scene: Scene, { width, height }) {
  const view = { left: 0, top: 0, width, height, pixelsPerUnit: 1 };
  const { columns, colors, origin, cellSize } = scene.drawables(view)[0] as CellsDrawable;
  const cells: number[][] = [];
  for (let at = 0; at < colors.length / 4; at++) {
    if (colors[at * 4 + 3] < 255) continue;
    const x = (origin[0] + ((at % columns) + 0.5) * cellSize) / width;
    const y = (origin[1] + (Math.floor(at / columns) + 0.5) * cellSize) / height;
    if (x >= 0 && x <= 1 && y >= 0 && y <= 1) cells.push([x, y]);
  }
  return cells;
}

test('a pattern shows whole and in the middle, with its stamps', () =>
  fc.assert(
    fc.asyncProperty(
      stage,
      fc.constantFrom('glider', 'pulsar', 'acorn', 'gosper-gun', 'galaxy', 'lwss'),
      some({ ...looks, rule: fc.constantFrom('HighLife', 'B3/S23:T80,60', 'B3/S23:T0,60') }),
      fc.option(fc.tuple(fc.integer({ min: -30, max: 30 }), fc.integer({ min: 10, max: 25 }))),
      async (size, pattern, settings, at) => {
        const stamps = at ? [{ pattern: 'block', at }] : [];
        const scene = await sceneOf(size, { ...settings, pattern, stamps });
        const cells = solidCells(scene, size);
        const life = scene.actor('field').systems.get('life') as Life;
        expect(cells.length).toBe(Number(life.population));
        for (const axis of at ? [] : [0, 1]) {
          const along = cells.map((cell) => cell[axis]);
          expect(Math.abs(Math.min(...along) + Math.max(...along) - 1)).toBeLessThan(0.12);
        }
      },
    ),
    { seed: 1, numRuns: 40 },
  ));

test('a soup reaches every side of the stage, and still moves there much later', () =>
  fc.assert(
    fc.asyncProperty(
      stage,
      some({
        ...looks,
        rule: fc.constantFrom('Life', 'HighLife', 'Day & Night', 'Maze', "Brian's Brain"),
        cellSize: fc.integer({ min: 4, max: 10 }),
        soup: some({
          density: fc.constantFrom(0.2, 0.35, 0.5),
          symmetry: fc.constantFrom('none', 'mirror'),
        }),
      }),
      fc.nat(),
      async (size, settings, seed) => {
        const scene = await sceneOf(size, settings, seed);
        const first = solidCells(scene, size);
        for (const axis of [0, 1]) {
          expect(Math.min(...first.map((cell) => cell[axis]))).toBeLessThan(0.2);
          expect(Math.max(...first.map((cell) => cell[axis]))).toBeGreaterThan(0.8);
        }
        // Long enough to span the wait for a reseed, at any pace.
        const pace = settings.generationsPerSecond ?? 12;
        const pictures = new Set<string>();
        for (let generation = 300; generation < 600; generation += 43) {
          scene.seek(generation / pace);
          pictures.add(String(solidCells(scene, size)));
        }
        expect(pictures.size).toBeGreaterThan(1);
      },
    ),
    { seed: 1, numRuns: 15 },
  ));
