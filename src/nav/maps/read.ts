import { decompress, isGzip } from '../../core/io/decompress.js';
import { AstirError } from '../../core/error.js';
import { resolvePath, type Files } from '../../core/io/files.js';
import { checkLimit } from '../../core/options/limits.js';
import { decodeText, type FileContent } from '../../core/io/text.js';
import { readAsciiMap } from './ascii.js';
import type { NavMap } from './map.js';
import { isMovingAi, readMovingAiMap } from './moving-ai.js';
import { parseMapOptions, type MapOptions, type MapSettings } from './options.js';
import { buildTiledMap, parseTiledMap, sideFilesOf, type SideFile } from './tiled/tiled.js';

export function mapText(content: FileContent, { file, limits }: MapOptions): string {
  checkLimit('fileBytes', content.length, 'bytes', limits, { file });
  const packed = typeof content !== 'string' && isGzip(content);
  return decodeText(packed ? decompress(content, file, limits) : content);
}

/** The format that a map's text is in, if it is a map at all. */
export function formatOf(text: string): NavMap['format'] {
  if (/^(<[?!a-z]|\{\s*["/}]|\{\s*$|\/[/*])/i.test(text.trimStart())) return 'tiled';
  return isMovingAi(text) ? 'moving-ai' : 'ascii';
}

function readText(text: string, settings: MapSettings): NavMap {
  const format = formatOf(text);
  if (format === 'moving-ai') return readMovingAiMap(text, settings);
  if (format === 'ascii') return readAsciiMap(text, settings);
  return buildTiledMap(parseTiledMap(text, settings.file), settings, new Map());
}

/**
 * Reads a Tiled (JSON or TMX), Moving AI or ASCII map, telling which by its content. To take in a
 * Tiled map's external tilesets and templates too, use `loadMap`.
 */
export function readMap(content: FileContent, options: MapOptions = {}): NavMap {
  const settings = parseMapOptions(options);
  return readText(mapText(content, settings), settings);
}

/** Reads a map and the files that it names. One that is missing and not needed is a warning. */
export async function loadMap(
  path: string,
  files: Files,
  options: MapOptions = {},
): Promise<NavMap> {
  const settings = parseMapOptions({ file: path, ...options });
  const text = mapText(await files.read(path), settings);
  if (formatOf(text) !== 'tiled') return readText(text, settings);
  const map = parseTiledMap(text, settings.file);
  const found = new Map<string, SideFile>();
  for (const name of sideFilesOf(map)) {
    const side = resolvePath(path, name);
    try {
      found.set(name, { path: side, content: await files.read(side) });
    } catch (error) {
      if (!(error instanceof AstirError && error.code === 'missing-file')) throw error;
    }
  }
  return buildTiledMap(map, settings, found);
}
