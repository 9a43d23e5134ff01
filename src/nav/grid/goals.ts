import { BitLines } from './bit-lines.js';
import type { Cells } from './cells.js';

/** The nodes at which a search ends, marked so that a scan stops on them. */
export class Goals {
  readonly byRow: BitLines;
  readonly byColumn: BitLines;
  /** The inclusive box round them. */
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  readonly #columns: number;
  #nodes: readonly number[] = [];

  constructor({ columns, rows }: Cells) {
    this.#columns = columns;
    this.byRow = new BitLines(columns, rows);
    this.byColumn = new BitLines(rows, columns);
  }

  replace(nodes: readonly number[]): void {
    this.#mark(this.#nodes, false);
    this.#mark((this.#nodes = nodes), true);
  }

  #mark(nodes: readonly number[], on: boolean): void {
    this.left = this.top = 1 << 29;
    this.right = this.bottom = -1;
    for (const node of nodes) {
      const x = node % this.#columns;
      const y = (node - x) / this.#columns;
      this.byRow.put(x, y, on);
      this.byColumn.put(y, x, on);
      this.left = Math.min(this.left, x);
      this.top = Math.min(this.top, y);
      this.right = Math.max(this.right, x);
      this.bottom = Math.max(this.bottom, y);
    }
  }
}
