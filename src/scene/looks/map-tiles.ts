import type { TilesDrawable } from '../../core/draw/drawing.js';
import { AstirError, quote } from '../../core/error.js';
import { resolvePath } from '../../core/io/files.js';
import type { NavMap } from '../../nav/maps/map.js';
import type { BlockContext } from '../block.js';

/** A map's own pictures, and the paths of their images. */
export interface MapTiles {
  readonly drawables: readonly TilesDrawable[];
  readonly images: readonly string[];
}

/** Nothing for a map that has no pictures, or none whose image is there. `path` is the map's. */
export async function loadMapTiles(
  map: NavMap,
  path: string,
  context: Pick<BlockContext, 'files' | 'warn'>,
): Promise<MapTiles | undefined> {
  const art = map.art();
  const stamps = (art[0]?.stamps ?? []).map((stamp) => ({
    ...stamp,
    frames: stamp.frames.map((frame) => ({ ...frame, image: resolvePath(path, frame.image) })),
  }));
  const named = new Set(stamps.flatMap(({ frames }) => frames.map(({ image }) => image)));
  const reads = await Promise.allSettled([...named].map((image) => context.files.read(image)));
  const images = [...named].filter((image, at) => {
    const read = reads[at];
    if (read.status === 'fulfilled') return true;
    if (!(read.reason instanceof AstirError && read.reason.code === 'missing-file'))
      throw read.reason;
    context.warn(`the image ${quote(image)} is missing, so its tiles are not drawn`);
    return false;
  });
  if (!images.length) return undefined;
  return { drawables: art.map((drawable) => ({ ...drawable, stamps })), images };
}
