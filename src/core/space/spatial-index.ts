/** Buckets for each point. Spare buckets keep far-apart cells from sharing one. */
const BUCKETS_EACH = 4;
/** An irrational step between rows spreads lines and blocks of cells evenly over the buckets. */
const ROW_STEP = 0.618034;

/**
 * Finds the points near a place in an unbounded plane. Points are sorted into square cells, which
 * are hashed so that a run of cells in one row is one run of memory. Once its buffers have grown to
 * the number of points, it allocates nothing. Results depend only on the last `build`.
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
  #starts = new Int32Array(2);
  #buckets = new Int32Array(0);
  #ids = new Int32Array(0);
  #rows = new Int32Array(0);
  #places = new Float64Array(0);

  constructor(cellSize: number) {
    this.cellSize = cellSize;
  }

  /** Takes in `count` pairs of x and y. A point whose x is NaN is left out. */
  build(points: ArrayLike<number>, count: number): void {
    this.#reserve(count);
    const perUnit = (this.#perUnit = 1 / this.cellSize);
    const starts = this.#starts.fill(0, 0, this.#mask + 2);
    const buckets = this.#buckets;
    for (let id = 0; id < count; id++) {
      const x = points[2 * id];
      const row = Math.floor(points[2 * id + 1] * perUnit);
      buckets[id] = Number.isNaN(x) ? -1 : this.#bucketOf(Math.floor(x * perUnit), row);
      if (buckets[id] >= 0) starts[buckets[id]]++;
    }
    for (let bucket = 0; bucket <= this.#mask; bucket++) starts[bucket + 1] += starts[bucket];
    this.#count = starts[this.#mask];
    for (let id = count - 1; id >= 0; id--) {
      if (buckets[id] < 0) continue;
      const slot = --starts[buckets[id]];
      this.#ids[slot] = id;
      this.#rows[slot] = Math.floor(points[2 * id + 1] * perUnit);
      this.#places[2 * slot] = points[2 * id];
      this.#places[2 * slot + 1] = points[2 * id + 1];
    }
  }

  /** Finds every point within `radius`, in no useful order, and returns how many. */
  within(x: number, y: number, radius: number): number {
    const left = Math.floor((x - radius) * this.#perUnit);
    const top = Math.floor((y - radius) * this.#perUnit);
    const columns = Math.floor((x + radius) * this.#perUnit) - left + 1;
    const rows = Math.floor((y + radius) * this.#perUnit) - top + 1;
    const reach = radius * radius;
    if (!(radius >= 0)) return 0;
    if (!(columns * rows <= this.#mask)) return this.#scanAll(x, y, reach);
    const starts = this.#starts;
    const size = this.#mask + 1;
    let total = 0;
    for (let down = 0; down < rows; down++) {
      const row = (top + down) | 0;
      const first = this.#bucketOf(left, row);
      const end = first + columns;
      total = this.#scan(starts[first], starts[Math.min(end, size)], row, x, y, reach, total);
      if (end > size) total = this.#scan(0, starts[end - size], row, x, y, reach, total);
    }
    return total;
  }

  /** Finds up to `most` points within `radius`, nearest first, leaving out the index `except`. */
  nearest(x: number, y: number, radius: number, most: number, except = -1): number {
    const total = most > 0 ? this.within(x, y, radius) : 0;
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

  #bucketOf(column: number, row: number): number {
    return (Math.imul(row, this.#rowStep) + (column | 0)) & this.#mask;
  }

  #scan(
    from: number,
    to: number,
    row: number,
    x: number,
    y: number,
    reach: number,
    total: number,
  ): number {
    const { found, squares } = this;
    const places = this.#places;
    const rows = this.#rows;
    const ids = this.#ids;
    for (let slot = from; slot < to; slot++) {
      const dx = places[2 * slot] - x;
      const dy = places[2 * slot + 1] - y;
      const square = dx * dx + dy * dy;
      // Always written and only sometimes kept, as a branch here would be a coin toss.
      found[total] = ids[slot];
      squares[total] = square;
      total += +(square <= reach) & +(rows[slot] === row);
    }
    return total;
  }

  #scanAll(x: number, y: number, reach: number): number {
    let total = 0;
    for (let slot = 0; slot < this.#count; slot++) {
      total = this.#scan(slot, slot + 1, this.#rows[slot], x, y, reach, total);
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
    this.#rows = new Int32Array(room);
    this.#places = new Float64Array(2 * room);
    this.found = new Int32Array(room);
    this.squares = new Float64Array(room);
  }
}
