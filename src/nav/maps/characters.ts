import { AstirError, quote } from '../../core/error.js';
import { checkLimit } from '../../core/options/limits.js';
import { flagsOf } from '../grid/cells.js';
import { allocateCells, Grid } from '../grid/grid.js';
import { createMap, markOn } from './create-map.js';
import type { PlacedObject } from './sources.js';
import type { NavMap } from './map.js';
import type { LegendEntry, MapSettings } from './options.js';

/** Rows of characters, and what they mean. */
export interface Picture {
  readonly format: NavMap['format'];
  readonly lines: readonly string[];
  /** The file's line number for the first of them. */
  readonly firstLine: number;
  readonly columns: number;
  /** The format's own meaning for a character, if it has one. */
  readonly meaning: (character: string) => LegendEntry | undefined;
  /** Those characters in words, for errors. */
  readonly expected: string;
}

/** Cells past the end of a short line are plain ground. */
export function mapFromPicture(picture: Picture, settings: MapSettings): NavMap {
  const { format, lines, columns } = picture;
  const { cellSize, file, limits } = settings;
  const cells = allocateCells(columns, lines.length, limits, file);
  const grid = new Grid(cells, cellSize, [0, 0]);
  const known = new Map(Object.entries(settings.legend ?? {}));
  const learn = (character: string, column: number, row: number): LegendEntry => {
    const entry = picture.meaning(character);
    if (entry) {
      known.set(character, entry);
      return entry;
    }
    const reason = `found ${quote(character)}, expected ${picture.expected}, or a key of the legend`;
    const place = { file, line: picture.firstLine + row, column: column + 1 };
    throw new AstirError('invalid-file', reason, place);
  };
  const objects: PlacedObject[] = [];
  let [last, flags, cost, type] = ['', 0, 1, undefined as string | undefined];
  lines.forEach((line, row) => {
    let column = 0;
    for (const name of line) {
      if (name !== last) {
        const entry = known.get(name) ?? learn(name, column, row);
        [last, flags, cost, type] = [name, flagsOf(entry), entry.cost ?? 1, entry.type];
      }
      cells.write(row * columns + column, flags, cost);
      if (type !== undefined) objects.push(markOn(grid, column, row, name, type));
      column++;
    }
    checkLimit('sceneNodes', objects.length, 'objects', limits, { file });
  });
  return createMap({ format, grid, objects });
}
