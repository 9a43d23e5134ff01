import { AstirError, quote } from '../../../core/error.js';
import { resolvePath } from '../../../core/io/files.js';
import { parseJson } from '../../../core/io/json.js';
import { unknownName } from '../../../core/options/suggest.js';
import { decodeText } from '../../../core/io/text.js';
import type { NavMap } from '../map.js';
import type { MapSettings } from '../options.js';
import { TiledBuilder } from './builder.js';
import { checkMap, checkTemplate, checkTileset } from './document.js';
import type { Layer, TiledMap, TiledObject } from './document.js';
import { Solidity } from './solidity.js';
import { TILE_ID_MASK } from './tile-data.js';
import { parseTiledXml } from './xml.js';

/** A tileset or template that was found, with its full path. */
export interface SideFile {
  readonly path: string;
  readonly content: Uint8Array;
}

function parse(text: string, kind: 'map' | 'tileset' | 'template', file?: string): unknown {
  return text.trimStart().startsWith('<') ? parseTiledXml(text, kind, file) : parseJson(text, file);
}

export function parseTiledMap(text: string, file?: string): TiledMap {
  return checkMap(parse(text, 'map', file), file);
}

function templatesIn(layers: readonly Layer[]): string[] {
  return layers.flatMap(({ objects = [], layers: inner = [] }) => [
    ...objects.flatMap(({ template }) => template || []),
    ...templatesIn(inner),
  ]);
}

/** The tilesets and templates that a map names, as it writes them. */
export function sideFilesOf(map: TiledMap): string[] {
  const tilesets = map.tilesets.flatMap(({ source }) => source || []);
  return [...new Set([...tilesets, ...templatesIn(map.layers)])];
}

/** A template's object. Its tile id counts from the template's tileset, and is made the map's. */
function readTemplate(
  { path, content }: SideFile,
  map: TiledMap,
  found: ReadonlyMap<string, SideFile>,
): TiledObject {
  const { object, tileset } = checkTemplate(parse(decodeText(content), 'template', path), path);
  if (!object.gid) return object;
  const wanted = tileset?.source && resolvePath(path, tileset.source);
  const same = map.tilesets.find(
    ({ source }) => source && wanted && found.get(source)?.path === wanted,
  );
  // With no such tileset, the id only says that this is a tile object.
  if (!tileset || !same) return { ...object, gid: TILE_ID_MASK };
  return { ...object, gid: (object.gid & TILE_ID_MASK) - tileset.firstgid + same.firstgid };
}

function withSideFiles(map: TiledMap, found: ReadonlyMap<string, SideFile>): TiledMap {
  const templates = new Map<string | undefined, TiledObject>();
  for (const name of new Set(templatesIn(map.layers))) {
    const side = found.get(name);
    if (side) templates.set(name, readTemplate(side, map, found));
  }
  const fromTemplate = (object: TiledObject): TiledObject => {
    const template = templates.get(object.template);
    if (!template) return object;
    return { ...template, ...object, properties: { ...template.properties, ...object.properties } };
  };
  const fill = (layer: Layer): Layer => ({
    ...layer,
    objects: layer.objects?.map(fromTemplate),
    layers: layer.layers?.map(fill),
  });
  const tilesets = map.tilesets.map((tileset) => {
    const side = found.get(tileset.source ?? '');
    if (!side) return tileset;
    const read = checkTileset(parse(decodeText(side.content), 'tileset', side.path), side.path);
    return { ...read, firstgid: tileset.firstgid };
  });
  return { ...map, tilesets, layers: map.layers.map(fill) };
}

/** `found` holds the side files that could be read, by the names that the map gives them. */
export function buildTiledMap(
  map: TiledMap,
  settings: MapSettings,
  found: ReadonlyMap<string, SideFile>,
): NavMap {
  const { file, solid } = settings;
  const solidity = new Solidity(settings);
  const { grid, objects, layers } = new TiledBuilder(withSideFiles(map, found), settings, solidity);
  const lost = map.tilesets.flatMap(({ source }) => (source && !found.has(source) ? [source] : []));
  const unmatched = [solid ?? []].flat().find((name) => !solidity.used.has(name.toLowerCase()));
  if (unmatched !== undefined) {
    const error = unknownName('solid layer, class or property', unmatched, solidity.seen, { file });
    if (!lost.length) throw error;
    const reason = `${error.reason} It may be in the tileset ${quote(lost[0])}, which is missing.`;
    throw new AstirError('missing-file', reason, { file });
  }
  const warnings = sideFilesOf(map)
    .filter((name) => !found.has(name))
    .map(
      (name) =>
        `the ${lost.includes(name) ? 'tileset' : 'template'} ${quote(name)} is missing, so its classes and properties are unknown`,
    );
  if (!solid && !solidity.used.size) {
    warnings.push(
      'nothing is marked as solid; name a layer, class or property with the option solid, or --solid',
    );
  }
  const names = layers.map(({ layer }) => layer.name ?? '');
  return { format: 'tiled', grid, objects, layers: names, warnings };
}
