import * as v from 'valibot';
import { described, flag, number } from '../../core/schema.js';
import type { Schema } from '../../core/schema.js';

/** What a cell is made of. */
export interface Terrain {
  /** Whether it blocks walking. Default false. */
  readonly solid?: boolean;
  /** Whether it blocks sight. By default, the same as `solid`. */
  readonly opaque?: boolean;
  /** The cost of crossing it, against 1 for plain ground. From 0.001 to 1,000,000. Default 1. */
  readonly cost?: number;
}

export const SOLID = 1;
export const OPAQUE = 2;
export const WALL: number = SOLID | OPAQUE;

export function terrainCost(): Schema<number> {
  return number(0.001, 1e6);
}

export function terrainEntries(): {
  [Key in keyof Terrain]-?: v.OptionalSchema<Schema<Required<Terrain>[Key]>, undefined>;
} {
  return {
    solid: v.optional(described('Whether it blocks walking.', flag())),
    opaque: v.optional(described('Whether it blocks sight. By default, as `solid`.', flag())),
    cost: v.optional(described('The cost of crossing it; plain ground is 1.', terrainCost())),
  };
}

export function flagsOf({ solid = false, opaque = solid }: Terrain): number {
  return (solid ? SOLID : 0) | (opaque ? OPAQUE : 0);
}

/** A grid's contents, in rows from the top. Everything that reads them works in cells. */
export class Cells {
  readonly columns: number;
  readonly rows: number;
  readonly flags: Uint8Array;
  /** Absent until some cell has a cost other than 1. */
  costs: Float32Array | undefined;
  #costRange: readonly [least: number, most: number] | undefined;

  constructor(columns: number, rows: number) {
    this.columns = columns;
    this.rows = rows;
    this.flags = new Uint8Array(columns * rows);
  }

  /** Takes fractions too. False for NaN. */
  contains(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.columns && y < this.rows;
  }

  /** Whether a cell has a flag. Everything off the map is a wall. */
  has(flag: number, x: number, y: number): boolean {
    return !this.contains(x, y) || (this.flags[y * this.columns + x] & flag) !== 0;
  }

  costAt(index: number): number {
    return this.costs ? this.costs[index] : 1;
  }

  write(index: number, flags: number, cost: number): void {
    this.flags[index] = flags;
    if (cost !== 1) this.costs ??= new Float32Array(this.flags.length).fill(1);
    if (this.costs) this.costs[index] = cost;
    this.#costRange = undefined;
  }

  /** The least and greatest cost of open ground. */
  costRange(): readonly [least: number, most: number] {
    const { costs, flags } = this;
    if (this.#costRange) return this.#costRange;
    let least = Infinity;
    let most = 0;
    for (let index = 0; costs && index < costs.length; index++) {
      if (flags[index] & SOLID) continue;
      least = Math.min(least, costs[index]);
      most = Math.max(most, costs[index]);
    }
    return (this.#costRange = most ? [least, most] : [1, 1]);
  }

  get weighted(): boolean {
    const range = this.costRange();
    return range[0] !== range[1];
  }
}
