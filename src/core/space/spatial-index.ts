import { clamp } from '../math/scalar.js';

/** Buckets for each point. Spare buckets keep far-apart cells from sharing one. */
const BUCKETS_EACH = 4;
/** An irrational step between rows spreads lines and blocks of cells evenly over the buckets. */
const ROW_STEP = 0.618034;

/** Cells along z. A point beyond them counts as in the outermost, which keeps line numbers whole. */
const MAX_LAYER = 1 << 14;

/**
 * A spatial hash: finds the points near a place in unbounded space. Points are sorted into cubic
 * cells, which are hashed so that a line of cells along x is one run of memory. Only layers that
 * hold points are searched, so flat ground costs what it would in 2D. Once its buffers have grown
 * to the number of points, it allocates nothing. Results depend only on the last `build`.
 */
export class SpatialIndex {
  /** The indices that the last query found. */
  found: Int32Array = new Int32Array(0);
  /** Their squared distances. */
  squares: Float64Array = new Float64Array(0);
  /** World units; best near the usual radius of a query. It applies from the next `build`. */
  cellSize: number;

  #perUnit = 1;
  #mask = 0;
  #rowStep = 1;
  #count = 0;
  #firstLayer = 0;
  #layers = 1;
  #starts = new Int32Array(2);
  #buckets = new Int32Array(0);
  #ids = new Int32Array(0);
  #lines = new Int32Array(0);
  #places = new Float64Array(0);

  constructor(cellSize: number) {
    this.cellSize = cellSize;
  }

