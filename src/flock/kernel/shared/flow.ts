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

  /** Whether a detour leads anywhere from a point. If so, it leaves the way as a unit vector. */
  leads(detour: i32, x: f64, y: f64, z: f64): boolean {
    this.sample(detour, x, y, z);
    const length = Math.sqrt(this.x * this.x + this.y * this.y + this.z * this.z);
    if (
      length < 0.01 ||
      this.isOff(detour, 0, x) ||
      this.isOff(detour, 1, y) ||
      this.isOff(detour, 2, z)
    )
      return false;
    this.x /= length;
    this.y /= length;
    this.z /= length;
    return true;
  }

  private isOff(goal: i32, axis: i32, coordinate: f64): boolean {
    const heap = this.heap;
    const size: f64 = heap.int(goal + Goal.Size + axis);
    const cell =
      (coordinate - heap.float(goal + Goal.At + axis)) * heap.float(goal + Goal.Rate + axis);
    return size > 1 && (cell < -1 || cell > size);
  }

  /** How far along one axis of the field a coordinate is, in cells. */
  private cell(goal: i32, axis: i32, coordinate: f64): f64 {
    const heap = this.heap;
    const offset = coordinate - heap.float(goal + Goal.At + axis);
    const last: f64 = heap.int(goal + Goal.Size + axis) - 1;
    return clamp(offset * heap.float(goal + Goal.Rate + axis), 0, last);
  }
}
