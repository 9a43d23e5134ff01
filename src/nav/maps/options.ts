import * as v from 'valibot';
import { limitOverrides, type Limits } from '../../core/options/limits.js';
import { parseOptions } from '../../core/options/parse.js';
import {
  described,
  list,
  named,
  number,
  object,
  text,
  type Schema,
} from '../../core/options/schema.js';
import { terrainEntries, type Terrain } from '../grid/cells.js';

/** What a character of an ASCII or Moving AI map stands for. */
export interface LegendEntry extends Terrain {
  /** Also puts an object of this type on each such cell. */
  readonly type?: string;
}

export interface MapOptions {
  /** World units along the side of a cell or tile. Default 1. */
  readonly cellSize?: number;
  /** For text maps: meanings for characters, on top of the usual ones. */
  readonly legend?: Readonly<Record<string, LegendEntry>>;
  /**
   * For Tiled maps: names of layers, classes or true properties that mark what is solid. By default
   * `solid`, `collides`, `collision`, `wall`, `obstacle`, `blocked` and their plurals, in any case,
   * and `tile-shapes`, which stands for every tile with a collision shape.
   */
  readonly solid?: string | readonly string[];
  /** Names the file in errors. */
  readonly file?: string;
  readonly limits?: Partial<Limits>;
}

export type MapSettings = MapOptions & { readonly cellSize: number };

/** The keys that a scene shares with `MapOptions`. */
export function mapEntries(): {
  cellSize: v.OptionalSchema<Schema<number>, 1>;
  legend: v.OptionalSchema<Schema<Record<string, LegendEntry>>, undefined>;
  solid: v.OptionalSchema<Schema<string | readonly string[]>, undefined>;
} {
  const type = v.optional(described('Also puts an object of this type on the cell.', text()));
  const legend = v.pipe(
    named(object({ ...terrainEntries(), type })),
    v.check((all) => Object.keys(all).every((key) => [...key].length === 1), 'one character a key'),
  );
  const names = v.union([text(), list(text())], 'a name or a list of names');
  return {
    cellSize: v.optional(described('World units along the side of a cell.', number(1e-6, 1e9)), 1),
    legend: v.optional(described('What the characters of a text map stand for.', legend)),
    solid: v.optional(described('The Tiled layers, classes or properties that are solid.', names)),
  };
}

export function parseMapOptions(options: MapOptions): MapSettings {
  const extra = { file: v.optional(text()), limits: v.optional(limitOverrides()) };
  return parseOptions(object({ ...mapEntries(), ...extra }), options);
}
