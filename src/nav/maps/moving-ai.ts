/** The map and scenario files of the Moving AI benchmarks. */
import { AstirError, quote } from '../../core/error.js';
import { checkLimit } from '../../core/options/limits.js';
import { decodeText, type FileContent } from '../../core/io/text.js';
import type { Point2 } from '../navigator.js';
import { mapFromPicture } from './characters.js';
import type { NavMap } from './map.js';
import type { LegendEntry, MapSettings } from './options.js';

/** One line of a scenario file. */
export interface ScenarioQuery {
  /** A column and a row. */
  readonly from: Point2;
  readonly to: Point2;
  /** The columns and rows of the map that it was made for. */
  readonly mapSize: Point2;
  /** The optimal length that the file states, in cells. */
  readonly length: number;
}

const HEADER_LINES = 16;

export function isMovingAi(text: string): boolean {
  return /^[ \t]*(type[ \t]+octile|(height|width)[ \t]+-?\d+)[ \t]*$/im.test(text.slice(0, 1000));
}

function meaning(character: string): LegendEntry | undefined {
  if ('.GS'.includes(character)) return {};
  if ('@OT'.includes(character)) return { solid: true };
  return character === 'W' ? { solid: true, opaque: false } : undefined;
}

export function readMovingAiMap(text: string, settings: MapSettings): NavMap {
  const { file, limits } = settings;
  const fail = (reason: string, line: number): never => {
    throw new AstirError('invalid-file', reason, { file, line });
  };
  const all = text.split('\n').map((line) => line.trim());
  const header = all.slice(0, HEADER_LINES).map((line) => line.toLowerCase().split(/\s+/));
  const [rows, columns] = ['height', 'width'].map((key) => {
    const at = header.findIndex(([first]) => first === key);
    if (at < 0) fail(`the header has no line such as "${key} 256"`, 1);
    if (/^0*[1-9]\d*$/.test(header[at][1] ?? '')) return Number(header[at][1]);
    return fail(`found ${quote(all[at])}, expected a ${key} of 1 or more`, at + 1);
  });
  checkLimit('gridSide', Math.max(columns, rows), 'cells along a side', limits, { file });
  let first = header.findIndex((words) => words.join() === 'map') + 1;
  if (!first) fail('the header does not end with the line "map"', 1);
  while (all[first] === '') first++;
  while (all.at(-1) === '') all.pop();
  const lines = all.slice(first);
  const uneven = lines.findIndex((line) => line.length !== columns);
  if (uneven >= 0) {
    fail(`found a row of ${lines[uneven].length} cells, expected ${columns}`, first + uneven + 1);
  }
  if (lines.length !== rows) fail(`found ${lines.length} rows, expected ${rows}`, all.length);
  const picture = { lines, firstLine: first + 1, columns, meaning };
  return mapFromPicture(
    { format: 'moving-ai', expected: 'one of . G S @ O T W', ...picture },
    settings,
  );
}

/** Counts from the end of the line, since a map's name may hold spaces. */
function parseQuery(line: string): ScenarioQuery | undefined {
  const all = line.replaceAll('"', '').trim();
  const separator = [/[\t;]/, /,.*,/].findIndex((pattern) => pattern.test(all));
  const fields = all.split([/\s+/, /[\s;]+/, /[\s,]+/][separator + 1]).filter(Boolean);
  const numbers = fields.slice(-7).map((field) => Number(field.replace(',', '.')));
  const [columns, rows, fromX, fromY, toX, toY, length] = numbers;
  if (fields.length < 9 || !numbers.slice(0, 6).every(Number.isInteger) || isNaN(length))
    return undefined;
  return { from: [fromX, fromY], to: [toX, toY], mapSize: [columns, rows], length };
}

/** Reads the queries of a Moving AI `.scen` file. */
export function readScenario(
  content: FileContent,
  { file }: { readonly file?: string } = {},
): ScenarioQuery[] {
  const queries: ScenarioQuery[] = [];
  const lines = decodeText(content).split('\n');
  lines.forEach((line, at) => {
    const query = parseQuery(line);
    if (query) return void queries.push(query);
    const isTitle = !queries.length && !/^\W*\d+[\s;,]/.test(line);
    if (isTitle || /^[\s;,]*(#|$)/.test(line)) return;
    const expected = 'bucket, map, width, height, start x and y, goal x and y, and length';
    throw new AstirError('invalid-file', `found ${quote(line)}, expected ${expected}`, {
      file,
      line: at + 1,
    });
  });
  if (queries.length || lines.some((line) => /^\W*version\b/i.test(line))) return queries;
  throw new AstirError('invalid-file', 'found no queries, expected a Moving AI scenario', { file });
}