  /** Takes in `count` points of 2 or 3 numbers each; with 2, z is 0. One whose x is NaN is left out. */
  build(points: ArrayLike<number>, count: number, dimensions: 2 | 3 = 2): void {
    this.#reserve(count);
    const perUnit = (this.#perUnit = 1 / this.cellSize);
    const solid = dimensions === 3;
    this.#spanLayers(points, solid ? count : 0);
    const starts = this.#starts.fill(0, 0, this.#mask + 2);
    const buckets = this.#buckets;
    for (let id = 0; id < count; id++) {
      const x = points[dimensions * id];
      const line = this.#lineAt(points, dimensions * id, solid);
      buckets[id] = Number.isNaN(x) ? -1 : this.#bucketOf(Math.floor(x * perUnit), line);
      if (buckets[id] >= 0) starts[buckets[id]]++;
    }
    for (let bucket = 0; bucket <= this.#mask; bucket++) starts[bucket + 1] += starts[bucket];
    this.#count = starts[this.#mask];
    for (let id = count - 1, at = dimensions * id; id >= 0; id--, at -= dimensions) {
      if (buckets[id] < 0) continue;
      const slot = --starts[buckets[id]];
      this.#ids[slot] = id;
      this.#lines[slot] = this.#lineAt(points, at, solid);
      this.#places[3 * slot] = points[at];
      this.#places[3 * slot + 1] = points[at + 1];
      this.#places[3 * slot + 2] = solid ? points[at + 2] : 0;
    }
  }

  /** Finds every point within `radius`, in no useful order, and returns how many. */
  within(x: number, y: number, z: number, radius: number): number {
    if (!(radius >= 0)) return 0;
    const left = Math.floor((x - radius) * this.#perUnit);
    const top = Math.floor((y - radius) * this.#perUnit);
    const columns = Math.floor((x + radius) * this.#perUnit) - left + 1;
    const rows = Math.floor((y + radius) * this.#perUnit) - top + 1;
    let first = this.#firstLayer;
    let last = first + this.#layers - 1;
    if (first < last) {
      first = Math.max(first, this.#layerAt(z - radius));
      last = Math.min(last, this.#layerAt(z + radius));
    }
    const reach = radius * radius;
    const isSmall = columns * rows * (last - first + 1) <= this.#mask;
    if (!isSmall || rows * this.#layers > 0x80000000) return this.#scanAll(x, y, z, reach);
    const starts = this.#starts;
    const size = this.#mask + 1;
    let total = 0;
    for (let layer = first; layer <= last; layer++) {
      for (let down = 0; down < rows; down++) {
        const line = this.#lineOf(top + down, layer);
        const start = this.#bucketOf(left, line);
        const end = start + columns;
        total = this.#scan(starts[start], starts[Math.min(end, size)], line, x, y, z, reach, total);
        if (end > size) total = this.#scan(0, starts[end - size], line, x, y, z, reach, total);
      }
    }
    return total;
  }

  /** Finds up to `most` points within `radius`, nearest first, leaving out the index `except`. */
  nearest(x: number, y: number, z: number, radius: number, most: number, except = -1): number {
    const total = most > 0 ? this.within(x, y, z, radius) : 0;
    const { found, squares } = this;
    let kept = 0;
    for (let next = 0; next < total; next++) {
      const id = found[next];
      const square = squares[next];
      if (id === except || (kept === most && square >= squares[kept - 1])) continue;
      let slot = kept < most ? kept++ : kept - 1;
      for (; slot > 0 && squares[slot - 1] > square; slot--) {
        found[slot] = found[slot - 1];
        squares[slot] = squares[slot - 1];
      }
      found[slot] = id;
      squares[slot] = square;
    }
    return kept;
  }

  #layerAt(z: number): number {
    return clamp(Math.floor(z * this.#perUnit), -MAX_LAYER, MAX_LAYER) | 0;
  }

  #spanLayers(points: ArrayLike<number>, count: number): void {
    let first = count ? MAX_LAYER : 0;
    let last = -first | 0;
    for (let id = 0; id < count; id++) {
      const layer = this.#layerAt(points[3 * id + 2]);
      first = Math.min(first, layer);
      last = Math.max(last, layer);
    }
    this.#firstLayer = first;
    this.#layers = last - first + 1;
  }

  /** Numbers the lines of cells that run along x. */
  #lineOf(row: number, layer: number): number {
    return (Math.imul(row, this.#layers) + layer - this.#firstLayer) | 0;
  }

  #lineAt(points: ArrayLike<number>, at: number, solid: boolean): number {
    const row = Math.floor(points[at + 1] * this.#perUnit);
    return solid ? this.#lineOf(row, this.#layerAt(points[at + 2])) : row | 0;
  }

  #bucketOf(column: number, line: number): number {
    return (Math.imul(line, this.#rowStep) + (column | 0)) & this.#mask;
  }

  #scan(
    from: number,
    to: number,
    line: number,
    x: number,
    y: number,
    z: number,
    reach: number,
    total: number,
  ): number {
    const { found, squares } = this;
    const places = this.#places;
    const lines = this.#lines;
    const ids = this.#ids;
    for (let slot = from; slot < to; slot++) {
      const dx = places[3 * slot] - x;
      const dy = places[3 * slot + 1] - y;
      const dz = places[3 * slot + 2] - z;
      const square = dx * dx + dy * dy + dz * dz;
      // Always written and only sometimes kept, as a branch here would be a coin toss.
      found[total] = ids[slot];
      squares[total] = square;
      total += +(square <= reach) & +(lines[slot] === line);
    }
    return total;
  }

  #scanAll(x: number, y: number, z: number, reach: number): number {
    let total = 0;
    for (let slot = 0; slot < this.#count; slot++) {
      total = this.#scan(slot, slot + 1, this.#lines[slot], x, y, z, reach, total);
    }
    return total;
  }

  #reserve(count: number): void {
    const size = 1 << (32 - Math.clz32(Math.max(16, count * BUCKETS_EACH) - 1));
    this.#mask = size - 1;
    this.#rowStep = Math.floor(size * ROW_STEP) | 1;
    if (this.#starts.length <= size) this.#starts = new Int32Array(size + 1);
    if (this.#ids.length > count) return;
    const room = size / BUCKETS_EACH + 1;
    this.#buckets = new Int32Array(room);
    this.#ids = new Int32Array(room);
    this.#lines = new Int32Array(room);
    this.#places = new Float64Array(3 * room);
    this.found = new Int32Array(room);
    this.squares = new Float64Array(room);
  }
}
