import { Gunzip, Unzlib } from 'fflate';
import { endsSoundly } from './checksums.js';
import { AstirError, messageOf } from './error.js';
import { checkGzipSize } from './gzip-size.js';
import { checkLimit, type Limits } from './limits.js';

/** Deflate grows at most about 1,000-fold, so each push adds no more than 16 MB. */
const PUSH_BYTES = 16_384;

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

export function concatenate(chunks: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    whole.set(chunk, offset);
    offset += chunk.length;
  }
  return whole;
}

/** Unpacks gzip or zlib data, stopping as soon as it passes the `fileBytes` limit. */
export function decompress(bytes: Uint8Array, file?: string, limits?: Partial<Limits>): Uint8Array {
  const check = (size: number): void => {
    checkLimit('fileBytes', size, 'bytes after decompression', limits, { file });
  };
  if (isGzip(bytes)) checkGzipSize(bytes, file, limits);
  const chunks: Uint8Array[] = [];
  let size = 0;
  const stream = new (isGzip(bytes) ? Gunzip : Unzlib)((chunk: Uint8Array) => {
    check((size += chunk.length));
    chunks.push(chunk);
  });
  // Gzip files can be joined end to end, and the last trailer speaks only for the last of them.
  let lastStart = 0;
  if (stream instanceof Gunzip) stream.onmember = (): void => void (lastStart = size);
  let fault = 'its checksum does not match';
  try {
    for (let start = 0; start < bytes.length; start += PUSH_BYTES) {
      stream.push(bytes.subarray(start, start + PUSH_BYTES), start + PUSH_BYTES >= bytes.length);
    }
  } catch (error) {
    if (error instanceof AstirError) throw error;
    // The library also stumbles on harmless padding, so the trailer has the last word.
    fault = messageOf(error);
  }
  const content = concatenate(chunks);
  if (endsSoundly(bytes, content.subarray(lastStart), isGzip(bytes))) return content;
  throw new AstirError('invalid-file', `the compressed data is damaged or cut off (${fault})`, {
    file,
  });
}
