/** @module-tag slow */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { errorOf } from '../../../test/support/errors.js';
import { classic, createLife, readPattern, writePattern, type Pattern } from '../index.js';
import { anyLaws, anySoup, spell } from '../testing/reference.js';

const identity = (pattern: Pattern) => createLife({ pattern }).hash();

test('writing then reading changes nothing', () => {
  const place = fc.oneof(fc.bigInt(-50n, 50n), fc.bigInt(-(10n ** 22n), 10n ** 22n));
  fc.assert(
    fc.property(
      anyLaws,
      anySoup,
      fc.nat(),
      fc.nat(30),
      place,
      place,
      (laws, soup, seed, generations, x, y) => {
        const life = createLife({ rule: spell(laws), soup, seed });
        life.run(generations);
        if (!laws.grid) {
          const cells = life.pattern();
          life.clear();
          life.stamp(cells, { at: [x, y] });
        }
        const pattern = life.pattern();
        for (const format of ['rle', 'macrocell'] as const) {
          const text = writePattern(pattern, { format });
          expect(identity(readPattern(text))).toBe(identity(pattern));
          expect(writePattern(readPattern(text), { format })).toBe(text);
        }
        if (laws.states > 2) return;
        const plain = readPattern(writePattern(pattern, { format: 'plaintext' }));
        const runs = (of: Pattern) => writePattern(of).split('\n').slice(1);
        expect(runs(plain)).toEqual(runs(pattern));
      },
    ),
  );
});

test('the text is what other programs expect', () => {
  const glider = readPattern('#N Glider\n#C A ship.\nbo$2bo$3o!');
  expect(writePattern(glider)).toBe(
    '#CXRLE Pos=0,0\n#N Glider\n#C A ship.\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n',
  );
  expect(writePattern(glider, { format: 'plaintext' })).toBe(
    '!Name: Glider\n! A ship.\n.O.\n..O\nOOO\n',
  );
  const lines = writePattern(createLife({ soup: true }).pattern()).split('\n');
  expect(Math.max(...lines.map(({ length }) => length))).toBe(70);
});

const bytesIn = (message) => Number(message.split(' ')[0].replaceAll(',', ''));

test('huge RLE is refused at the line that passes the limit', () => {
  const gun = createLife({ pattern: 'gosper-gun' });
  gun.run(3e7);
  const fileBytes = 25_000_000;
  const { message } = errorOf(() => writePattern(gun.pattern(), { limits: { fileBytes } }));
  expect(bytesIn(message)).toBeGreaterThan(fileBytes);
  expect(bytesIn(message)).toBeLessThanOrEqual(fileBytes + 71);
});

test('text longer than a string can be is refused, whatever the limit', () => {
  const limits = { fileBytes: 1e12 };
  expect(
    errorOf(() => writePattern(readPattern('o30000$30000bo!'), { format: 'plaintext', limits }))
      .message,
  ).toContain('than a string');
});

test.each([
  [{ pattern: 'gosper-gun' }, 300_000],
  [{ soup: { width: 600, height: 600, density: 0.1 } }, 0],
  [{ soup: { width: 300, height: 300, density: 0.5 } }, 0],
  [{ soup: { width: 300, height: 300 }, rule: 'Star Wars' }, 3],
])(
  'RLE that just fits is written, and a little less room is refused: %j',
  (options, generations) => {
    const life = createLife(options);
    life.run(generations);
    const pattern = life.pattern();
    const { length } = writePattern(pattern);
    expect(writePattern(pattern, { limits: { fileBytes: length } })).toHaveLength(length);
    const fileBytes = Math.round(0.8 * length);
    const { message } = errorOf(() => writePattern(pattern, { limits: { fileBytes } }));
    expect(message).toMatch(/bytes of rle, which a macrocell.*fileBytes/);
    expect(bytesIn(message)).toBeLessThanOrEqual(fileBytes + 71);
  },
);

test('a pattern that a format cannot hold is refused, and macrocell takes it', () => {
  const gun = createLife({ pattern: classic('gosper-gun') });
  gun.run(10n ** 18n);
  for (const format of ['rle', 'plaintext'] as const) {
    expect(errorOf(() => writePattern(gun.pattern(), { format })).message).toContain('macrocell');
  }
  expect(identity(readPattern(writePattern(gun.pattern(), { format: 'macrocell' })))).toBe(
    identity(gun.pattern()),
  );
  const brain = readPattern('AB!', { rule: '/2/3' });
  expect(errorOf(() => writePattern(brain, { format: 'plaintext' })).message).toContain(
    'two states',
  );
  expect(errorOf(() => writePattern({ ...brain })).code).toBe('invalid-option');
});
