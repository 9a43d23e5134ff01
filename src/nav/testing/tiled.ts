import { deflateSync, gzipSync } from 'node:zlib';
import type { NavMap } from '../maps/map.js';

/** A layer of 4 × 3 tiles, one of them flipped. */
export const TILES = [0, 1, 0, 0, 0, 0x80000001, 2, 0, 0, 0, 0, 0];
export const PICTURE = ['.#..', '.##.', '....'];

const bytes = Buffer.from(Uint32Array.from(TILES).buffer);

/** Its compression, and its data in base64. The zstd frames are with and without a stated size. */
export const PACKED = [
  ['', bytes.toString('base64')],
  ['zlib', deflateSync(bytes).toString('base64')],
  ['gzip', gzipSync(bytes).toString('base64')],
  ['zstd', 'KLUv/SQwpQAAYAAAAAABAAEAAIACAAIAQCkyKALDuw3C'],
  ['zstd', 'KLUv/QRYpQAAYAAAAAABAAEAAIACAAIAQCkyKALDuw3C'],
];

export function jsonMap(layers: object[], more: object = {}) {
  const map = { type: 'map', width: 4, height: 3, tilewidth: 16, tileheight: 16, layers, ...more };
  return JSON.stringify(map, null, 1);
}

export function xmlMap(body: string, attributes = '') {
  return `<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16" ${attributes}>
${body}
</map>
`;
}

export function pictureOf({ grid }: NavMap) {
  return Array.from({ length: grid.rows }, (_, row) =>
    Array.from({ length: grid.columns }, (_, column) => {
      const { solid, opaque, cost } = grid.terrainAt(column, row);
      return solid ? (opaque ? '#' : '~') : cost === 1 ? '.' : cost;
    }).join(''),
  );
}
