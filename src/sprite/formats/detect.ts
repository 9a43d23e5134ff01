/** Artwork is known by its content, since a bundler or a server may have changed its name. */

export type PictureFormat = 'gif' | 'png' | 'webp' | 'still';
export type Format = PictureFormat | 'aseprite' | 'sparrow' | 'libgdx';

const SNIFFED_BYTES = 4096;

/** Each matches a file's start, read as Latin-1. */
const BINARY: readonly (readonly [Format, RegExp])[] = [
  ['gif', /^GIF8[79]a/],
  ['png', /^\x89PNG/],
  ['webp', /^RIFF.{4}WEBP/s],
  ['still', /^(\xff\xd8\xff|.{4}ftypavif)/s],
  ['aseprite', /^.{4}\xe0\xa5/s],
];

const TEXT: readonly (readonly [Format, RegExp])[] = [
  ['sparrow', /^[^{<]*(<[?!].*?)?<TextureAtlas[\s>]/s],
  ['still', /^[^{<]*(<[?!].*?)?<svg[\s>]/s],
  ['libgdx', /^[^{]*\.\w+[ \t]*[\r\n]\s*(size|format|filter|repeat|pma|scale)[ \t]*:/],
];

/** Nothing for JSON, or for what is not artwork. */
export function formatOf(bytes: Uint8Array): Format | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, SNIFFED_BYTES));
  // Without its zeros, the ASCII in UTF-16 reads as it does in any other encoding.
  const text = start.replaceAll('\0', '');
  return (BINARY.find(([, signature]) => signature.test(start)) ??
    TEXT.find(([, signature]) => signature.test(text)))?.[0];
}

export function isPicture(format: Format | undefined): format is PictureFormat {
  return format === 'gif' || format === 'png' || format === 'webp' || format === 'still';
}
