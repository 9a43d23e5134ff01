import { constants, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkGzipSize } from './gzip-size.js';

const member = fc.record({
  runs: fc.array(fc.tuple(fc.string({ minLength: 1 }), fc.integer({ min: 1, max: 300 })), {
    minLength: 2,
  }),
  level: fc.nat(9),
  strategy: fc.constantFrom(constants.Z_DEFAULT_STRATEGY, constants.Z_FIXED, constants.Z_RLE),
});

test('counts to the byte, through every kind of block and joined members', () => {
  fc.assert(
    fc.property(fc.array(member, { minLength: 1, maxLength: 3 }), (members) => {
      const texts = members.map(({ runs }) => runs.map(([text, n]) => text.repeat(n)).join(''));
      const packed = Buffer.concat(
        members.map(({ level, strategy }, at) => gzipSync(texts[at], { level, strategy })),
      );
      const size = Buffer.byteLength(texts.join(''));
      checkGzipSize(packed, 'a.gz', { fileBytes: size });
      expect(() => checkGzipSize(packed, 'a.gz', { fileBytes: size - 1 })).toThrow(/fileBytes/);
    }),
  );
});

test('reads past a name in the header, and does not believe the stated size', () => {
  const packed = gzipSync(Buffer.alloc(1 << 20));
  packed[3] = 8;
  packed.writeUInt32LE(1, packed.length - 4);
  const named = Buffer.concat([packed.subarray(0, 10), Buffer.from('a\0'), packed.subarray(10)]);
  expect(() => checkGzipSize(named, 'a.gz', { fileBytes: 1 << 19 })).toThrow(/fileBytes/);
});

test('leaves data that is cut off for the unpacking to report', () => {
  const packed = gzipSync('bo$2bo$3o!'.repeat(50));
  for (let end = 0; end < packed.length; end++)
    expect(() => checkGzipSize(packed.subarray(0, end), 'a.gz', { fileBytes: 500 })).not.toThrow();
});
