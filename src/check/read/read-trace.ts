import { AstirError } from '../../core/error.js';
import { checkLimit } from '../../core/options/limits.js';
import { decodeText, type FileContent } from '../../core/io/text.js';
import type { Trace } from '../trace.js';
import type { ReadTraceOptions } from './columns.js';
import { readJsonLines } from './json-lines.js';
import { readTable } from './table.js';

/**
 * Reads a trace from CSV, TSV or JSON Lines, told apart by content. It needs a time column and one
 * column for each channel, of numbers or of names.
 */
export function readTrace(content: FileContent, options: ReadTraceOptions = {}): Trace {
  const { file, limits } = options;
  checkLimit('fileBytes', content.length, 'bytes', limits, { file });
  const text = decodeText(content);
  if (!/\S/.test(text)) throw new AstirError('invalid-file', 'the trace is empty', { file });
  const isJson = /^\s*(\[\s*)?\{/.test(text.slice(0, 4096).replace(/^(\/\/|#).*$/gm, ''));
  return isJson ? readJsonLines(text, options) : readTable(text, options);
}
