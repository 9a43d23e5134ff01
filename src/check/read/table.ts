import Papa from 'papaparse';
import { AstirError, quote } from '../../core/error.js';
import { checkLimit } from '../../core/options/limits.js';
import type { Trace } from '../trace.js';
import { secondsOf, TraceBuilder, type ReadTraceOptions } from './columns.js';
import { decimalMarkOf, parseNumber, type DecimalMark } from './numbers.js';
import { findTimeColumn, perSecondOf, TIME_HINT, type TimeColumn } from './time-column.js';

const DELIMITERS = ['\t', ';', ',', '|'];
/** Rows searched for the header and the decimal mark. */
const PREVIEW_ROWS = 60;
/** Characters that are parsed at a time. */
const CHUNK = 1 << 22;

interface Layout {
  readonly delimiter: string;
  /** The index of the header among the rows. */
  readonly header: number;
  readonly headings: readonly string[];
  readonly time: TimeColumn;
  readonly mark: DecimalMark;
}

const isBlank = (cell: string): boolean => !cell.trim();
const filled = (cells: readonly string[]): number => cells.filter((cell) => !isBlank(cell)).length;

/** The header is the last row that names a time before the first row that gives one. */
function layoutWith(delimiter: string, opening: string): Layout | undefined {
  const rows = Papa.parse<string[]>(opening, {
    delimiter,
    newline: '\n',
    preview: PREVIEW_ROWS,
  }).data;
  let found: Omit<Layout, 'mark'> | undefined;
  for (const [header, row] of rows.entries()) {
    if (found && !Number.isNaN(secondsOf(row[found.time.index] ?? '', ',', 1))) break;
    const headings = row.map((cell) => cell.trim());
    const time = findTimeColumn(headings);
    // A row of units below the header names the time too, as `ms`.
    const isUnits =
      found && perSecondOf(row[found.time.index] ?? '') && filled(row) <= filled(found.headings);
    if (time && row.length > 1 && !isUnits) found = { delimiter, header, headings, time };
  }
  if (!found) return undefined;
  const unit = perSecondOf(rows[found.header + 1]?.[found.time.index] ?? '');
  if (unit) found = { ...found, time: { ...found.time, perSecond: unit } };
  const cells = rows.slice(found.header + 1).flatMap((row) => row.slice(0, 200));
  return { ...found, mark: decimalMarkOf(cells, delimiter) };
}

function layoutOf(text: string, file?: string): Layout {
  const opening = text.slice(0, CHUNK);
  const layouts = DELIMITERS.flatMap((delimiter) =>
    opening.includes(delimiter) ? (layoutWith(delimiter, opening) ?? []) : [],
  );
  if (layouts.length)
    return layouts.reduce((a, b) => (b.headings.length > a.headings.length ? b : a));
  const found = quote(opening.trimStart().split('\n', 1)[0]);
  const reason = `found ${found}, expected a header with a time column and a column for each channel. ${TIME_HINT}`;
  throw new AstirError('invalid-file', reason, { file, line: 1 });
}

/** A repeated or missing heading gets its column's number, so that findings can tell them apart. */
function uniqueNames(headings: readonly string[]): string[] {
  const seen = new Set<string>();
  return headings.map((heading, at) => {
    // Spreadsheet-safe writers put an apostrophe before what would be taken for a formula.
    const plain = heading.replace(/^'(?=[=+\-@])/, '');
    const name = plain && seen.has(plain) ? `${plain} (column ${at + 1})` : plain;
    seen.add(name);
    return name;
  });
}

export function readTable(text: string, options: ReadTraceOptions): Trace {
  const { file, limits } = options;
  const { delimiter, header, headings, time, mark } = layoutOf(text, file);
  checkLimit('channels', headings.length - 1, 'channels', limits, { file });
  const builder = new TraceBuilder(options);
  const columns = uniqueNames(headings).map((name, at) =>
    at === time.index ? undefined : builder.addColumn(name),
  );
  let line = 0;
  let rows = 0;
  /** A row without a time is a row of units or totals, unless there are data on both sides of it. */
  let stray: AstirError | undefined;
  const fail = (reason: string): AstirError =>
    new AstirError('invalid-file', reason, { file, line });
  const readRow = (cells: string[]): void => {
    if (line <= header + 1 || cells.every(isBlank) || cells[0].startsWith('#')) return;
    const stamp = cells[time.index] ?? '';
    if (stamp.trim() === headings[time.index]) return;
    const seconds = secondsOf(stamp, mark, time.perSecond);
    if (Number.isNaN(seconds)) {
      const isUnits =
        line === header + 2 && cells.every((cell) => Number.isNaN(parseNumber(cell, mark)));
      if (!isUnits) stray ??= fail(`found ${quote(stamp)}, expected a time`);
      return;
    }
    if (stray) throw stray;
    if (!cells.slice(columns.length).every(isBlank)) {
      const hint =
        delimiter === ',' ? '. Decimal commas need quotes, or semicolons between cells' : '';
      throw fail(`found ${cells.length} cells, expected ${columns.length} as in the header${hint}`);
    }
    const row = builder.addRow(seconds, line);
    rows++;
    for (let at = 0; at < cells.length; at++) columns[at]?.setCell(row, cells[at], mark, line);
  };
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    step: ({ data, errors }) => {
      line++;
      if (errors.length && line > header + 1) throw fail('a quoted cell is not closed properly');
      readRow(data);
    },
  });
  if (stray && !rows) throw stray;
  return builder.finish();
}
