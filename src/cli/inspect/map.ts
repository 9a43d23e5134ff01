import { isGzip } from '../../core/io/decompress.js';
import { extensionOf, type Files } from '../../core/io/files.js';
import { decodeText } from '../../core/io/text.js';
import { diskFiles } from '../../hosts/node/read.js';
import { SOLID } from '../../nav/grid/cells.js';
import { loadMap, type NavMap } from '../../nav/index.js';
import { formatOf } from '../../nav/maps/read.js';
import { warn } from '../output.js';
import type { Inspection, Inspector } from './inspector.js';

const MAX_LISTED = 40;
const FORMAT_NAMES = {
  tiled: 'Tiled',
  ldtk: 'LDtk',
  csv: 'CSV',
  'moving-ai': 'Moving AI',
  ascii: 'ASCII',
};

function isMap(path: string, bytes: Uint8Array): boolean {
  if (['tmj', 'tmx', 'ldtk', 'ldtkl', 'map'].includes(extensionOf(path.replace(/\.gz$/i, ''))))
    return true;
  if (isGzip(bytes)) return false;
  const text = decodeText(bytes);
  const format = formatOf(text);
  if (format === 'moving-ai' || format === 'ldtk') return true;
  // A trace has a heading, or fractions.
  if (format === 'csv') return !/[^\d\s,;"-]/.test(text);
  if (format === 'tiled')
    return /<map\s/.test(text) || (/"tilewidth"/.test(text) && /"layers"/.test(text));
  // Life patterns are pictures too, but there `#` only starts a comment.
  return (
    /[#@█][#@█.]|\.[#@█]/.test(text.replace(/^#[A-Za-z] .*/gm, '')) &&
    !/[^#@█.~\s1-9\p{L}]/u.test(text)
  );
}

function describe({ format, grid, layers, objects, regions, warnings }: NavMap): Inspection {
  const { columns, rows, origin } = grid;
  const solid = grid.cells.flags.reduce((sum, flags) => sum + (flags & SOLID), 0);
  const lines = [
    `${FORMAT_NAMES[format]} map: ${columns} × ${rows} cells from ${origin.join()}, ${solid} solid`,
  ];
  if (layers.some(Boolean)) lines.push(`Layers: ${layers.join(', ')}`);
  if (regions.length)
    lines.push(
      `Regions: ${regions.slice(0, MAX_LISTED).join(', ')}${regions.length > MAX_LISTED ? ', …' : ''}`,
    );
  if (objects.length) lines.push(`Objects: ${objects.length}`);
  for (const { name, type, at } of objects.slice(0, MAX_LISTED)) {
    const label = [name, type !== name && type && `(${type})`].filter(Boolean).join(' ');
    lines.push(`  ${label || 'unnamed'} at ${at.map((value) => Number(value.toFixed(2))).join()}`);
  }
  if (objects.length > MAX_LISTED) lines.push('  … --json lists them all');
  const data = { format, columns, rows, origin, solid, layers, regions, objects, warnings };
  return { data: { kind: 'map', clips: [], ...data }, words: lines.join('\n') };
}

export const inspect: Inspector = async (path, bytes, { limit: limits }) => {
  if (!isMap(path, bytes)) return undefined;
  const files: Files = {
    read: async (name) => (name === path ? bytes : diskFiles(limits).read(name)),
  };
  const map = await loadMap(path, files, { limits });
  for (const warning of map.warnings) warn(`${path}: ${warning}`);
  return describe(map);
};
