import { resolvePath } from '../core/io/files.js';
import { atlasClips } from './atlas-clips.js';
import type { AtlasFile, AtlasFrame } from './atlas-file.js';
import type { Composer } from './composer.js';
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
    image:
      entry.picture ??
      (entry.image ? resolvePath(file, entry.image) : file.replace(/(\.[^./]*)?$/, '.png')),
    rotated: entry.rotated,
    left: (trim?.spriteSourceSize?.x ?? 0) - anchorX,
    top: (trim?.spriteSourceSize?.y ?? 0) - anchorY,
    ...{ x, y, width, height, fullWidth, fullHeight, anchorX, anchorY },
  };
}

export function assemble(
  atlases: readonly AtlasFile[],
  options: SheetOptions,
  composers: readonly Composer[] = [],
): SpriteSheet {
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
    composers,
  );
}
