import { Decompress } from 'fzstd';
import { fromBase64 } from '../../../core/io/base64.js';
import { decompress } from '../../../core/io/decompress.js';
import { AstirError, quote } from '../../../core/error.js';
import type { Layer } from './document.js';

/** The high four bits of a tile's id say how it is flipped. */
export const TILE_ID_MASK = 0x0fffffff;
export const FLIPPED_ACROSS = 0x80000000;
export const FLIPPED_DOWN = 0x40000000;
/** On a hexagonal map it means a turn of 60° instead. */
export const TRANSPOSED = 0x20000000;
export const TURNED_120 = 0x10000000;

type Fail = (reason: string) => never;

/** The largest window that a zstd decoder accepts by default. */
const MAX_WINDOW = 1 << 27;

/** The bytes of memory that a zstd frame's header asks for (RFC 8878, section 3.1.1.1). */
function windowOf(frame: Uint8Array): number {
  const flags = frame[4];
  if (!(flags & 0x20)) return 1024 * ((1 << (frame[5] >> 3)) >>> 0);
  const start = 5 + [0, 1, 2, 4][flags & 3];
  const stated = frame.subarray(start, start + (1 << (flags >> 6)));
  return stated.reduceRight((sum, byte) => sum * 256 + byte, 0);
}

function unpackZstd(frame: Uint8Array, size: number): Uint8Array {
  if (windowOf(frame) > MAX_WINDOW) throw new RangeError('the window is too large');
  const bytes = new Uint8Array(size);
  let written = 0;
  // `set` throws at the first block that does not fit.
  const stream = new Decompress((block) => {
    bytes.set(block, written);
    written += block.length;
  });
  stream.push(frame, true);
  return bytes.subarray(0, written);
}

/** Never unpacks more than `size` bytes, however much the data would grow to. */
function unpack(
  text: string,
  compression: string,
  size: number,
  fail: Fail,
): Uint8Array | undefined {
  if (!['', 'zlib', 'gzip', 'zstd'].includes(compression)) {
    fail(`found the compression ${quote(compression)}, expected zlib, gzip, zstd or none`);
  }
  try {
    const bytes = fromBase64(text);
    if (compression === 'zstd') return unpackZstd(bytes, size);
    return compression ? decompress(bytes, undefined, { fileBytes: size }) : bytes;
  } catch (error) {
    if (error instanceof AstirError && error.code === 'limit-exceeded') return undefined;
    return fail(`its ${compression || 'base64'} data is damaged or cut off`);
  }
}

function fromList(items: readonly unknown[], count: number, fail: Fail): Uint32Array {
  if (items.length !== count) fail(`found ${items.length} tiles, expected ${count}`);
  const ids = new Uint32Array(count);
  items.forEach((item, at) => {
    const id = typeof item === 'string' && item.trim() ? Number(item) : item;
    if (!Number.isInteger(id))
      fail(`found ${quote(item)} as tile ${at + 1}, expected a whole number`);
    ids[at] = id as number;
  });
  return ids;
}

/** The ids of a layer's or chunk's `count` tiles, still with their flip bits. */
export function decodeTiles(
  data: unknown,
  layer: Layer,
  count: number,
  file?: string,
): Uint32Array {
  const fail: Fail = (reason) => {
    throw new AstirError('invalid-file', `layer ${quote(layer.name ?? '')}: ${reason}`, { file });
  };
  const { encoding, compression = '' } = layer;
  if (Array.isArray(data)) return fromList(data, count, fail);
  if (typeof data !== 'string') return fail(`found ${quote(data)} as its data, expected tiles`);
  if (encoding === 'csv') return fromList(data.trim().replace(/,$/, '').split(','), count, fail);
  if (encoding !== 'base64') fail(`found the encoding ${quote(encoding)}, expected csv or base64`);
  const bytes = unpack(data, compression, 4 * count, fail);
  if (bytes?.length !== 4 * count) return fail(`its data does not hold exactly ${count} tiles`);
  return new Uint32Array(bytes.buffer, bytes.byteOffset, count);
}
