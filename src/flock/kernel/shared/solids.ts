import { Plan, Solid, SolidKind } from '../layout.js';
import { clamp } from './space.js';
import type { f64, i32, Words } from './types.js';

function side(value: f64): f64 {
  return value < 0 ? -1 : 1;
}

/** Signed distances to obstacles. Each measurement leaves the way out in `x`, `y` and `z`. */
export class Solids {
  x: f64 = 0;
  y: f64 = 0;
  z: f64 = 0;
  /** What was nearest in the last cluster that was searched, or 0. */
  item: i32 = 0;
  heap: Words;

  constructor(heap: Words) {
    this.heap = heap;
  }

  /** Returns the length given. With none, any way out will do. */
  setNormal(x: f64, y: f64, z: f64): f64 {
    const length = Math.sqrt(x * x + y * y + z * z);
    this.x = length > 0 ? x / length : 1;
    this.y = length > 0 ? y / length : 0;
    this.z = length > 0 ? z / length : 0;
    return length;
  }

  kindOf(solid: i32): SolidKind {
    return this.heap.int(solid + Solid.Kind);
  }

  /** Whether a point is near enough to a solid for it to matter. */
  isNear(solid: i32, x: f64, y: f64, z: f64): boolean {
    return this.spans(solid, 0, x, x) && this.spans(solid, 1, y, y) && this.spans(solid, 2, z, z);
  }

  /** Whether a stretch of one axis comes near a solid. */
  spans(solid: i32, axis: i32, from: f64, to: f64): boolean {
    const low = this.heap.float(solid + Solid.Low + axis);
    const high = this.heap.float(solid + Solid.High + axis);
    return (from >= low || to >= low) && (from <= high || to <= high);
  }

  /** Whether it is felt through its field. Only the first solid may be. */
  isField(solid: i32): boolean {
    return this.kindOf(solid) === SolidKind.Cluster && this.heap.int(solid + Solid.Columns) > 0;
  }

  isHollow(solid: i32): boolean {
    return this.heap.int(solid + Solid.Hollow) !== 0;
  }

  /** The height of the ground under a point. */
  groundHeight(x: f64, z: f64): f64 {
    const heap = this.heap;
    const ground = heap.int(Plan.Ground);
    const across = x - heap.float(ground + Solid.At);
    return this.terrainHeight(ground, across, z - heap.float(ground + Solid.At + 2));
  }

  /** The distance to one edge of a polygon, from either side. */
  distanceToEdge(solid: i32, edge: i32, worldX: f64, worldY: f64, worldZ: f64): f64 {
    const heap = this.heap;
    const inPlan = heap.float(Plan.SolidDepth) !== 0;
    const word = heap.int(solid + Solid.Data) + 2 * edge;
    const x = worldX - heap.float(solid + Solid.At) - heap.float(word);
    const y = (inPlan ? worldZ : worldY) - heap.float(solid + Solid.At + 1) - heap.float(word + 1);
    const ex = heap.float(word + 2) - heap.float(word);
    const ey = heap.float(word + 3) - heap.float(word + 1);
    const along = clamp((x * ex + y * ey) / (ex * ex + ey * ey), 0, 1);
    return this.setFlatNormal(x - ex * along, y - ey * along);
  }

  /** To anything but a cluster. */
  distanceTo(solid: i32, x: f64, y: f64, z: f64): f64 {
    const distance = this.distanceToShape(solid, x, y, z);
    if (!this.isHollow(solid)) return distance;
    this.x = -this.x;
    this.y = -this.y;
    this.z = -this.z;
    return -distance;
  }

  /** In 3D, a polygon lies in plan. */
  private setFlatNormal(x: f64, y: f64): f64 {
    const inPlan = this.heap.float(Plan.SolidDepth) !== 0;
    return inPlan ? this.setNormal(x, 0, y) : this.setNormal(x, y, 0);
  }

  private distanceToShape(solid: i32, worldX: f64, worldY: f64, worldZ: f64): f64 {
    const heap = this.heap;
    const x = worldX - heap.float(solid + Solid.At);
    const y = worldY - heap.float(solid + Solid.At + 1);
    const z = (worldZ - heap.float(solid + Solid.At + 2)) * heap.float(Plan.SolidDepth);
    const kind = this.kindOf(solid);
    if (kind === SolidKind.Capsule) return this.capsule(solid, x, y, z);
    if (kind === SolidKind.Box) return this.box(solid, x, y, z);
    if (kind === SolidKind.Cylinder) return this.cylinder(solid, x, y, z);
    if (kind === SolidKind.Plane) return this.plane(solid, x, y, z);
    if (kind === SolidKind.Polygon)
      return this.polygon(solid, x, heap.float(Plan.SolidDepth) !== 0 ? z : y);
    return (y - this.terrainHeight(solid, x, z)) * this.y;
  }

