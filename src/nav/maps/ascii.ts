import { AstirError } from '../../core/error.js';
import { checkLimit } from '../../core/options/limits.js';
import { decodeText, type FileContent } from '../../core/io/text.js';
import { mapFromPicture } from './characters.js';
import type { NavMap } from './map.js';
import { parseMapOptions, type LegendEntry, type MapOptions } from './options.js';

function meaning(character: string): LegendEntry | undefined {
  if ('#@█'.includes(character)) return { solid: true };
  if ('. '.includes(character)) return {};
  if (character === '~') return { solid: true, opaque: false };
  if (/[1-9]/.test(character)) return { cost: Number(character) };
  return /\p{L}/u.test(character) ? { type: character } : undefined;
}

/**
 * Reads a map drawn in text: `#` is a wall, `.` or a space is ground, `~` is water (solid, but seen
 * across), a digit is ground of that cost, and a letter is ground with an object on it. Blank lines
 * at either end and blanks at the end of a line are ignored.
 */
export function readAsciiMap(content: FileContent, options: MapOptions = {}): NavMap {
  const settings = parseMapOptions(options);
  const { file, limits } = settings;
  const text = decodeText(content).trimEnd();
  if (!text) throw new AstirError('invalid-file', 'found an empty file, expected a map', { file });
  const all = text.split('\n').map((line) => line.trimEnd());
  const first = all.findIndex(Boolean);
  const lines = all.slice(first);
  let columns = 0;
  for (const line of lines) {
    checkLimit('gridSide', line.length >> 1, 'or more cells along a side', limits, { file });
    columns = Math.max(columns, /[\ud800-\udbff]/.test(line) ? [...line].length : line.length);
  }
  const expected = 'one of # @ . ~, a space, a digit from 1 to 9, a letter';
  const picture = { lines, firstLine: first + 1, columns, meaning, expected };
  return mapFromPicture({ format: 'ascii', ...picture }, settings);
}
