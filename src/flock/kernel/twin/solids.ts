import { clamp } from '../../../core/maths.js';
import type { Heap } from '../heap.js';
import { Plan, Solid, SolidKind } from '../layout.js';

const side = (value: number): number => (value < 0 ? -1 : 1);

/** Signed distances to obstacles. Each measurement leaves the way out in `x`, `y` and `z`. */
export class Solids {
  x = 0;
  y = 0;
  z = 0;
  readonly #heap: Heap;

  constructor(heap: Heap) {
    this.#heap = heap;
  }

  /** Returns the length given. With none, any way out will do. */
  setNormal(x: number, y: number, z: number): number {
    const length = Math.sqrt(x * x + y * y + z * z);
    this.x = length > 0 ? x / length : 1;
    this.y = length > 0 ? y / length : 0;
    this.z = length > 0 ? z / length : 0;
    return length;
  }

  /** Whether a point is near enough to a solid for it to matter. */
  isNear(solid: number, x: number, y: number, z: number): boolean {
    const { floats } = this.#heap;
    const low = solid + Solid.Low;
    const high = solid + Solid.High;
    const above = x >= floats[low] && y >= floats[low + 1] && z >= floats[low + 2];
    return above && x <= floats[high] && y <= floats[high + 1] && z <= floats[high + 2];
  }

  distanceTo(solid: number, worldX: number, worldY: number, worldZ: number): number {
    const { floats, ints } = this.#heap;
    const x = worldX - floats[solid + Solid.At];
    const y = worldY - floats[solid + Solid.At + 1];
    const z = (worldZ - floats[solid + Solid.At + 2]) * floats[Plan.SolidDepth];
    const kind: SolidKind = ints[solid + Solid.Kind];
    if (kind === SolidKind.Capsule) return this.#capsule(solid, x, y, z);
    if (kind === SolidKind.Box) return this.#box(solid, x, y, z);
    if (kind === SolidKind.Cylinder) return this.#cylinder(solid, x, y, z);
    if (kind === SolidKind.Plane) return this.#plane(solid, x, y, z);
    if (kind === SolidKind.Polygon) return this.#polygon(solid, x, y);
    return (y - this.terrainHeight(solid, x, z)) * this.y;
  }

  /** The height of a terrain above its corner. Past its rim, the rim's height goes on. */
  terrainHeight(solid: number, x: number, z: number): number {
    const { floats, ints } = this.#heap;
    const columns = ints[solid + Solid.Columns];
    const rows = ints[solid + Solid.Rows];
    const width = floats[solid + Solid.Extent];
    const depth = floats[solid + Solid.Extent + 2];
    const u = clamp(x / width, 0, columns - 1);
    const v = clamp(z / depth, 0, rows - 1);
    const column = Math.min(u | 0, columns - 2);
    const row = Math.min(v | 0, rows - 2);
    const word = ints[solid + Solid.Data] + row * columns + column;
    const nearRise = floats[word + 1] - floats[word];
    const farRise = floats[word + columns + 1] - floats[word + columns];
    const near = floats[word] + nearRise * (u - column);
    const far = floats[word + columns] + farRise * (u - column);
    const slopeX = u === x / width ? (nearRise + (farRise - nearRise) * (v - row)) / width : 0;
    this.setNormal(-slopeX, 1, v === z / depth ? (near - far) / depth : 0);
    return near + (far - near) * (v - row);
  }

  #capsule(solid: number, x: number, y: number, z: number): number {
    const { floats } = this.#heap;
    const ax = floats[solid + Solid.Extent];
    const ay = floats[solid + Solid.Extent + 1];
    const az = floats[solid + Solid.Extent + 2];
    const squared = ax * ax + ay * ay + az * az;
    const along = squared > 0 ? clamp((x * ax + y * ay + z * az) / squared, 0, 1) : 0;
    const distance = this.setNormal(x - ax * along, y - ay * along, z - az * along);
    if (distance === 0) this.setNormal(-ay, ax, 0);
    return distance - floats[solid + Solid.Radius];
  }

  #box(solid: number, x: number, y: number, z: number): number {
    const { floats } = this.#heap;
    const { abs, max } = Math;
    const qx = abs(x) - floats[solid + Solid.Extent];
    const qy = abs(y) - floats[solid + Solid.Extent + 1];
    const qz = abs(z) - floats[solid + Solid.Extent + 2];
    const most = max(qx, qy, qz);
    if (most > 0) {
      return this.setNormal(max(qx, 0) * side(x), max(qy, 0) * side(y), max(qz, 0) * side(z));
    }
    if (most === qx) this.setNormal(side(x), 0, 0);
    else if (most === qy) this.setNormal(0, side(y), 0);
    else this.setNormal(0, 0, side(z));
    return most;
  }

  #cylinder(solid: number, x: number, y: number, z: number): number {
    const { floats } = this.#heap;
    const out = this.setNormal(x, 0, z) - floats[solid + Solid.Radius];
    const up = Math.abs(y) - floats[solid + Solid.Extent + 1];
    if (out > 0 && up > 0) return this.setNormal(this.x * out, up * side(y), this.z * out);
    if (up > out) this.setNormal(0, side(y), 0);
    return Math.max(out, up);
  }

  #plane(solid: number, x: number, y: number, z: number): number {
    const { floats } = this.#heap;
    this.x = floats[solid + Solid.Extent];
    this.y = floats[solid + Solid.Extent + 1];
    this.z = floats[solid + Solid.Extent + 2];
    return x * this.x + y * this.y + z * this.z;
  }

  #polygon(solid: number, x: number, y: number): number {
    const { floats, ints } = this.#heap;
    let least = Infinity;
    let awayX = 0;
    let awayY = 0;
    let sign = 1;
    let word = ints[solid + Solid.Data];
    for (let left = ints[solid + Solid.Columns]; left > 0; left--, word += 2) {
      const px = x - floats[word];
      const py = y - floats[word + 1];
      const ex = floats[word + 2] - floats[word];
      const ey = floats[word + 3] - floats[word + 1];
      const along = clamp((px * ex + py * ey) / (ex * ex + ey * ey), 0, 1);
      const dx = px - ex * along;
      const dy = py - ey * along;
      const squared = dx * dx + dy * dy;
      if (squared < least) {
        least = squared;
        awayX = squared > 0 ? dx : ey;
        awayY = squared > 0 ? dy : -ex;
      }
      const spans = floats[word + 1] > y !== floats[word + 3] > y;
      if (spans && px < (ex * py) / ey) sign = -sign;
    }
    if (least === 0) sign = 1;
    this.setNormal(awayX * sign, awayY * sign, 0);
    return Math.sqrt(least) * sign;
  }
}
