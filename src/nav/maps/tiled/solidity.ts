import { AstirError, quote } from '../../../core/error.js';
import { isCost, type Terrain } from '../../grid/cells.js';
import type { MapSettings } from '../options.js';
import type { Tagged } from './document.js';

const USUAL_NAMES = ['solid', 'collide', 'collision', 'wall', 'obstacle', 'blocked'];

/** The name that every tile with a collision shape answers to. */
export const TILE_SHAPES = 'tile-shapes';

function truthOf(value: unknown): boolean | undefined {
  if (value === true || value === 'true' || value === 1) return true;
  return value === false || value === 'false' || value === 0 ? false : undefined;
}

/** Tiled has no notion of what is solid, so this reads it from names, classes and properties. */
export class Solidity {
  /** The names asked for that have marked something, in lower case. */
  readonly used: Set<string> = new Set();
  /** Every name that could have been asked for. */
  readonly seen: Set<string> = new Set();
  readonly #names: Set<string>;
  readonly #file: string | undefined;

  constructor({ solid, file }: MapSettings) {
    const names = solid ?? USUAL_NAMES.flatMap((name) => [name, `${name}s`]);
    this.#names = new Set([names].flat().map((name) => name.toLowerCase()));
    this.#file = file;
  }

  /** What a layer, tile or object says of its cells. It leaves out what it does not say. */
  terrainOf({ properties }: Tagged, labels: readonly (string | undefined)[]): Terrain {
    const terrain: { -readonly [Key in keyof Terrain]: Terrain[Key] } = {};
    for (const label of labels) if (label && this.#marks(label)) terrain.solid = true;
    for (const [key, value] of Object.entries(properties)) {
      const truth = truthOf(value);
      if (key.toLowerCase() === 'cost') terrain.cost = this.#costOf(value);
      else if (truth === undefined) continue;
      else if (this.#marks(key)) terrain.solid = truth;
      else if (key.toLowerCase() === 'opaque') terrain.opaque = truth;
    }
    return terrain;
  }

  #marks(name: string): boolean {
    this.seen.add(name);
    const marks = this.#names.has(name.trim().toLowerCase());
    if (marks) this.used.add(name.trim().toLowerCase());
    return marks;
  }

  #costOf(value: unknown): number {
    const cost = typeof value === 'string' ? Number(value) : value;
    if (isCost(cost)) return cost;
    const reason = `found the property cost = ${quote(value)}, expected a number from 0.001 to 1000000`;
    throw new AstirError('invalid-file', reason, { file: this.#file });
  }
}
