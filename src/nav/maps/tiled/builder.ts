import { AstirError } from '../../../core/error.js';
import { checkLimit } from '../../../core/options/limits.js';
import { flagsOf, type Cells, type Terrain } from '../../grid/cells.js';
import { allocateCells, Grid } from '../../grid/grid.js';
import type { Point2 } from '../../navigator.js';
import type { MapObject } from '../map.js';
import type { MapSettings } from '../options.js';
import type { Tile, TiledMap, TiledObject, Tileset } from './document.js';
import { footprintOfObject, footprintOfTile, pictureOf, type Picture } from './footprint.js';
import { flattenLayers, tileSpan, type FlatLayer } from './layers.js';
import {
  boundsOf,
  breadthOf,
  coverInside,
  coverLine,
  outlineOf,
  type Outline,
  type Span,
} from './outline.js';
import { TILE_SHAPES, type Solidity } from './solidity.js';
import { decodeTiles, TILE_ID_MASK } from './tile-data.js';

/** In tiles. An infinite map is as large as its chunks; its stated size means nothing. */
function extentOf(map: TiledMap, layers: readonly FlatLayer[]): [low: Point2, high: Point2] {
  const corners = layers.flatMap(({ blocks }) =>
    blocks.flatMap(({ x, y, width, height }): Point2[] => [
      [x, y],
      [x + width, y + height],
    ]),
  );
  return map.infinite && corners.length
    ? boundsOf(corners)
    : [
        [0, 0],
        [map.width, map.height],
      ];
}

/** Paints a Tiled map's layers onto cells, and gathers its objects. */
export class TiledBuilder {
  readonly grid: Grid;
  readonly layers: readonly FlatLayer[];
  readonly objects: MapObject[] = [];
  readonly #map: TiledMap;
  readonly #settings: MapSettings;
  readonly #solidity: Solidity;
  readonly #cells: Cells;
  readonly #span: Point2;
  /** The tile at the grid's top left. */
  readonly #corner: Point2;
  /** By id, the tiles of which a tileset says something. */
  readonly #tiles = new Map<number, { tile: Tile; terrain: Terrain }>();
  /** By id with its flips. */
  readonly #footprints = new Map<number, Outline[] | undefined>();

  /** The map's tilesets and templates are already filled in, as far as they could be. */
  constructor(map: TiledMap, settings: MapSettings, solidity: Solidity) {
    const { file, limits, cellSize } = (this.#settings = settings);
    this.#map = map;
    this.#solidity = solidity;
    this.#span = tileSpan(map, file);
    this.layers = flattenLayers(map, solidity);
    const [[left, top], [right, bottom]] = extentOf(map, this.layers);
    if (right <= left || bottom <= top) {
      throw new AstirError('invalid-file', 'the map has no width or no height', { file });
    }
    this.#corner = [left, top];
    this.#cells = allocateCells(right - left, bottom - top, limits, file);
    this.grid = new Grid(this.#cells, cellSize, [left * cellSize, top * cellSize]);
    const blocks = this.layers.flatMap((layer) => layer.blocks);
    const bytes = blocks.reduce((sum, { width, height }) => sum + 4 * width * height, 0);
    checkLimit('fileBytes', bytes, 'bytes of tiles after decompression', limits, { file });
    for (const { firstgid, tiles } of map.tilesets) {
      for (const tile of tiles) {
        const terrain = solidity.terrainOf(tile, [tile.type, tile.class, this.#shapeLabel(tile)]);
        this.#tiles.set(firstgid + tile.id, { tile, terrain });
      }
    }
    for (const flat of this.layers) {
      this.#paintTiles(flat);
      for (const object of flat.layer.objects ?? []) this.#addObject(object, flat);
    }
  }

  /** What is solid on any layer stays solid. The highest layer that gives a cost decides it. */
  #paint(index: number, terrain: Terrain): void {
    const cells = this.#cells;
    cells.write(index, cells.flags[index] | flagsOf(terrain), terrain.cost ?? cells.costAt(index));
  }

  #paintTiles({ layer, terrain, blocks }: FlatLayer): void {
    const cells = this.#cells;
    let lastGid = 0;
    let last = terrain;
    let footprint: Outline[] | undefined;
    for (const { x, y, width, height, data } of blocks) {
      const ids = decodeTiles(data, layer, width * height, this.#settings.file);
      for (let at = 0; at < ids.length; at++) {
        const id = ids[at] & TILE_ID_MASK;
        const column = x - this.#corner[0] + (at % width);
        const row = y - this.#corner[1] + Math.floor(at / width);
        if (!id || !cells.contains(column, row)) continue;
        if (ids[at] !== lastGid) {
          const own = this.#tiles.get(id)?.terrain;
          last = own ? { ...terrain, ...own, solid: terrain.solid || own.solid } : terrain;
          lastGid = ids[at];
          footprint = this.#footprintOf(lastGid);
        }
        if (!footprint) this.#paint(row * cells.columns + column, last);
        else for (const outline of footprint) this.#paintShape(outline, [column, row], last);
      }
    }
  }

  #shapeLabel(tile: Tile | undefined): string | undefined {
    return this.#solidity.shapesOf(tile).length ? TILE_SHAPES : undefined;
  }

  #tilesetOf(id: number): Tileset | undefined {
    return this.#map.tilesets.findLast(({ firstgid }) => firstgid <= id);
  }

  #pictureOf(id: number): Picture {
    const tile = this.#tiles.get(id)?.tile;
    return pictureOf(this.#map, this.#tilesetOf(id), tile, this.#solidity.shapesOf(tile));
  }

  #footprintOf(gid: number): Outline[] | undefined {
    if (!this.#footprints.has(gid)) {
      this.#footprints.set(
        gid,
        footprintOfTile(this.#map, this.#pictureOf(gid & TILE_ID_MASK), gid),
      );
    }
    return this.#footprints.get(gid);
  }

