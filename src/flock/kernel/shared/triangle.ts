import { Solids } from './solids.js';
import { clamp } from './space.js';
import type { f64, i32 } from './types.js';

/**
 * The distance to either face of a triangle, which is nine floats from `word`: x, y and z of each
 * corner. It leaves the way out in `solids`.
 */
export function distanceToTriangle(solids: Solids, word: i32, x: f64, y: f64, z: f64): f64 {
  const heap = solids.heap;
  const px = x - heap.float(word);
  const py = y - heap.float(word + 1);
  const pz = z - heap.float(word + 2);
  const ax = heap.float(word + 3) - heap.float(word);
  const ay = heap.float(word + 4) - heap.float(word + 1);
  const az = heap.float(word + 5) - heap.float(word + 2);
  const bx = heap.float(word + 6) - heap.float(word);
  const by = heap.float(word + 7) - heap.float(word + 1);
  const bz = heap.float(word + 8) - heap.float(word + 2);
  const nx = ay * bz - az * by;
  const ny = az * bx - ax * bz;
  const nz = ax * by - ay * bx;
  // Barycentric weights times the squared normal. Cross products keep a sliver's precise.
  const alongA = nx * (py * bz - pz * by) + ny * (pz * bx - px * bz) + nz * (px * by - py * bx);
  const alongB = nx * (ay * pz - az * py) + ny * (az * px - ax * pz) + nz * (ax * py - ay * px);
  const squared = nx * nx + ny * ny + nz * nz;
  if (alongA >= 0 && alongB >= 0 && alongA + alongB <= squared) {
    const height = px * nx + py * ny + pz * nz;
    const side: f64 = height < 0 ? -1 : 1;
    return Math.abs(height) / solids.setNormal(nx * side, ny * side, nz * side);
  }
  solids.x = Infinity;
  if (alongB < 0) keepNearer(solids, px, py, pz, ax, ay, az);
  if (alongA < 0) keepNearer(solids, px, py, pz, bx, by, bz);
  if (alongA + alongB > squared)
    keepNearer(solids, px - ax, py - ay, pz - az, bx - ax, by - ay, bz - az);
  return solids.setNormal(solids.x, solids.y, solids.z);
}

/** Keeps the way from an edge to the point, if it is shorter than the one in `solids`. */
function keepNearer(solids: Solids, px: f64, py: f64, pz: f64, ex: f64, ey: f64, ez: f64): void {
  const along = clamp((px * ex + py * ey + pz * ez) / (ex * ex + ey * ey + ez * ez), 0, 1);
  const x = px - ex * along;
  const y = py - ey * along;
  const z = pz - ez * along;
  const kept = solids.x * solids.x + solids.y * solids.y + solids.z * solids.z;
  if (x * x + y * y + z * z >= kept) return;
  solids.x = x;
  solids.y = y;
  solids.z = z;
}
