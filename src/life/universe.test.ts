/** @module-tag slow */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { errorOf } from '../../test/support/errors.js';
import { createLife, writePattern, type LifeOptions } from './index.js';
import { anyLaws, anySoup, cellsOf, land, listed, naiveStep, spell } from './testing/reference.js';

const MACHINES = (['tiles', 'hashlife'] as const).flatMap((engine) =>
  (['simd', 'plain'] as const).map((kernel) => ({ engine, kernel })),
);

function after(generations: number | bigint, options: LifeOptions) {
  const life = createLife(options);
  life.run(generations);
  return life;
}

describe('the engines', () => {
  test('agree with the definition, cell for cell, on any rule, soup, grid and edit', () => {
    const near = fc.integer({ min: -35, max: 35 });
    const leg = fc.record({
      generations: fc.integer({ min: 1, max: 12 }),
      edits: fc.array(fc.tuple(near, near, fc.nat(255)), { maxLength: 6 }),
    });
    fc.assert(
      fc.property(
        anyLaws,
        anySoup,
        fc.nat(),
        fc.array(leg, { minLength: 1, maxLength: 3 }),
        (laws, soup, seed, legs) => {
          const lives = MACHINES.map((machine) =>
            createLife({ rule: spell(laws), soup, seed, ...machine }),
          );
          let cells = cellsOf(lives[0]);
          for (const { generations, edits } of legs) {
            for (const [x, y, value] of edits) {
              const state = value % laws.states;
              for (const life of lives) life.setCell(x, y, state);
              if (!state) cells.delete(`${x},${y}`);
              else if (!Number.isNaN(land(x, laws.grid?.width) + land(y, laws.grid?.height)))
                cells.set(`${x},${y}`, state);
            }
            for (let done = 0; done < generations; done++) cells = naiveStep(cells, laws);
            const expected = listed(cells);
            for (const life of lives) {
              life.run(generations);
              expect(listed(cellsOf(life))).toBe(expected);
              expect(life.population).toBe(BigInt(cells.size));
            }
          }
          expect(new Set(lives.map((life) => life.hash())).size).toBe(1);
        },
      ),
    );
  });

  test('agree with each other over long runs, in which tiles sleep, wake and are swept', () => {
    const rule = fc.constantFrom(
      'B3/S23',
      'B36/S23',
      'B3/S23:T97,0',
      'B3/S23:T130,75',
      'B3/S23:P0,90',
      '23/36/3',
    );
    fc.assert(
      fc.property(
        rule,
        fc.nat(),
        fc.integer({ min: 300, max: 2500 }),
        (rule, seed, generations) => {
          const hashes = (['tiles', 'hashlife', 'auto'] as const).map((engine) => {
            const life = after(generations, {
              rule,
              seed,
              engine,
              soup: { width: 64, height: 64 },
            });
            for (let x = -40; x < 40; x++) life.setCell(x, 31);
            life.run(301);
            return life.hash();
          });
          expect(new Set(hashes).size).toBe(1);
        },
      ),
      { numRuns: 12 },
    );
  });

  test('a glider is where it should be after crossing many swept tiles', () => {
    for (const rule of ['B3/S23', 'B3/S23:T0,50']) {
      const life = after(10_000, { rule, pattern: 'glider', engine: 'tiles' });
      expect(life.bounds()).toEqual({
        left: 2499n,
        top: rule.includes(':') ? -1n : 2499n,
        width: 3n,
        height: 3n,
      });
    }
  });

  test('auto keeps a busy soup in tiles, hands its ash to HashLife, and takes a new soup back', () => {
    const life = after(200, { soup: true });
    expect(life.engine).toBe('tiles');
    life.run(1e9);
    expect(life.engine).toBe('hashlife');
    life.clear();
    life.sow();
    life.run(500);
    expect(life.engine).toBe('tiles');
  });

  test('positions stay exact far beyond 2^53', () => {
    const life = after(4n * 10n ** 30n, { pattern: 'glider' });
    const corner = 10n ** 30n - 1n;
    expect(life.bounds()).toEqual({ left: corner, top: corner, width: 3n, height: 3n });
    expect([...life.read({ left: corner, top: corner, columns: 3, rows: 3 })]).toEqual([
      0, 1, 0, 0, 0, 1, 1, 1, 1,
    ]);
    life.set({ engine: 'tiles' });
    expect(errorOf(() => life.run(1)).message).toMatch(/engine: tiles reach 2\^30 cells/);
  });

  test('a glider that flies out of the reach of tiles goes on in HashLife', () => {
    const life = createLife();
    life.stamp('glider', { at: [2 ** 30 - 9, 0] });
    for (let leg = 0; leg < 200; leg++) life.run(4);
    expect(life.bounds()?.left).toBe(2n ** 30n + 191n);
  });

  test('a torus and a tube reach generation 10^18', () => {
    for (const engine of ['auto', 'hashlife'] as const) {
      const options = { pattern: 'glider', rule: 'B3/S23:T7,10', engine };
      const far = after(10n ** 18n, options);
      expect(cellsOf(far)).toEqual(cellsOf(after(10n ** 18n % BigInt(4 * 7 * 10), options)));
    }
    const tube = after(10n ** 18n, { pattern: 'glider', rule: 'B3/S23:T0,20' });
    expect(tube.bounds()).toEqual({ left: 10n ** 18n / 4n - 1n, top: -1n, width: 3n, height: 3n });
  });
});

