/** The polygons that one query has come to, in order. Starting afresh clears nothing. */
export class Visits {
  count = 0;
  readonly polygons: Int32Array;
  /** Each polygon's place in `polygons`. Stale values are told by that not pointing back. */
  readonly #places: Int32Array;

  constructor(polygons: number) {
    this.polygons = new Int32Array(polygons);
    this.#places = new Int32Array(polygons);
  }

  start(polygon: number): void {
    this.count = 0;
    this.add(polygon);
  }

  /** Does nothing if it is there already. */
  add(polygon: number): void {
    const place = this.#places[polygon];
    if (place < this.count && this.polygons[place] === polygon) return;
    this.#places[polygon] = this.count;
    this.polygons[this.count++] = polygon;
  }
}
