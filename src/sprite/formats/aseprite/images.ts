/** The pixels in an `.aseprite` file: images, tilesets, and maps of tiles. */
import { AstirError } from '../../../core/error.js';
import { decompress } from '../../../core/io/decompress.js';
import { ByteReader } from '../byte-reader.js';
import { damaged, type Reading } from '../reading.js';
import { readName } from './chunks.js';
import type { AsepriteDocument, Image } from './document.js';

const [IS_LINKED, IS_INCLUDED] = [1, 2];

/** `height` is one tile's, and the tiles lie one below another. */
export type Tileset = Image;

/** Data that unpacks to more than it should is given up on at that size. */
function unpack(packed: Uint8Array, size: number, file: string): Uint8Array {
  try {
    const data = decompress(packed, file, { fileBytes: size });
    if (data.length === size) return data;
  } catch (error) {
    if ((error as AstirError).code !== 'limit-exceeded') throw error;
  }
  throw damaged(file, `a picture does not unpack to its ${size} bytes`);
}

export function readImage(
  chunk: ByteReader,
  isPacked: boolean,
  { pixelBytes }: AsepriteDocument,
  reading: Reading,
): Image {
  const [width, height] = [chunk.unsigned(2), chunk.unsigned(2)];
  reading.reserve(chunk.file, width, height);
  const size = width * height * pixelBytes;
  const data = isPacked ? unpack(chunk.bytes(), size, chunk.file) : chunk.bytes(size);
  return { width, height, data };
}

export function readTileset(
  chunk: ByteReader,
  { pixelBytes }: AsepriteDocument,
  reading: Reading,
): [id: number, tileset: Tileset] {
  const { file } = chunk;
  const [id, flags, count, width, height] = [4, 4, 4, 2, 2].map((size) => chunk.unsigned(size));
  chunk.bytes(16);
  readName(chunk);
  if (!(flags & IS_INCLUDED)) {
    const reason = 'a tileset is kept in another file. Export a sprite sheet';
    throw new AstirError('unsupported', reason, { file });
  }
  if (flags & IS_LINKED) chunk.bytes(8);
  reading.reserve(file, width, height * count);
  const data = unpack(chunk.bytes(chunk.unsigned(4)), width * height * count * pixelBytes, file);
  return [id, { width, height, data }];
}

/** Lays out a map's tiles as one image. */
export function readTilemap(
  chunk: ByteReader,
  tileset: Tileset,
  { pixelBytes, transparentIndex }: AsepriteDocument,
  reading: Reading,
): Image {
  const { file } = chunk;
  const [columns, rows, bits, idMask, xFlip, yFlip, diagonalFlip] = [2, 2, 2, 4, 4, 4, 4].map(
    (size) => chunk.unsigned(size),
  );
  chunk.bytes(10);
  if (![8, 16, 32].includes(bits) || !tileset.width || !tileset.height) {
    throw damaged(file, 'a map of tiles has no size');
  }
  const [width, height] = [columns * tileset.width, rows * tileset.height];
  reading.reserve(file, width, height);
  const tiles = new ByteReader(unpack(chunk.bytes(), (columns * rows * bits) / 8, file), file);
  const data = new Uint8Array(width * height * pixelBytes);
  if (pixelBytes === 1) data.fill(transparentIndex);
  for (let place = 0; place < columns * rows; place++) {
    const tile = tiles.unsigned(bits / 8);
    const [left, top] = [
      (place % columns) * tileset.width,
      Math.floor(place / columns) * tileset.height,
    ];
    for (let y = 0; y < tileset.height; y++) {
      for (let x = 0; x < tileset.width; x++) {
        const across = tile & xFlip ? tileset.width - 1 - x : x;
        const down = tile & yFlip ? tileset.height - 1 - y : y;
        const [column, row] = tile & diagonalFlip ? [down, across] : [across, down];
        const from =
          (((tile & idMask) * tileset.height + row) * tileset.width + column) * pixelBytes;
        const to = ((top + y) * width + left + x) * pixelBytes;
        data.set(tileset.data.subarray(from, from + pixelBytes), to);
      }
    }
  }
  return { width, height, data };
}
