import { Inflate } from 'pako';
import { AstirError } from '../error.js';
import { checkLimit, type Limits } from '../options/limits.js';

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

/** Hands on each chunk with its offset in the whole, and gives the size of the whole. */
function inflate(
  bytes: Uint8Array,
  file: string | undefined,
  take: (chunk: Uint8Array, offset: number) => void,
): number {
  const stream = new Inflate();
  let size = 0;
  stream.onData = (chunk): void => {
    take(chunk, size);
    size += chunk.length;
  };
  if (stream.push(bytes, true)) return size;
  const reason = `the compressed data is damaged or cut off (${stream.msg})`;
  throw new AstirError('invalid-file', reason, { file });
}

/**
 * Unpacks gzip or zlib data. The size that it states may be a lie, so a first pass counts and keeps
 * nothing: data past the `fileBytes` limit is refused without filling memory.
 */
export function decompress(bytes: Uint8Array, file?: string, limits?: Partial<Limits>): Uint8Array {
  const size = inflate(bytes, file, ({ length }, offset) => {
    checkLimit('fileBytes', offset + length, 'or more bytes after decompression', limits, { file });
  });
  const content = new Uint8Array(size);
  inflate(bytes, file, (chunk, offset) => content.set(chunk, offset));
  return content;
}
