import type { TilesDrawable } from '../../core/draw/drawing.js';
import type { Point } from '../../core/options/schema.js';
import type { Grid } from '../grid/grid.js';
import type { Point2 } from '../navigator.js';

export type Properties = Readonly<Record<string, unknown>>;

/** A file that a map names and that was found, with its full path. */
export interface SideFile {
  readonly path: string;
  readonly content: Uint8Array;
}

/** Something placed on a map: a Tiled object, an LDtk entity, or a letter in an ASCII map. */
export interface MapObject {
  readonly name: string;
  /** Its class in Tiled; in an ASCII map, the legend's `type` or else the letter. */
  readonly type: string;
  /** The name of its layer. Empty in an ASCII map. */
  readonly layer: string;
  /** Its centre, in world units. */
  readonly at: Point2;
  /** Width and height before any rotation, in world units. */
  readonly size: Point2;
  /** The corners of a polygon or polyline, in world units. */
  readonly points?: readonly Point2[];
  readonly properties: Properties;
}

/** What one layer has at a place. */
export interface MapTile {
  /** Tiled's global id without its flips; LDtk's IntGrid value or tile id; a CSV file's number. */
  readonly id: number;
  readonly layer: string;
  /** As the editor counts them. */
  readonly column: number;
  readonly row: number;
  /** Its class in Tiled, the name of its value in LDtk, or the legend's `type`. */
  readonly type: string;
  /** Its own, over those of its layer. */
  readonly properties: Properties;
}

/** A named part of a map. Lengths are world units. */
export interface MapRegion {
  readonly name: string;
  readonly bounds: readonly [low: Point2, high: Point2];
  /** The corners of its edges. A point is in it if it is inside an odd number of these rings. */
  readonly outlines: readonly (readonly Point2[])[];
  /** The centre of each of its cells, in rows from the top. */
  readonly points: readonly Point2[];
  contains(point: Point): boolean;
}

/** What a map file holds. */
export interface NavMap {
  readonly format: 'tiled' | 'ldtk' | 'csv' | 'moving-ai' | 'ascii';
  readonly grid: Grid;
  readonly objects: readonly MapObject[];
  /** The names of its layers, bottom first. */
  readonly layers: readonly string[];
  /** What was missing or doubtful, but did not stop it loading. */
  readonly warnings: readonly string[];
  /** The map's own properties, or the fields of an LDtk level. */
  readonly properties: Properties;
  /** The names that `region` takes. */
  readonly regions: readonly string[];
  /** The tiles at a point, bottom layer first. */
  tilesAt(point: Point): MapTile[];
  /** The middle of the tile that the editor shows at this column and row. */
  centreOfTile(column: number, row: number): Point2;
  /** Everything that has this name or class, is on this layer, or has this property set to true. */
  region(name: string): MapRegion;
  /** Set if its tiles are not the grid's cells: the column and row of the tile at a point. @internal */
  readonly tileAt?: ((point: Point2) => Point2) | undefined;
  /** Its own pictures, back to front. Their images are named from the map's folder. @internal */
  art(): TilesDrawable[];
}