  /** Which part of an object's box is at its x and y. */
  #alignmentOf(id: number): string {
    if (!id) return 'topleft';
    const stated = this.#tilesetOf(id)?.objectalignment;
    if (stated && stated !== 'unspecified') return stated;
    return this.#map.orientation === 'isometric' ? 'bottom' : 'bottomleft';
  }

  #addObject(given: TiledObject, { layer, terrain, offset }: FlatLayer): void {
    const { cellSize } = this.#settings;
    const [across, down] = this.#span;
    const id = (given.gid ?? 0) & TILE_ID_MASK;
    const picture = id ? this.#pictureOf(id) : undefined;
    // A tile object that states no size has its tile's.
    const object = picture
      ? { ...given, width: given.width || picture.size[0], height: given.height || picture.size[1] }
      : given;
    const tile = this.#tiles.get(id)?.tile;
    const type = object.type || object.class || tile?.type || tile?.class || '';
    const properties = { ...tile?.properties, ...object.properties };
    const alignment = this.#alignmentOf(id);
    const toCells = ([x, y]: Point2): Point2 => [(x + offset[0]) / across, (y + offset[1]) / down];
    const corners = outlineOf(object, alignment).map(toCells);
    const toWorld = ([x, y]: Point2): Point2 => [x * cellSize, y * cellSize];
    const [low, high] = boundsOf(corners);
    const free = object.polygon ?? object.polyline;
    const size: Point2 = free
      ? [high[0] - low[0], high[1] - low[1]]
      : [(object.width ?? 0) / across, (object.height ?? 0) / down];
    this.objects.push({
      name: object.name ?? '',
      type,
      layer: layer.name ?? '',
      at: toWorld([(low[0] + high[0]) / 2, (low[1] + high[1]) / 2]),
      size: toWorld(size),
      ...(free && { points: corners.map(toWorld) }),
      properties,
    });
    // On an object, `cost` is more likely a price than a kind of ground.
    const marks = Object.entries(properties).filter(([key]) => key.toLowerCase() !== 'cost');
    const own = this.#solidity.terrainOf({ properties: Object.fromEntries(marks) }, [
      type,
      this.#shapeLabel(tile),
    ]);
    const footprint = picture && footprintOfObject(this.#map, picture, object, alignment);
    const home: Point2 = [-this.#corner[0], -this.#corner[1]];
    const whole = { ...terrain, ...own };
    if (!footprint)
      this.#paintShape({ corners, open: !!object.polyline }, home, whole, Math.min(...size));
    for (const part of footprint ?? []) {
      this.#paintShape({ ...part, corners: part.corners.map(toCells) }, home, whole);
    }
  }

  /** The outline is in cells from `home`. */
  #paintShape(outline: Outline, home: Point2, terrain: Terrain, breadth?: number): void {
    if (!flagsOf(terrain) && terrain.cost === undefined) return;
    const { columns, rows } = this.#cells;
    const span: Span = (row, first, last) => {
      for (let column = Math.max(0, first); column <= Math.min(columns - 1, last); column++) {
        this.#paint(row * columns + column, terrain);
      }
    };
    const corners = outline.corners.map(([x, y]): Point2 => [x + home[0], y + home[1]]);
    if (outline.open) return coverLine(corners, rows, span);
    coverInside(corners, rows, span);
    const [low, high] = boundsOf(corners);
    if ((breadth ?? breadthOf(corners)) >= 1 - 1e-9) return;
    // It may miss every centre. Drawing it in a little keeps it out of cells that it only borders.
    const inward = (value: number, axis: number): number =>
      value + Math.sign(low[axis] + high[axis] - 2 * value) * 1e-6;
    coverLine(
      [...corners, corners[0]].map(([x, y]) => [inward(x, 0), inward(y, 1)]),
      rows,
      span,
    );
  }
}
