import { decompress as decompressZstd } from 'fzstd';
import { fromBase64 } from '../../../core/base64.js';
import { decompress } from '../../../core/decompress.js';
import { AstirError, quote } from '../../../core/error.js';
import type { Layer } from './document.js';

/** The high four bits of a tile's id say how it is flipped. */
export const TILE_ID_MASK = 0x0fffffff;

type Fail = (reason: string) => never;

/** No tile has the id −1, so filling the buffer with it shows how much was written. */
function unpackZstd(bytes: Uint8Array, size: number): Uint8Array | undefined {
  const buffer = new Uint8Array(size + 4).fill(0xff);
  decompressZstd(bytes, buffer);
  const ids = new Int32Array(buffer.buffer);
  return ids.at(-1) === -1 && ids.at(-2) !== -1 ? buffer.subarray(0, size) : undefined;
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
