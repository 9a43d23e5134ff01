import type { Terrain } from '../../grid/cells.js';
import type { Point2 } from '../../navigator.js';
import type { Chunk, Layer, TiledMap } from './document.js';
import type { Solidity } from './solidity.js';

/** A layer, with what it takes from the groups around it. */
export interface FlatLayer {
  readonly layer: Layer;
  /** The groups that hold it, outermost first, and then itself. */
  readonly lineage: readonly Layer[];
  readonly terrain: Terrain;
  /** Pixels. */
  readonly offset: Point2;
  /** The whole tiles nearest to `offset`, by which its blocks have been moved. */
  readonly shift: Point2;
  /** Its blocks of tiles, placed in tiles. */
  readonly blocks: readonly Required<Chunk>[];
}

function blocksOf(map: TiledMap, layer: Layer, shift: Point2): Required<Chunk>[] {
  const whole = !map.infinite && (layer.data !== undefined || layer.type === 'tilelayer');
  return (layer.chunks ?? (whole ? [layer] : [])).map((chunk) => ({
    x: chunk.x + shift[0],
    y: chunk.y + shift[1],
    width: chunk.width ?? map.width,
    height: chunk.height ?? map.height,
    data: chunk.data,
  }));
}

/** Every layer and group, bottom first. */
export function flattenLayers(map: TiledMap, solidity: Solidity): FlatLayer[] {
  // On any other kind of map, a layer's offset only gives a look of height.
  const shifts = map.orientation === 'orthogonal' ? 1 : 0;
  const walk = (
    layers: readonly Layer[],
    around: Terrain,
    [x, y]: Point2,
    groups: readonly Layer[],
  ): FlatLayer[] =>
    layers.flatMap((layer) => {
      const terrain = { ...around, ...solidity.terrainOf(layer, [layer.name, layer.class]) };
      const offset: Point2 = [x + layer.offsetx * shifts, y + layer.offsety * shifts];
      const shift: Point2 = [
        Math.round(offset[0] / map.tilewidth),
        Math.round(offset[1] / map.tileheight),
      ];
      const lineage = [...groups, layer];
      const flat = { layer, lineage, terrain, offset, shift, blocks: blocksOf(map, layer, shift) };
      return [flat, ...walk(layer.layers ?? [], terrain, offset, lineage)];
    });
  return walk(map.layers, {}, [0, 0], []);
}