  /** The height of a terrain above its corner. Past its rim, the rim's height goes on. */
  terrainHeight(solid: i32, x: f64, z: f64): f64 {
    const heap = this.heap;
    const columns = heap.int(solid + Solid.Columns);
    const rows = heap.int(solid + Solid.Rows);
    const width = heap.float(solid + Solid.Extent);
    const depth = heap.float(solid + Solid.Extent + 2);
    const u = clamp(x / width, 0, columns - 1);
    const v = clamp(z / depth, 0, rows - 1);
    const column = Math.min(Math.floor(u), columns - 2);
    const row = Math.min(Math.floor(v), rows - 2);
    // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-assertion -- converts in the kernel
    const word = heap.int(solid + Solid.Data) + ((row * columns + column) as i32);
    const nearRise = heap.float(word + 1) - heap.float(word);
    const farRise = heap.float(word + columns + 1) - heap.float(word + columns);
    const near = heap.float(word) + nearRise * (u - column);
    const far = heap.float(word + columns) + farRise * (u - column);
    const slopeX = u === x / width ? (nearRise + (farRise - nearRise) * (v - row)) / width : 0;
    this.setNormal(-slopeX, 1, v === z / depth ? (near - far) / depth : 0);
    return near + (far - near) * (v - row);
  }

  private capsule(solid: i32, x: f64, y: f64, z: f64): f64 {
    const heap = this.heap;
    const ax = heap.float(solid + Solid.Extent);
    const ay = heap.float(solid + Solid.Extent + 1);
    const az = heap.float(solid + Solid.Extent + 2);
    const squared = ax * ax + ay * ay + az * az;
    const along = squared > 0 ? clamp((x * ax + y * ay + z * az) / squared, 0, 1) : 0;
    const distance = this.setNormal(x - ax * along, y - ay * along, z - az * along);
    // On the axis itself, the way out lies across it.
    if (distance === 0) this.setNormal(-ay, ax, 0);
    return distance - heap.float(solid + Solid.Radius);
  }

  private box(solid: i32, x: f64, y: f64, z: f64): f64 {
    const heap = this.heap;
    const qx = Math.abs(x) - heap.float(solid + Solid.Extent);
    const qy = Math.abs(y) - heap.float(solid + Solid.Extent + 1);
    const qz = Math.abs(z) - heap.float(solid + Solid.Extent + 2);
    const most = Math.max(qx, Math.max(qy, qz));
    if (most > 0) {
      return this.setNormal(
        Math.max(qx, 0) * side(x),
        Math.max(qy, 0) * side(y),
        Math.max(qz, 0) * side(z),
      );
    }
    if (most === qx) this.setNormal(side(x), 0, 0);
    else if (most === qy) this.setNormal(0, side(y), 0);
    else this.setNormal(0, 0, side(z));
    return most;
  }

  private cylinder(solid: i32, x: f64, y: f64, z: f64): f64 {
    const heap = this.heap;
    const out = this.setNormal(x, 0, z) - heap.float(solid + Solid.Radius);
    const up = Math.abs(y) - heap.float(solid + Solid.Extent + 1);
    if (out > 0 && up > 0) return this.setNormal(this.x * out, up * side(y), this.z * out);
    if (up > out) this.setNormal(0, side(y), 0);
    return Math.max(out, up);
  }

  private plane(solid: i32, x: f64, y: f64, z: f64): f64 {
    const heap = this.heap;
    this.x = heap.float(solid + Solid.Extent);
    this.y = heap.float(solid + Solid.Extent + 1);
    this.z = heap.float(solid + Solid.Extent + 2);
    return x * this.x + y * this.y + z * this.z;
  }

  /** The corners run so that the outside is toward (edge y, −edge x), and the first comes again last. */
  private polygon(solid: i32, x: f64, y: f64): f64 {
    const heap = this.heap;
    let least: f64 = Infinity;
    let awayX: f64 = 0;
    let awayY: f64 = 0;
    let sign: f64 = 1;
    let word = heap.int(solid + Solid.Data);
    for (let left = heap.int(solid + Solid.Columns); left > 0; left--, word += 2) {
      const px = x - heap.float(word);
      const py = y - heap.float(word + 1);
      const ex = heap.float(word + 2) - heap.float(word);
      const ey = heap.float(word + 3) - heap.float(word + 1);
      const along = clamp((px * ex + py * ey) / (ex * ex + ey * ey), 0, 1);
      const dx = px - ex * along;
      const dy = py - ey * along;
      const squared = dx * dx + dy * dy;
      if (squared < least) {
        least = squared;
        awayX = squared > 0 ? dx : ey;
        awayY = squared > 0 ? dy : -ex;
      }
      const spans = heap.float(word + 1) > y !== heap.float(word + 3) > y;
      if (spans && px < (ex * py) / ey) sign = -sign;
    }
    if (least === 0) sign = 1;
    this.setFlatNormal(awayX * sign, awayY * sign);
    return Math.sqrt(least) * sign;
  }
}
