import { existsSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { AstirError, quote } from '../../core/error.js';
import { extensionOf } from '../../core/io/files.js';
import type { Limits } from '../../core/options/limits.js';
import { suggest } from '../../core/options/suggest.js';
import { readBytes } from '../../hosts/node/read.js';
import { findClassic } from '../../life/classics.js';
import {
  classic,
  CLASSICS,
  readPattern,
  writePattern,
  type Pattern,
  type WritePatternOptions,
} from '../../life/index.js';

const FORMATS = new Map<string, WritePatternOptions['format']>([
  ['rle', 'rle'],
  ['cells', 'plaintext'],
  ['txt', 'plaintext'],
  ['mc', 'macrocell'],
  // As for /dev/stdout.
  ['', 'rle'],
]);

/** A file or, where there is none of that name, a classic. */
export async function loadPattern(
  path: string,
  rule: string | undefined,
  limits?: Partial<Limits>,
): Promise<Pattern> {
  if (!/[./\\]/.test(path) && !existsSync(path)) {
    const name = findClassic(path);
    if (name) return classic(name);
    const reason = `there is no file or classic pattern ${quote(path)}. ${suggest(path, CLASSICS)}`;
    throw new AstirError('missing-file', reason);
  }
  return readPattern(await readBytes(path, limits), { file: path, rule, limits });
}

/** What turns a pattern into the content of a file, chosen by the file's name. */
export function encoderFor(
  path: string,
  limits?: Partial<Limits>,
): (pattern: Pattern) => string | Uint8Array {
  const zipped = extensionOf(path) === 'gz';
  const extension = extensionOf(zipped ? path.slice(0, -3) : path);
  const format = FORMATS.get(extension);
  if (!format) {
    const reason = `found ${quote(`.${extension}`)}, expected .rle, .cells or .mc, with or without .gz`;
    throw new AstirError('invalid-option', reason, { path: ['--out'] });
  }
  return (pattern) => {
    const text = writePattern(pattern, { format, limits });
    return zipped ? gzipSync(text) : text;
  };
}
