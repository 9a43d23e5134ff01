import type { Heap } from '../heap.js';
import { Boid, Grid } from '../layout.js';
import type { Vector } from './vector.js';

/** The cell that a coordinate falls in, along one axis. */
export function cellOf(heap: Heap, grid: number, axis: number, coordinate: number): number {
  const offset = coordinate - heap.doubles[((grid + Grid.Origin) >> 1) + axis];
  const laps = offset * heap.doubles[((grid + Grid.Frequency) >> 1) + axis];
  const size = heap.ints[grid + Grid.Size + axis];
  return Math.min(((laps - Math.floor(laps)) * size) | 0, size - 1);
}

/** A stable counting sort of a grid's records by cell. */
export function sort(heap: Heap, grid: number): void {
  const { floats, ints } = heap;
  const columns = ints[grid + Grid.Size];
  const rows = ints[grid + Grid.Size + 1];
  const cells = ints[grid + Grid.Cells];
  const lastEntry = cells + columns * rows * ints[grid + Grid.Size + 2];
  const keys = ints[grid + Grid.Keys];
  const source = ints[grid + Grid.Source];
  const sorted = ints[grid + Grid.Sorted];
  const count = ints[grid + Grid.Count];

  ints.fill(0, cells, lastEntry + 1);
  for (let slot = 0, record = source; slot < count; slot++, record += Boid.Words) {
    const layer = cellOf(heap, grid, 2, floats[record + 2]);
    const row = layer * rows + cellOf(heap, grid, 1, floats[record + 1]);
    ints[keys + slot] = cells + row * columns + cellOf(heap, grid, 0, floats[record]);
    ints[ints[keys + slot]]++;
  }
  for (let entry = cells; entry < lastEntry; entry++) ints[entry + 1] += ints[entry];
  for (let slot = count - 1; slot >= 0; slot--) {
    const to = sorted + --ints[ints[keys + slot]] * Boid.Words;
    const from = source + slot * Boid.Words;
    for (let word = 0; word < 8; word++) ints[to + word] = ints[from + word];
  }
}

/** The stretches of sorted records that could be in reach of a point, in the kernel's order. */
export class Runs {
  /** The first word of each stretch, then the word after it. */
  readonly bounds: Int32Array = new Int32Array(36);
  end = 0;
  readonly #heap: Heap;

  constructor(heap: Heap) {
    this.#heap = heap;
  }

  find(grid: number, point: Vector): void {
    const heap = this.#heap;
    const { ints } = heap;
    const columns = ints[grid + Grid.Size];
    const rows = ints[grid + Grid.Size + 1];
    const layers = ints[grid + Grid.Size + 2];
    const span = ints[grid + Grid.Span];
    const y = cellOf(heap, grid, 1, point.y);
    const z = cellOf(heap, grid, 2, point.z);
    const width = Math.min(columns, 2 * span + 1);
    const from = width < columns ? (cellOf(heap, grid, 0, point.x) - span + columns) % columns : 0;
    const spill = from + width - columns;

    this.end = 0;
    for (let k = 0; k < Math.min(3, layers); k++) {
      const layer = ((z + k - 1 + layers) % layers) * rows;
      for (let j = 0; j < Math.min(3, rows); j++) {
        const row = ints[grid + Grid.Cells] + (layer + ((y + j - 1 + rows) % rows)) * columns;
        if (spill > 0) this.#add(grid, row, row + spill);
        this.#add(grid, row + from, row + Math.min(columns, from + width));
      }
    }
  }

  #add(grid: number, from: number, to: number): void {
    const { ints } = this.#heap;
    this.bounds[this.end++] = ints[grid + Grid.Sorted] + ints[from] * Boid.Words;
    this.bounds[this.end++] = ints[grid + Grid.Sorted] + ints[to] * Boid.Words;
  }
}
