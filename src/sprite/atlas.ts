import * as v from 'valibot';
import { resolvePath, type Files } from '../core/files.js';
import { parseOptions } from '../core/options.js';
import { object, text } from '../core/schema.js';
import type { FileContent } from '../core/text.js';
import { atlasClips } from './atlas-clips.js';
import { readAtlasFile, type AtlasFile, type AtlasFrame } from './atlas-file.js';
import { DEFAULT_FPS, FEET, sheetEntries, type SheetOptions } from './options.js';
import { SpriteSheet, type SheetFrame } from './sheet.js';

type Pixels = readonly [x: number, y: number];

/** Aseprite keeps a pivot on a slice, measured from the slice's corner, from some frame onward. */
function slicePivots({ meta, frames }: AtlasFile): (Pixels | undefined)[] {
  const slice = meta.slices.find(({ keys }) => keys.some((key) => key.pivot));
  const keys = new Map(slice?.keys.map((key) => [key.frame, key]));
  let current: Pixels | undefined;
  return frames.map((_, index) => {
    const key = keys.get(index);
    if (key?.pivot) current = [key.bounds.x + key.pivot.x, key.bounds.y + key.pivot.y];
    return current;
  });
}

function toFrame(
  entry: AtlasFrame,
  file: string,
  anchor: SheetOptions['anchor'],
  slicePivot: Pixels | undefined,
): Omit<SheetFrame, 'index'> {
  const { x, y, w: width, h: height } = entry.frame;
  const { w: fullWidth, h: fullHeight } = entry.sourceSize ?? entry.frame;
  const pivot = entry.pivot ?? entry.anchor;
  const [across, down] = anchor ?? (pivot ? [pivot.x, pivot.y] : FEET);
  const [anchorX, anchorY] = (!anchor && slicePivot) || [across * fullWidth, down * fullHeight];
  return {
    name: entry.name,
    image: entry.image ? resolvePath(file, entry.image) : file.replace(/(\.[^./]*)?$/, '.png'),
    rotated: entry.rotated,
    left: (entry.spriteSourceSize?.x ?? 0) - anchorX,
    top: (entry.spriteSourceSize?.y ?? 0) - anchorY,
    ...{ x, y, width, height, fullWidth, fullHeight, anchorX, anchorY },
  };
}

function assemble(atlases: readonly AtlasFile[], options: SheetOptions): SpriteSheet {
  let index = 0;
  const steps = atlases.flatMap((atlas) => {
    const pivots = slicePivots(atlas);
    return atlas.frames.map((entry, place) => ({
      frame: { ...toFrame(entry, atlas.file, options.anchor, pivots[place]), index: index++ },
      seconds:
        entry.duration === undefined ? 1 / (options.fps ?? DEFAULT_FPS) : entry.duration / 1000,
    }));
  });
  const frames = steps.map((step) => step.frame);
  return new SpriteSheet(frames, atlasClips(atlases, steps), atlases[0].file);
}

/**
 * Reads JSON from Aseprite or TexturePacker. `file` names it in errors, and image paths start
 * from it. For a multipack spread over several JSON files, use {@link loadSpriteSheet}.
 */
export function readSpriteSheet(
  content: FileContent,
  options: SheetOptions & { readonly file?: string } = {},
): SpriteSheet {
  const schema = object({ ...sheetEntries(), file: v.optional(text(), 'sheet.json') });
  const { file, ...rest } = parseOptions(schema, options);
  return assemble([readAtlasFile(content, file)], rest);
}

/** Reads the sheet at a path, with the other packs that it names. */
export async function loadSpriteSheet(
  path: string,
  files: Files,
  options: SheetOptions = {},
): Promise<SpriteSheet> {
  const checked = parseOptions(object(sheetEntries()), options);
  const atlases: AtlasFile[] = [];
  const packs = new Set([resolvePath('', path)]);
  for (const pack of packs) {
    const atlas = readAtlasFile(await files.read(pack), pack);
    atlases.push(atlas);
    for (const related of atlas.meta.related_multi_packs) packs.add(resolvePath(pack, related));
  }
  return assemble(atlases, checked);
}
