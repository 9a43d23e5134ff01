/** Signed distances to obstacles, one boid at a time and in 64 bits. Each also sets `Normal`. */
import { Plan, Solid, SolidKind } from '../layout';
import { Heap } from './memory';

/** The way out of the solid last measured. */
export class Normal {
  static x: f64 = 0;
  static y: f64 = 0;
  static z: f64 = 0;
}

/** Returns the length given. With none, any way out will do. */
export function setNormal(x: f64, y: f64, z: f64): f64 {
  const length = sqrt(x * x + y * y + z * z);
  Normal.x = length > 0 ? x / length : 1;
  Normal.y = length > 0 ? y / length : 0;
  Normal.z = length > 0 ? z / length : 0;
  return length;
}

export function clamp(value: f64, low: f64, high: f64): f64 {
  return value < low ? low : value > high ? high : value;
}

function side(value: f64): f64 {
  return value < 0 ? -1 : 1;
}

function capsule(solid: i32, x: f64, y: f64, z: f64): f64 {
  const ax = Heap.float(solid + Solid.Extent);
  const ay = Heap.float(solid + Solid.Extent + 1);
  const az = Heap.float(solid + Solid.Extent + 2);
  const squared = ax * ax + ay * ay + az * az;
  const along = squared > 0 ? clamp((x * ax + y * ay + z * az) / squared, 0, 1) : 0;
  const distance = setNormal(x - ax * along, y - ay * along, z - az * along);
  // On the axis itself, the way out lies across it.
  if (distance == 0) setNormal(-ay, ax, 0);
  return distance - Heap.float(solid + Solid.Radius);
}

function box(solid: i32, x: f64, y: f64, z: f64): f64 {
  const qx = abs(x) - Heap.float(solid + Solid.Extent);
  const qy = abs(y) - Heap.float(solid + Solid.Extent + 1);
  const qz = abs(z) - Heap.float(solid + Solid.Extent + 2);
  const most = max(qx, max(qy, qz));
  if (most > 0) return setNormal(max(qx, 0) * side(x), max(qy, 0) * side(y), max(qz, 0) * side(z));
  if (most == qx) setNormal(side(x), 0, 0);
  else if (most == qy) setNormal(0, side(y), 0);
  else setNormal(0, 0, side(z));
  return most;
}

function cylinder(solid: i32, x: f64, y: f64, z: f64): f64 {
  const out = setNormal(x, 0, z) - Heap.float(solid + Solid.Radius);
  const up = abs(y) - Heap.float(solid + Solid.Extent + 1);
  if (out > 0 && up > 0) return setNormal(Normal.x * out, up * side(y), Normal.z * out);
  if (up > out) setNormal(0, side(y), 0);
  return max(out, up);
}

function plane(solid: i32, x: f64, y: f64, z: f64): f64 {
  Normal.x = Heap.float(solid + Solid.Extent);
  Normal.y = Heap.float(solid + Solid.Extent + 1);
  Normal.z = Heap.float(solid + Solid.Extent + 2);
  return x * Normal.x + y * Normal.y + z * Normal.z;
}

/** The corners run so that the outside is toward (edge y, −edge x), and the first comes again last. */
function polygon(solid: i32, x: f64, y: f64): f64 {
  let least = Infinity;
  let awayX = 0.0;
  let awayY = 0.0;
  let sign = 1.0;
  let word = Heap.int(solid + Solid.Data);
  for (let left = Heap.int(solid + Solid.Columns); left > 0; left--, word += 2) {
    const px = x - Heap.float(word);
    const py = y - Heap.float(word + 1);
    const ex = Heap.float(word + 2) - Heap.float(word);
    const ey = Heap.float(word + 3) - Heap.float(word + 1);
    const along = clamp((px * ex + py * ey) / (ex * ex + ey * ey), 0, 1);
    const dx = px - ex * along;
    const dy = py - ey * along;
    const squared = dx * dx + dy * dy;
    if (squared < least) {
      least = squared;
      awayX = squared > 0 ? dx : ey;
      awayY = squared > 0 ? dy : -ex;
    }
    const spans = Heap.float(word + 1) > y != Heap.float(word + 3) > y;
    if (spans && px < (ex * py) / ey) sign = -sign;
  }
  if (least == 0) sign = 1;
  setNormal(awayX * sign, awayY * sign, 0);
  return sqrt(least) * sign;
}

/** The height of a terrain above its corner. Past its rim, the rim's height goes on. */
export function terrainHeight(solid: i32, x: f64, z: f64): f64 {
  const columns = Heap.int(solid + Solid.Columns);
  const rows = Heap.int(solid + Solid.Rows);
  const width = Heap.float(solid + Solid.Extent);
  const depth = Heap.float(solid + Solid.Extent + 2);
  const u = clamp(x / width, 0, columns - 1);
  const v = clamp(z / depth, 0, rows - 1);
  const column = min(u as i32, columns - 2);
  const row = min(v as i32, rows - 2);
  const word = Heap.int(solid + Solid.Data) + row * columns + column;
  const nearRise = Heap.float(word + 1) - Heap.float(word);
  const farRise = Heap.float(word + columns + 1) - Heap.float(word + columns);
  const near = Heap.float(word) + nearRise * (u - column);
  const far = Heap.float(word + columns) + farRise * (u - column);
  const slopeX = u == x / width ? (nearRise + (farRise - nearRise) * (v - row)) / width : 0;
  setNormal(-slopeX, 1, v == z / depth ? (near - far) / depth : 0);
  return near + (far - near) * (v - row);
}

export function distanceTo(solid: i32, worldX: f64, worldY: f64, worldZ: f64): f64 {
  const x = worldX - Heap.float(solid + Solid.At);
  const y = worldY - Heap.float(solid + Solid.At + 1);
  const z = (worldZ - Heap.float(solid + Solid.At + 2)) * Heap.float(Plan.SolidDepth);
  const kind = Heap.int(solid + Solid.Kind);
  if (kind == SolidKind.Capsule) return capsule(solid, x, y, z);
  if (kind == SolidKind.Box) return box(solid, x, y, z);
  if (kind == SolidKind.Cylinder) return cylinder(solid, x, y, z);
  if (kind == SolidKind.Plane) return plane(solid, x, y, z);
  if (kind == SolidKind.Polygon) return polygon(solid, x, y);
  const above = y - terrainHeight(solid, x, z);
  return above * Normal.y;
}
