/** Trilinear interpolation in a flow field. */
import { Goal } from '../layout.js';
import { clamp } from './space.js';
import type { f64, i32, Words } from './types.js';

export class Flow {
  heap: Words;
  x: f64 = 0;
  y: f64 = 0;
  z: f64 = 0;

  constructor(heap: Words) {
    this.heap = heap;
  }

  /** Leaves the vector of a goal's field at a point in `x`, `y` and `z`. */
  sample(goal: i32, x: f64, y: f64, z: f64): void {
    const heap = this.heap;
    const columns: f64 = heap.int(goal + Goal.Size);
    const rows: f64 = heap.int(goal + Goal.Size + 1);
    const u = this.cell(goal, 0, x);
    const v = this.cell(goal, 1, y);
    const w = this.cell(goal, 2, z);
    this.x = 0;
    this.y = 0;
    this.z = 0;
    for (let corner = 0; corner < 8; corner++) {
      const i = Math.floor(u) + (corner & 1);
      const j = Math.floor(v) + ((corner >> 1) & 1);
      const k = Math.floor(w) + (corner >> 2);
      const share = (1 - Math.abs(u - i)) * (1 - Math.abs(v - j)) * (1 - Math.abs(w - k));
      if (share === 0) continue;
      // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-assertion -- AssemblyScript needs it.
      const word = heap.int(goal + Goal.Data) + (((k * rows + j) * columns + i) as i32) * 3;
      this.x += share * heap.float(word);
      this.y += share * heap.float(word + 1);
      this.z += share * heap.float(word + 2);
    }
  }

  /** How far along one axis of the field a coordinate is, in cells. */
  private cell(goal: i32, axis: i32, coordinate: f64): f64 {
    const heap = this.heap;
    const offset = coordinate - heap.float(goal + Goal.At + axis);
    const last: f64 = heap.int(goal + Goal.Size + axis) - 1;
    return clamp(offset * heap.float(goal + Goal.Rate + axis), 0, last);
  }
}
