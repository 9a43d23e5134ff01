import type { Grid } from '../grid/grid.js';
import type { Point2 } from '../navigator.js';

/** Something placed on a map: a Tiled object, or a letter in an ASCII map. */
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
  readonly properties: Readonly<Record<string, unknown>>;
}

/** What a map file holds. */
export interface NavMap {
  readonly format: 'tiled' | 'moving-ai' | 'ascii';
  readonly grid: Grid;
  readonly objects: readonly MapObject[];
  /** The names of a Tiled map's layers, bottom first. */
  readonly layers: readonly string[];
  /** What was missing or doubtful, but did not stop it loading. */
  readonly warnings: readonly string[];
}
