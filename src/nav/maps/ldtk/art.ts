import type { TilesDrawable, TileStamp } from '../../../core/draw/drawing.js';
import type { Point2 } from '../../navigator.js';
import { ArtBuilder, isOverhead, mirrored } from '../art.js';
import type { Entity, Layer, Level, Project } from './document.js';

/** In the world's pixels. */
export function originOf(level: Level, layer: Layer): Point2 {
  return [level.worldX + layer.__pxTotalOffsetX, level.worldY + layer.__pxTotalOffsetY];
}

/** The top left of its box, in the world's pixels. */
export function cornerOf({ px, __pivot, width, height }: Entity, [x, y]: Point2): Point2 {
  return [x + px[0] - __pivot[0] * width, y + px[1] - __pivot[1] * height];
}

/** The levels' own pictures. `scale` is world units for each pixel. */
export function artOfLevels(
  { defs }: Project,
  levels: readonly Level[],
  scale: number,
): TilesDrawable[] {
  const art = new ArtBuilder();
  const put = (stamp: TileStamp, at: Point2, overhead: boolean): void =>
    art.put(JSON.stringify(stamp), () => stamp, at, overhead);
  const tilesets = new Map(defs.tilesets.map((tileset) => [tileset.uid, tileset]));
  for (const level of levels) {
    const { bgRelPath, __bgPos: backdrop } = level;
    if (bgRelPath && backdrop) {
      const [x, y, width, height] = backdrop.cropRect;
      const transform = [
        backdrop.scale[0],
        0,
        0,
        backdrop.scale[1],
        ...backdrop.topLeftPx,
      ] as const;
      put(
        { frames: [{ image: bgRelPath, x, y, width, height }], transform, opacity: 1 },
        [level.worldX, level.worldY],
        false,
      );
    }
    for (const layer of (level.layerInstances ?? []).filter(({ visible }) => visible).reverse()) {
      const origin = originOf(level, layer);
      const overhead = isOverhead([layer.__identifier], {});
      const side = tilesets.get(layer.__tilesetDefUid ?? -1)?.tileGridSize ?? layer.__gridSize;
      const image = layer.__tilesetRelPath;
      for (const { px, src, f, a } of [...layer.autoLayerTiles, ...layer.gridTiles]) {
        if (!image) break;
        const frames = [{ image, x: src[0], y: src[1], width: side, height: side }];
        const transform = mirrored([side, side], !!(f & 1), !!(f & 2));
        put(
          { frames, transform, opacity: a * layer.__opacity },
          [origin[0] + px[0], origin[1] + px[1]],
          overhead,
        );
      }
      for (const entity of layer.entityInstances) {
        const tile = entity.__tile;
        // The editor's own icons have no path.
        const source = tile && tilesets.get(tile.tilesetUid)?.relPath;
        if (!source || !tile.w || !tile.h) continue;
        const fit = Math.min(entity.width / tile.w, entity.height / tile.h);
        const [left, top] = [entity.width - fit * tile.w, entity.height - fit * tile.h].map(
          (spare, axis) => spare * entity.__pivot[axis],
        );
        const frames = [{ image: source, x: tile.x, y: tile.y, width: tile.w, height: tile.h }];
        put(
          { frames, transform: [fit, 0, 0, fit, left, top], opacity: layer.__opacity },
          cornerOf(entity, origin),
          overhead,
        );
      }
    }
  }
  return art.finish([scale, scale]);
}
