import { AstirError, quote } from '../../../core/error.js';
import { unknownName } from '../../../core/options/suggest.js';
import { isCost, type Terrain } from '../../grid/cells.js';
import type { Properties } from '../map.js';
import type { MapSettings } from '../options.js';
import { MAX_GROUP_DEPTH, type Tagged, type Tile, type TiledObject } from './document.js';

const USUAL_NAMES = ['solid', 'collide', 'collision', 'wall', 'obstacle', 'blocked'];

/** The name that every tile with a collision shape answers to. */
export const TILE_SHAPES = 'tile-shapes';

function truthOf(value: unknown): boolean | undefined {
  if (value === true || value === 'true' || value === 1) return true;
  return value === false || value === 'false' || value === 0 ? false : undefined;
}

/** Properties, after the members of those whose type is a class, so that the outer ones decide. */
function withMembers(properties: Properties, depth = 0): [string, unknown][] {
  const own = Object.entries(properties);
  const members = own.flatMap(([, value]) =>
    typeof value === 'object' && value && !Array.isArray(value) && depth < MAX_GROUP_DEPTH
      ? withMembers(value as Properties, depth + 1)
      : [],
  );
  // Inside a class, `cost` may well be a price.
  return [...members.filter(([key]) => key.toLowerCase() !== 'cost'), ...own];
}

/** Map editors have no notion of what is solid, so this reads it from names, classes and properties. */
export class Solidity {
  /** The names asked for that have marked something, in lower case. */
  readonly #used = new Set<string>();
  /** Every name that could have been asked for. */
  readonly #seen = new Set<string>();
  readonly #asked: readonly string[] | undefined;
  readonly #names: Set<string>;
  readonly #file: string | undefined;

  constructor({ solid, file }: MapSettings) {
    this.#asked = solid === undefined ? undefined : [solid].flat().map(String);
    const names = this.#asked ?? [
      TILE_SHAPES,
      ...USUAL_NAMES.flatMap((name) => [name, `${name}s`]),
    ];
    this.#names = new Set(names.map((name) => name.toLowerCase()));
    this.#file = file;
  }

  /** What a layer, tile or object says of its cells. It leaves out what it does not say. */
  terrainOf({ properties }: Tagged, labels: readonly (string | undefined)[]): Terrain {
    const terrain: { -readonly [Key in keyof Terrain]: Terrain[Key] } = {};
    for (const label of labels) if (label && this.#marks(label)) terrain.solid = true;
    for (const [key, value] of withMembers(properties)) {
      const truth = truthOf(value);
      if (key.toLowerCase() === 'cost') terrain.cost = this.#costOf(value);
      else if (truth === undefined) continue;
      else if (this.#marks(key)) terrain.solid = truth;
      else if (key.toLowerCase() === 'opaque') terrain.opaque = truth;
    }
    return terrain;
  }

  /** On an object, `cost` is more likely a price than a kind of ground. */
  terrainOfObject(properties: Properties, labels: readonly (string | undefined)[]): Terrain {
    const marks = Object.entries(properties).filter(([key]) => key.toLowerCase() !== 'cost');
    return this.terrainOf({ properties: Object.fromEntries(marks) }, labels);
  }

  /** A tile's collision shapes, less any that are marked as not solid. */
  shapesOf(tile: Tile | undefined): TiledObject[] {
    return (tile?.objectgroup?.objects ?? []).filter(({ properties }) =>
      withMembers(properties).every(
        ([key, value]) => truthOf(value) !== false || !this.#marks(key),
      ),
    );
  }

  /**
   * Once all is read: refuses a name that was asked for and marked nothing, and gives any warning.
   * `lost` is a missing tileset, which may have held the name.
   */
  conclude(lost?: string): string[] {
    const file = this.#file;
    const unmatched = this.#asked?.find((name) => !this.#used.has(name.toLowerCase()));
    if (unmatched !== undefined) {
      const error = unknownName('solid layer, class or property', unmatched, this.#seen, { file });
      if (lost === undefined) throw error;
      const reason = `${error.reason} It may be in the tileset ${quote(lost)}, which is missing.`;
      throw new AstirError('missing-file', reason, { file });
    }
    if (this.#asked || this.#used.size) return [];
    return [
      'nothing is marked as solid; name a layer, class or property with the option solid, or --solid',
    ];
  }

  #marks(name: string): boolean {
    this.#seen.add(name);
    const marks = this.#names.has(name.trim().toLowerCase());
    if (marks) this.#used.add(name.trim().toLowerCase());
    return marks;
  }

  #costOf(value: unknown): number {
    const cost = typeof value === 'string' ? Number(value) : value;
    if (isCost(cost)) return cost;
    const reason = `found the property cost = ${quote(value)}, expected a number from 0.001 to 1000000`;
    throw new AstirError('invalid-file', reason, { file: this.#file });
  }
}
