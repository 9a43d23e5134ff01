import { gzipSync, deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { errorOf } from '../../../test/support/errors.js';
import { survivesMutation } from '../../../test/support/mutate.js';
import { decompress } from './decompress.js';
import { resolvePath } from './files.js';
import { parseJson } from './json.js';
import { decodeText } from './text.js';

const TEXT = 'café\nau lait\n';

test.each([
  ['UTF-8 with a mark', Buffer.from(`\uFEFF${TEXT}`)],
  ['UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le').swap16()],
  ['UTF-16 with no mark', Buffer.from(TEXT, 'utf16le')],
  ['Windows-1252', Buffer.from(TEXT, 'latin1')],
  ['CRLF', TEXT.replaceAll('\n', '\r\n')],
  ['CR', TEXT.replaceAll('\n', '\r')],
])('%s reads as clean text', (_, content) => {
  expect(decodeText(content)).toBe(TEXT);
});

test('Windows-1252 keeps the letters that Latin-1 lacks', () => {
  expect(decodeText(Uint8Array.of(0x93, 0x9c, 0x80, 0x94))).toBe('“œ€”');
});

test('UTF-8 is never taken for another encoding, however short', () => {
  const texts = fc.string({ unit: 'grapheme', maxLength: 4 });
  fc.assert(fc.property(texts, (text) => decodeText(Buffer.from(text)) === decodeText(text)));
  expect(decodeText(Buffer.from('Ã©'))).toBe('Ã©');
});

test('JSON may have no-break spaces between its values, and keeps those in its text', () => {
  expect(parseJson('{\u00a0"a\\"\u00a0": // 5"\n\u3000[1,\u00a0]}')).toEqual({ 'a"\u00a0': [1] });
});

test('JSON may have comments and trailing commas, and __proto__ is only a key', () => {
  const value = parseJson('{ // note\n "a": [1, 2,], /* b */ "__proto__": {"x": 1}, }');
  expect(Object.entries(value)).toEqual([
    ['a', [1, 2]],
    ['__proto__', { x: 1 }],
  ]);
  expect(value.x).toBeUndefined();
});

test('broken JSON names its line', () => {
  expect(errorOf(() => parseJson('{\n"a": 1\n"b": 2}', 'f.json')).message).toBe(
    'f.json:3:1: not valid JSON: found "b", expected a comma',
  );
  expect(errorOf(() => parseJson('{"a": [1,')).message).toMatch(/cut off/);
  expect(errorOf(() => parseJson('['.repeat(100_000))).message).toMatch(/nested/);
});

test.each([
  ['scenes/a.yaml', '../data/b.json', 'data/b.json'],
  ['a.yaml', '../b.json', '../b.json'],
  ['/srv/a/b.yaml', '.\\art\\c.png', '/srv/a/art/c.png'],
  ['C:\\art\\a.yaml', 'c.png', 'C:/art/c.png'],
  ['https://example.com/a/b.yaml', '../c.png', 'https://example.com/c.png'],
  ['a/b.yaml', '/c.png', '/c.png'],
  ['\\\\server\\share\\a.yaml', 'art\\c.png', '//server/share/art/c.png'],
  ['//example.com/a/b.yaml', '../c.png', '//example.com/c.png'],
  ['//example.com/a/b.yaml', '/c.png', '//example.com/c.png'],
  ['https://example.com/a/b.yaml', '/c.png', 'https://example.com/c.png'],
  ['https://example.com/a/b.yaml', '//example.org/c.png', 'https://example.org/c.png'],
  ['a/b.yaml', '\\\\server\\share\\c.png', '//server/share/c.png'],
  ['file:///a/b.yaml', 'c.png', 'file:///a/c.png'],
])('from %s, %s is %s', (from, path, expected) => {
  expect(resolvePath(from, path)).toBe(expected);
});

test('compressed data unpacks within its limit, and is refused past it or when cut off', () => {
  const zeros = Buffer.alloc(3_000_000);
  for (const packed of [gzipSync(zeros), deflateSync(zeros)]) {
    expect(decompress(packed).length).toBe(zeros.length);
    expect(errorOf(() => decompress(packed, 'f', { fileBytes: 1e6 })).code).toBe('limit-exceeded');
    expect(errorOf(() => decompress(packed.subarray(0, 900))).code).toBe('invalid-file');
  }
});

test('a flipped bit is caught; padding and joined gzip files are fine', () => {
  for (const pack of [gzipSync, deflateSync]) {
    const packed = pack(Buffer.from('some text, stored as it is'), { level: 0 });
    expect(decodeText(decompress(Buffer.concat([packed, Buffer.alloc(512)])))).toMatch(
      /^some text/,
    );
    packed[18] ^= 1;
    expect(errorOf(() => decompress(packed)).message).toMatch(/damaged/);
  }
  expect(decodeText(decompress(Buffer.concat([gzipSync('ab'), gzipSync('cd')])))).toBe('abcd');
});

test('with comments, JSON means what it means without them; cut anywhere, it says so', () => {
  fc.assert(
    fc.property(fc.jsonValue(), fc.nat(), (value, cut) => {
      const text = JSON.stringify([value, 'a\\', '"//'], null, 1);
      expect(parseJson(`/* a */${text.replaceAll('\n', ' // "b\n')}// c`)).toEqual(
        JSON.parse(text),
      );
      expect(errorOf(() => parseJson(text.slice(0, cut % text.length))).message).toMatch(/cut off/);
    }),
  );
});

test.each([
  ['{"a": NaN}', 'found "NaN", expected a number'],
  ["{'a': 1}", 'a key or text in double quotes'],
  ['{1: 2}', 'expected a key in double quotes'],
  ['[,]', 'found ",", expected a value'],
  ['{"a": }', 'found "}", expected a value'],
  ['{} /* a', 'cut off'],
  ['[1,,2]', 'found ",", expected a value'],
  ['{} 1', 'found "1", expected nothing after its end'],
  ['["art\\cat.png"]', 'Write \\\\ for \\'],
])('%s is refused', (text, reason) => {
  expect(errorOf(() => parseJson(text)).message).toContain(reason);
});

test('damaged JSON gives a result or our error', () =>
  survivesMutation('{ // a\n"b": [1.5e3, true, "c\\"d", {}], /* e */ }', (text) =>
    parseJson(text),
  ));

test('the limit counts joined members to the byte, and the stated size is not believed', () => {
  const packed = Buffer.concat([gzipSync(Buffer.alloc(100_000)), gzipSync('bo$2bo$3o!')]);
  expect(decompress(packed, 'a.gz', { fileBytes: 100_010 }).length).toBe(100_010);
  packed.writeUInt32LE(1, packed.length - 4);
  expect(errorOf(() => decompress(packed, 'a.gz', { fileBytes: 1e4 })).code).toBe('limit-exceeded');
});

test('compressed data is refused wherever it is cut off', () => {
  for (const packed of [gzipSync, deflateSync].map((pack) => pack('bo$2bo$3o!'.repeat(50))))
    for (let end = 0; end < packed.length; end++)
      expect(errorOf(() => decompress(packed.subarray(0, end))).message).toMatch(/cut off/);
});
