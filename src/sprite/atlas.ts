import { AstirError, quote } from '../core/error.js';
import { resolvePath } from '../core/io/files.js';
import { placeTags } from './aseprite.js';
import { atlasClips } from './atlas-clips.js';
import { isAseprite, readAtlasFile, type AtlasFile, type AtlasFrame } from './atlas-file.js';
import { countBelow } from './frame-names.js';
import { DEFAULT_FPS, FEET, type SheetOptions } from './options.js';
import { SpriteSheet, type SheetFrame } from './sheet.js';

type Pixels = readonly [x: number, y: number];

/** Aseprite keeps a pivot on a slice, measured from the slice's corner, from some frame onward. */
function slicePivots({ meta, frames, moments }: AtlasFile): (Pixels | undefined)[] {
  const slice = meta.slices.find(({ keys }) => keys.some((key) => key.pivot));
  const keys = (slice?.keys ?? [])
    .flatMap(({ frame, bounds, pivot }) =>
      pivot ? { frame, spot: [bounds.x + pivot.x, bounds.y + pivot.y] as const } : [],
    )
    .sort((a, b) => a.frame - b.frame);
  const starts = keys.map(({ frame }) => frame);
  return frames.map((_, at) => keys[countBelow(starts, (moments?.[at] ?? at) + 1) - 1]?.spot);
}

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

function toFrame(
  entry: AtlasFrame,
  file: string,
  anchor: SheetOptions['anchor'],
  slicePivot: Pixels | undefined,
): Omit<SheetFrame, 'index'> {
  const { x, y, w: width, h: height } = entry.frame;
  // As in Pixi and Phaser, a frame that says it is whole is believed, whatever its offset says.
  const trim = entry.trimmed === false ? undefined : entry;
  const { w: fullWidth, h: fullHeight } = trim?.sourceSize ?? entry.frame;
  const pivot = entry.anchor ?? entry.pivot;
  const [across, down] = anchor ?? (pivot ? [pivot.x, pivot.y] : FEET);
  const [anchorX, anchorY] = (!anchor && slicePivot) || [across * fullWidth, down * fullHeight];
  return {
    name: entry.name,
    image: entry.image ? resolvePath(file, entry.image) : file.replace(/(\.[^./]*)?$/, '.png'),
    rotated: entry.rotated,
    left: (trim?.spriteSourceSize?.x ?? 0) - anchorX,
    top: (trim?.spriteSourceSize?.y ?? 0) - anchorY,
    ...{ x, y, width, height, fullWidth, fullHeight, anchorX, anchorY },
  };
}

export function assemble(atlases: readonly AtlasFile[], options: SheetOptions): SpriteSheet {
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
  return new SpriteSheet(
    frames,
    atlasClips(atlases, steps),
    atlases[0].file,
    atlases[0].meta.scale,
  );
}

/** Follows a multipack's links. `readJson` gives a file as strict JSON. */
export async function loadPacks(
  path: string,
  readJson: (path: string) => Promise<string>,
  options: SheetOptions = {},
): Promise<SpriteSheet> {
  const atlases: AtlasFile[] = [];
  const packs = new Set([resolvePath('', path)]);
  for (const pack of packs) {
    const atlas = readAtlas(await readJson(pack), pack);
    atlases.push(atlas);
    for (const related of atlas.meta.related_multi_packs) packs.add(resolvePath(pack, related));
  }
  return assemble(atlases, options);
}
