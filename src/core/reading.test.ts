import { gzipSync, deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { errorOf } from '../../test/support/errors.js';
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
    'f.json:3:1: not valid JSON: comma expected',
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
    expect(decodeText(decompress(Buffer.concat([packed, Buffer.alloc(3)])))).toMatch(/^some text/);
    packed[18] ^= 1;
    expect(errorOf(() => decompress(packed)).message).toMatch(/damaged/);
  }
  expect(decodeText(decompress(Buffer.concat([gzipSync('ab'), gzipSync('cd')])))).toBe('abcd');
});
