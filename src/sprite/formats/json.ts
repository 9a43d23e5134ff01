/** The JSON of Aseprite and TexturePacker. */
import { AstirError, quote } from '../../core/error.js';
import { resolvePath, type Files } from '../../core/io/files.js';
import { placeTags } from '../aseprite.js';
import { assemble } from '../atlas.js';
import {
  isAseprite,
  isAtlas,
  readAtlasFile,
  type AtlasFile,
  type AtlasFrame,
} from '../atlas-file.js';
import type { SpriteSheet } from '../sheet.js';
import type { Reading } from './reading.js';

/** Aseprite counts its inner padding in a frame's rectangle, but not in the picture's offset. */
function withoutPadding(entry: AtlasFrame): AtlasFrame {
  const { frame, spriteSourceSize: { w, h } = frame } = entry;
  const padding = (frame.w - w) / 2;
  if (padding <= 0 || frame.h - h !== 2 * padding) return entry;
  return { ...entry, frame: { x: frame.x + padding, y: frame.y + padding, w, h } };
}

/** Refuses frames that cannot be drawn as their rectangles. */
function checkShapes({ file, frames, meta }: AtlasFile): void {
  for (const { name, vertices, spriteSourceSize: kept, sourceSize: full } of frames) {
    const isCell = isAseprite(meta) && kept && full && (kept.x >= full.w || kept.y >= full.h);
    if (!isCell && !vertices) continue;
    const reason = isCell
      ? 'is a cell of a larger picture. Export without Split Grid, or cut the image with "grid"'
      : 'is a polygon, whose rectangle may hold parts of others. Export with the trim mode Trim';
    throw new AstirError('unsupported', `frame ${quote(name)} ${reason}`, { file });
  }
}

export function readAtlas(source: string, file: string): AtlasFile {
  const atlas = readAtlasFile(source, file);
  checkShapes(atlas);
  if (!isAseprite(atlas.meta)) return atlas;
  return placeTags({ ...atlas, frames: atlas.frames.map(withoutPadding) });
}

/** The lenient reader, and the list of other formats, are loaded only for a file that needs them. */
async function strictJson(bytes: Uint8Array, file: string): Promise<string> {
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    if (isAtlas(JSON.parse(text))) return text;
  } catch {
    // Read again below, for the line of the fault.
  }
  (await import('../../core/io/foreign-formats.js')).refuseForeign(bytes, file);
  return (await import('../../core/io/json.js')).toStrictJson(bytes, file);
}

/** Follows a multipack's links. */
export async function readJsonSheet(
  bytes: Uint8Array,
  path: string,
  files: Files,
  { options }: Reading,
): Promise<SpriteSheet> {
  const atlases: AtlasFile[] = [];
  const packs = new Set([resolvePath('', path)]);
  for (const pack of packs) {
    const content = atlases.length ? await files.read(pack) : bytes;
    const atlas = readAtlas(await strictJson(content, pack), pack);
    atlases.push(atlas);
    for (const related of atlas.meta.related_multi_packs) packs.add(resolvePath(pack, related));
  }
  return assemble(atlases, options);
}
