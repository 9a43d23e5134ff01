import * as v from 'valibot';
import { decompress, isGzip } from '../../core/io/decompress.js';
import { AstirError, quote } from '../../core/error.js';
import { checkLimit, limitOf, limitOverrides, type Limits } from '../../core/options/limits.js';
import { parseOptions } from '../../core/options/parse.js';
import { object, text } from '../../core/options/schema.js';
import { decodeText, type FileContent } from '../../core/io/text.js';
import { TreePattern, underRule, type Pattern, type PatternFormat } from '../pattern.js';
import { parseRule } from '../rule.js';
import { compact } from '../tree/tree.js';
import { formatOf, unknownFormat } from './detect.js';
import { readMacrocell } from './macrocell.js';
import { readMcell } from './mcell.js';
import { readLif, readPlaintext } from './pictures.js';
import { readRle } from './rle.js';
import { Source, type Parsed } from './source.js';

export interface ReadPatternOptions {
  /** Names the file in errors. */
  readonly file?: string | undefined;
  /** Takes the place of the file's rule, which then need not be one that Astir runs. */
  readonly rule?: string | undefined;
  readonly limits?: Partial<Limits> | undefined;
}

const schema = object({
  file: v.optional(text()),
  rule: v.optional(text()),
  limits: v.optional(limitOverrides()),
});

const READERS: Readonly<Record<PatternFormat, (source: Source) => Parsed>> = {
  rle: readRle,
  plaintext: readPlaintext,
  'life-1.05': readLif,
  'life-1.06': readLif,
  macrocell: readMacrocell,
  mcell: readMcell,
};

/** The longest string that every engine can make. */
const MAX_TEXT_LENGTH = 536_870_888;

/** A file's text, unpacked if it is gzipped. */
export function patternText(content: FileContent, { file, limits }: ReadPatternOptions): string {
  if (typeof content !== 'string' && !ArrayBuffer.isView(content)) {
    const reason = `found ${quote(content)}, expected text or a Uint8Array`;
    throw new AstirError('invalid-call', reason, { file });
  }
  const packed = typeof content !== 'string' && isGzip(content);
  const plain = packed ? decompress(content, file, limits) : content;
  const fileBytes = Math.min(limitOf('fileBytes', limits), MAX_TEXT_LENGTH);
  checkLimit('fileBytes', plain.length, 'bytes', { fileBytes }, { file });
  return decodeText(plain);
}

/**
 * Reads RLE, plaintext, Life 1.05, Life 1.06, macrocell or MCell, gzipped or not. The content
 * decides which, never the name. Cells are placed where Golly places them.
 */
export function readPattern(content: FileContent, options: ReadPatternOptions = {}): Pattern {
  return readTreePattern(content, options);
}

export function readTreePattern(content: FileContent, options: ReadPatternOptions): TreePattern {
  const { file, rule, limits } = parseOptions(schema, options);
  const override = rule === undefined ? undefined : parseRule(rule, { path: ['rule'] });
  const body = patternText(content, options);
  const format = formatOf(body);
  if (!format) throw unknownFormat(body, file);
  const limit = limitOf('lifeBytes', limits);
  const source = new Source(body, file, override, limit);
  try {
    const parsed = READERS[format](source);
    const tree = parsed.rule.grid
      ? underRule(compact(parsed.tree), parsed.rule, limit, { file })
      : parsed.tree;
    return new TreePattern(compact(tree), parsed.rule, {
      ...parsed,
      comments: source.comments,
      format,
    });
  } catch (error) {
    if (!(error instanceof AstirError) || error.code !== 'limit-exceeded') throw error;
    throw new AstirError(error.code, error.reason, source.place);
  }
}
