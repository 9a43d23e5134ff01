/** @module-tag slow */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../test/support/cli.js';
import { describeWith, sharedPath } from '../../test/support/needs.js';
import { AstirError } from '../core/error.js';
import { createLife, readPattern, writePattern, type Pattern } from './index.js';
import { gollyResult, patternsFolder, rowsOf } from './testing/golly.js';
import { anyLaws, anySoup, spell } from './testing/reference.js';

/** Equal only if the rule, the generation and every cell are. */
const identity = (pattern: Pattern) => createLife({ pattern }).hash();

function advanced(pattern: Pattern, generations: number) {
  const life = createLife({ pattern });
  life.run(generations);
  return life.pattern();
}

describeWith(['shared'], 'the classics', () => {
  test('have the populations that Golly found', () => {
    const rows = rowsOf(sharedPath('data/life/classics.tsv'));
    expect(rows.length).toBeGreaterThan(60);
    for (const [name, rule, rle, generation, population] of rows) {
      for (const engine of ['auto', 'hashlife'] as const) {
        const life = createLife({ pattern: rle, rule, engine });
        life.run(BigInt(generation));
        expect(`${name} ${life.rule} ${life.generation} ${life.population}`).toBe(
          `${name} ${rule} ${generation} ${population}`,
        );
      }
    }
  });
});

describeWith(['shared', 'golly'], "Golly's collection", () => {
  test('has the recorded populations after 0, 100 and 1,000 generations', () => {
    const rows = rowsOf(sharedPath('data/life/golly-patterns.tsv'));
    expect(rows.length).toBeGreaterThan(100);
    for (const [path, ...expected] of rows) {
      const life = createLife({ pattern: readPattern(readFileSync(join(patternsFolder(), path))) });
      const populations = [0, 100, 900].map(
        (generations) => (life.run(generations), `${life.population}`),
      );
      expect([path, life.rule, ...populations]).toEqual([path, ...expected]);
    }
  });
});

describeWith(['golly'], 'orderly growth', () => {
  const open = (name: string) =>
    createLife({
      pattern: readPattern(readFileSync(join(patternsFolder(), 'Life/Breeders', name))),
    });

  test.each(['spacefiller.rle', 'LWSS-breeder.rle', 'switch-engine-breeder-MR.rle'])(
    'is not taken for an explosion: %s',
    (name) => {
      const life = open(name);
      life.run(1e9);
      expect(life.population).toBeGreaterThan(10n ** 12n);
    },
  );

  test('nor is the crash of a spacefiller, which burns out', () => {
    const life = open('spacefiller.rle');
    life.stamp('block', { at: [700, 200] });
    life.run(1e9);
    expect(life.generation).toBe(10n ** 9n);
  });
});

describeWith(['golly'], 'bgolly', () => {
  test('agrees cell for cell on every file of its collection that is not refused by name', () => {
    const scratch = scratchFolder();
    const entries = readdirSync(patternsFolder(), { recursive: true, withFileTypes: true });
    let matched = 0;
    for (const entry of entries.filter((entry) => entry.isFile())) {
      const file = join(entry.path, entry.name);
      let pattern: Pattern;
      try {
        pattern = readPattern(readFileSync(file), { file });
      } catch (error) {
        expect(error).toBeInstanceOf(AstirError);
        expect(error).toMatchObject({
          code: 'unsupported',
          message: expect.stringMatching(
            /the rule (".+" is|is of MCell's ".+")|a zip archive|a Golly script/,
          ),
        });
        continue;
      }
      expect
        .soft(identity(advanced(pattern, 32)), file)
        .toBe(identity(gollyResult(file, pattern.rule, 32, scratch)));
      matched++;
    }
    expect(matched).toBeGreaterThan(150);
  });

  test('reads what we write, and runs it to the same cells', () => {
    const scratch = scratchFolder();
    const format = fc.constantFrom('rle', 'macrocell', 'plaintext');
    fc.assert(
      fc.property(anyLaws, anySoup, fc.nat(), format, (laws, soup, seed, format) => {
        const rule = format === 'plaintext' ? 'B3/S23' : spell(laws);
        const text = writePattern(advanced(createLife({ rule, soup, seed }).pattern(), 3), {
          format,
        });
        const file = join(scratch, 'ours');
        writeFileSync(file, text);
        const pattern = readPattern(text);
        expect(identity(gollyResult(file, pattern.rule, 5, scratch))).toBe(
          identity(advanced(pattern, 5)),
        );
      }),
    );
  });

  test('places RLE and MCell patterns on a grid where we do', () => {
    const scratch = scratchFolder();
    const [side, size, margin] = [fc.integer({ min: 14, max: 19 }), fc.nat(22), fc.nat(3)];
    fc.assert(
      fc.property(
        side,
        side,
        size,
        size,
        margin,
        margin,
        fc.boolean(),
        (width, height, x, y, left, top, isRle) => {
          const cells = `${'$'.repeat(top)}${'.'.repeat(left)}A$${'.'.repeat(x % 3)}2A${y % 2 ? '$A' : ''}`;
          const file = join(scratch, 'placed');
          writeFileSync(
            file,
            isRle
              ? `x = ${x}, y = ${y}, rule = B3/S23:P${width},${height}\n${cells}!\n`
              : `#MCell 4.00\n#GAME Life\n#RULE 23/3\n#BOARD ${width}x${height}\n#WRAP ${x % 2}\n#L ${cells}\n`,
          );
          const { rule, bounds } = readPattern(readFileSync(file));
          expect(gollyResult(file, rule, 0, scratch)).toMatchObject({ rule, bounds });
        },
      ),
      { numRuns: 60 },
    );
  });
});
