import fc from 'fast-check';
import { expect, test } from 'vitest';
import { literalOf } from './code.js';
import { packLink, unpackLink } from './link.js';
import { captionOf } from './project.js';

test('a link carries any text and files, and a cut one is refused', () => {
  const text = fc.string({ unit: 'grapheme' });
  fc.assert(
    fc.property(
      text,
      text,
      fc.uint8Array(),
      fc.integer({ min: 3, max: 40 }),
      (name, text, bytes, cut) => {
        const parcel = { name, text, files: new Map([[name, bytes]]) };
        const link = packLink(parcel);
        expect(new URL(`file:///#${link}`).hash).toBe(`#${link}`);
        expect(unpackLink(link)).toEqual(parcel);
        expect(() => unpackLink(link.slice(0, -cut))).toThrow('cut off or damaged');
      },
    ),
  );
});

test('copied code holds the same data, and cannot end a script element', () => {
  const awkward = JSON.parse(String.raw`{"__proto__": {"it's": "\\\"</script>\n"}}`);
  const check = (data: unknown) => {
    const code = literalOf(data);
    expect(JSON.stringify(new Function(`return ${code}`)())).toBe(JSON.stringify(data));
    expect(code).not.toContain('<');
  };
  fc.assert(fc.property(fc.jsonValue(), check), { examples: [[awkward]] });
});

test('a caption is the opening comment, past one meant for an editor', () => {
  expect(captionOf('# yaml-language-server: $schema=a\n# Hello.\nversion: 1')).toBe('Hello.');
  expect(captionOf('# One, and\n# two.\n# Not this.\n')).toBe('One, and two.');
  expect(captionOf('version: 1 # not this')).toBe('');
});
