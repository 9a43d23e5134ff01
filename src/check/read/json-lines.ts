import { AstirError, quote } from '../../core/error.js';
import { parseJson } from '../../core/io/json.js';
import { checkLimit } from '../../core/options/limits.js';
import type { Trace } from '../trace.js';
import { secondsOf, TraceBuilder, type Column, type ReadTraceOptions } from './columns.js';
import { findTimeColumn, TIME_HINT } from './time-column.js';

const MAX_DEPTH = 8;

/** Adds a record's values under dotted names, so `{"lamp": {"x": 1}}` gives `lamp.x`. */
function flatten(record: object, prefix: string, depth: number, into: Map<string, unknown>): void {
  for (const [key, value] of Object.entries(record) as [string, unknown][]) {
    if (typeof value !== 'object' || !value) into.set(prefix + key, value);
    else if (depth < MAX_DEPTH) flatten(value, `${prefix}${key}.`, depth + 1, into);
  }
}

function* recordsOf(text: string, file?: string): Generator<[record: unknown, line: number]> {
  if (/^\s*\[\s*\{/.test(text)) {
    for (const record of parseJson(text, file) as unknown[]) yield [record, 0];
    return;
  }
  for (const [at, content] of text.split('\n').entries()) {
    if (/^\s*($|\/\/|#)/.test(content)) continue;
    let record: unknown;
    try {
      record = parseJson(content.trimEnd().replace(/,$/, ''));
    } catch (error) {
      if (!(error instanceof AstirError)) throw error;
      throw new AstirError(error.code, error.reason, { file, line: at + 1 });
    }
    yield [record, at + 1];
  }
}

/** Reads one object a line, or one list of such objects. */
export function readJsonLines(text: string, options: ReadTraceOptions): Trace {
  const { file } = options;
  const builder = new TraceBuilder(options);
  const columns = new Map<string, Column>();
  let time: { key: string; perSecond: number } | undefined;
  for (const [record, line] of recordsOf(text, file)) {
    const fail = (reason: string): AstirError =>
      new AstirError('invalid-file', reason, { file, line });
    if (typeof record !== 'object' || !record)
      throw fail(`found ${quote(record)}, expected an object`);
    const cells = new Map<string, unknown>();
    flatten(record, '', 0, cells);
    if (!time) {
      const keys = [...cells.keys()];
      const found = findTimeColumn(keys);
      if (!found) throw fail(`no key holds the time. ${TIME_HINT}`);
      time = { key: keys[found.index], perSecond: found.perSecond };
    }
    const stamp = cells.get(time.key);
    const seconds = secondsOf(String(stamp), '.', time.perSecond);
    if (Number.isNaN(seconds))
      throw fail(`found ${quote(stamp)} for ${quote(time.key)}, expected a time`);
    cells.delete(time.key);
    const row = builder.addRow(seconds, line);
    for (const [name, value] of cells) {
      const column = columns.get(name) ?? builder.addColumn(name);
      columns.set(name, column);
      if (typeof value === 'number') column.setNumber(row, value);
      else
        column.setCell(
          row,
          typeof value === 'string' || typeof value === 'boolean' ? String(value) : '',
          '.',
          line,
        );
    }
    // Each channel has a cell in every row, so records with ever-new keys would fill the memory.
    checkLimit('fileBytes', columns.size * row * 2, 'bytes of table', options.limits, {
      file,
      line,
    });
  }
  return builder.finish();
}
