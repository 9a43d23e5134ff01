import { mix } from '../../core/math/hash.js';
import type { Cells } from './cells.js';

/** How a grid differs from the way it was made. */
export interface SavedEdits {
  /** Stands for the grid as it was made. */
  readonly map: number;
  /** Row by row, from 0. */
  readonly cells: Int32Array;
  readonly flags: Uint8Array;
  readonly costs: Float32Array;
}

export type Edit = readonly [flags: number, cost: number];

function fingerprint({ columns, flags, costs }: Cells): number {
  let hash = mix(columns);
  for (let index = 0; index < flags.length; index++) {
    const cost = costs && costs[index] !== 1 ? (costs[index] * 1024) << 2 : 0;
    hash = Math.imul(hash ^ flags[index] ^ cost, 0x01000193) + 1;
  }
  return mix(hash);
}

/** Changes cells and remembers what they were, so that a save holds only the differences. */
export class Edits {
  readonly #cells: Cells;
  /** Each changed cell as it was made. */
  readonly #originals = new Map<number, Edit>();
  #fingerprint: number | undefined;

  constructor(cells: Cells) {
    this.#cells = cells;
  }

  /** Stands for the grid as it was made. */
  get map(): number {
    return (this.#fingerprint ??= fingerprint(this.#cells));
  }

  has(index: number): boolean {
    return this.#originals.has(index);
  }

  originalFlags(): Uint8Array {
    const flags = this.#cells.flags.slice();
    for (const [index, [original]] of this.#originals) flags[index] = original;
    return flags;
  }

  /** Returns whether the cell changed. */
  write(index: number, flags: number, cost: number): boolean {
    const cells = this.#cells;
    const stored = Math.fround(cost);
    if (cells.flags[index] === flags && cells.costAt(index) === stored) return false;
    this.#fingerprint = this.map;
    const original = this.#originals.get(index);
    if (!original) this.#originals.set(index, [cells.flags[index], cells.costAt(index)]);
    else if (original[0] === flags && original[1] === stored) this.#originals.delete(index);
    cells.write(index, flags, stored);
    return true;
  }

  capture(): SavedEdits {
    const cells = Int32Array.from(this.#originals.keys()).sort();
    return {
      map: this.map,
      cells,
      flags: Uint8Array.from(cells, (index) => this.#cells.flags[index]),
      costs: Float32Array.from(cells, (index) => this.#cells.costAt(index)),
    };
  }

  /** Makes these the only edits, and returns whether any cell changed. */
  replace(edits: ReadonlyMap<number, Edit>): boolean {
    let changed = false;
    for (const [index, [flags, cost]] of new Map([...this.#originals, ...edits]))
      changed = this.write(index, flags, cost) || changed;
    return changed;
  }
}
