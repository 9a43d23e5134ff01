import { assemble } from '../../atlas.js';
import type { SpriteSheet } from '../../sheet.js';
import { atlasOf, wholeFrame, type Reading } from '../reading.js';
import { flatten } from './flatten.js';
import { parseAseprite } from './parse.js';

/** Gives the sheet that Aseprite would export from the file. */
export function readAseprite(bytes: Uint8Array, file: string, reading: Reading): SpriteSheet {
  const document = parseAseprite(bytes, file, reading);
  const { width, height, tags, slices } = document;
  const pictures = document.frames.map((_, index) => `${file}#${index}`);
  const frames = document.frames.map(({ milliseconds }, index) => ({
    ...wholeFrame(String(index), pictures[index], width, height),
    duration: milliseconds,
  }));
  return assemble([atlasOf(file, frames, { frameTags: tags, slices })], reading.options, [
    {
      pictures,
      images: [],
      compose: (platform) => document.frames.map((frame) => flatten(document, frame, platform)),
    },
  ]);
}