describe('memory', () => {
  test('HashLife collects garbage to stay within a small limit, with the same result', () => {
    const options = { soup: { width: 96, height: 96 }, engine: 'hashlife' } as const;
    expect(after(3000, { ...options, limits: { lifeBytes: 400_000 } }).hash()).toBe(
      after(3000, options).hash(),
    );
  });

  test.each(['auto', 'tiles', 'hashlife'] as const)(
    'a pattern that outgrows it is refused and put back: %s',
    (engine) => {
      const life = after(20, {
        rule: 'B2/S',
        soup: { width: 9, height: 9 },
        engine,
        limits: { lifeBytes: 300_000 },
      });
      life.step();
      const before = life.hash();
      const error = errorOf(() => life.run(1e9));
      expect(error.code).toBe('limit-exceeded');
      expect(error.message).toMatch(/300,000.*limits\.lifeBytes/);
      expect(life.hash()).toBe(before);
      life.run(1);
      expect(life.generation).toBe(22n);
    },
  );

  test('an explosion is refused long before it fills the default limit', () => {
    const life = createLife({ rule: 'B2/S', soup: { width: 9, height: 9 } });
    let reached = 0n;
    const error = errorOf(() => {
      for (reached of life.runInParts(1e12));
    });
    expect(error.message).toMatch(/exploding.*1,073,741,824 bytes/);
    expect(reached).toBeLessThan(5000n);
  });

  test.each([
    ['Coral', 256, 1e9],
    ['Seeds', 512, 1e9],
    ['B34/S34', 32, 1e6],
  ])('and so is a slow one, a late one and one that is not far past it: %s', (rule, side, far) => {
    const life = createLife({ rule, soup: { width: side, height: side } });
    const error = errorOf(() => {
      for (const reached of life.runInParts(far)) expect(reached).toBeLessThan(4000n);
    });
    expect([error.code, life.generation]).toEqual(['limit-exceeded', 0n]);
  });

  test.each([
    ['Star Wars', 256, 2, 3000n],
    ['Life without Death', 64, 4, 30_000n],
  ])('and so is one that is partly orderly: %s', (rule, side, seed, by) => {
    const life = createLife({ rule, soup: { width: side, height: side }, seed });
    const error = errorOf(() => {
      for (const reached of life.runInParts(1e9)) expect(reached).toBeLessThan(by);
    });
    expect(error.message).toContain('exploding');
    expect(life.generation).toBe(0n);
  });

  test('an explosion that looks chaotic for thousands of generations, and is not, is run', () => {
    const options = { rule: 'B2/S2345678', soup: { width: 64, height: 64 }, seed: 1 };
    expect(after(1e9, options).population).toBeGreaterThan(10n ** 17n);
  });

  test('growth at the rim alone goes to HashLife before tiles fill memory', () => {
    const life = createLife({ rule: 'B2345678/S012345678', soup: { width: 64, height: 64 } });
    for (const reached of life.runInParts(2 ** 30)) if (reached > 4000n) break;
    expect(life.engine).toBe('hashlife');
  });

  test('growth that has not been foreseen is refused when memory does fill', () => {
    const soup = { width: 64, height: 64 };
    const life = createLife({ rule: 'Star Wars', soup, seed: 1, limits: { lifeBytes: 200_000 } });
    let reached = 0n;
    const error = errorOf(() => {
      for (reached of life.runInParts(1e9));
    });
    expect(error.message).toMatch(/is past the limit of 200,000/);
    expect(reached).toBeGreaterThan(100n);
  });

  test('an explosion that will fit is run', () => {
    const life = after(1000, { rule: 'Seeds', soup: { width: 9, height: 9 } });
    expect(life.population).toBeGreaterThan(100_000n);
  });

  test.each(['P5000,5000', 'P0,60'])('a run at the dead edge of %s skips its cycles', (grid) => {
    const options = { pattern: 'glider', rule: `B3/S23:${grid}` };
    const blinking = (generations: bigint) => {
      const life = createLife(options);
      life.stamp('pentadecathlon', { at: [-25, -5] });
      life.run(generations);
      expect(life.generation).toBe(generations);
      return writePattern(life.pattern()).replace(/Gen=\d+/, '');
    };
    expect(blinking(15n * 10n ** 17n + 7n)).toBe(blinking(15_007n));
  });

  test('orderly growth is no explosion', () => {
    const life = after(2 ** 40, { rule: 'B1357/S1357', pattern: 'r-pentomino' });
    expect(life.population).toBe(40n);
  });
});
