import { AstirError, quote } from '../../../core/error.js';
import type { Terrain } from '../../grid/cells.js';
import type { Point2 } from '../../navigator.js';
import type { Chunk, Layer, TiledMap } from './document.js';
import type { Solidity } from './solidity.js';

/** A layer, with what it takes from the groups around it. */
export interface FlatLayer {
  readonly layer: Layer;
  readonly terrain: Terrain;
  /** Pixels. */
  readonly offset: Point2;
  /** Its blocks of tiles, placed in tiles. */
  readonly blocks: readonly Required<Chunk>[];
}

/** The pixels along each axis of a tile, as objects are measured. */
export function tileSpan({ orientation, tilewidth, tileheight }: TiledMap, file?: string): Point2 {
  if (orientation === 'orthogonal') return [tilewidth, tileheight];
  if (orientation === 'isometric') return [tileheight, tileheight];
  const reason = `found the orientation ${quote(orientation)}, expected orthogonal or isometric`;
  throw new AstirError('unsupported', reason, { file });
}

function blocksOf(map: TiledMap, layer: Layer, offset: Point2): Required<Chunk>[] {
  const whole = !map.infinite && (layer.data !== undefined || layer.type === 'tilelayer');
  return (layer.chunks ?? (whole ? [layer] : [])).map((chunk) => ({
    x: chunk.x + Math.round(offset[0] / map.tilewidth),
    y: chunk.y + Math.round(offset[1] / map.tileheight),
    width: chunk.width ?? map.width,
    height: chunk.height ?? map.height,
    data: chunk.data,
  }));
}

/** Every layer and group, bottom first. */
export function flattenLayers(map: TiledMap, solidity: Solidity): FlatLayer[] {
  // An isometric layer's offset is on the screen, and only gives a look of height.
  const shifts = map.orientation === 'orthogonal' ? 1 : 0;
  const walk = (layers: readonly Layer[], around: Terrain, [x, y]: Point2): FlatLayer[] =>
    layers.flatMap((layer) => {
      const terrain = { ...around, ...solidity.terrainOf(layer, [layer.name, layer.class]) };
      const offset: Point2 = [x + layer.offsetx * shifts, y + layer.offsety * shifts];
      const flat = { layer, terrain, offset, blocks: blocksOf(map, layer, offset) };
      return [flat, ...walk(layer.layers ?? [], terrain, offset)];
    });
  return walk(map.layers, {}, [0, 0]);
}
