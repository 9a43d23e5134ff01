/** Queries on one triangle, stored as nine numbers from `at`: x, y and z of each corner. */
import { clamp } from '../math/scalar.js';
import { setVec3, type Vec3, type Vec3Out } from '../math/vec3.js';

/** A ray that passes this near to an edge, as a share of the triangle, hits: seams do not leak. */
const SEAM = 1e-9;

/** How many times `direction` leads from `from` to either face, or Infinity (Möller and Trumbore). */
export function rayToTriangle(
  corners: ArrayLike<number>,
  at: number,
  from: Vec3,
  direction: Vec3,
): number {
  const ux = corners[at + 3] - corners[at];
  const uy = corners[at + 4] - corners[at + 1];
  const uz = corners[at + 5] - corners[at + 2];
  const vx = corners[at + 6] - corners[at];
  const vy = corners[at + 7] - corners[at + 1];
  const vz = corners[at + 8] - corners[at + 2];
  const px = direction[1] * vz - direction[2] * vy;
  const py = direction[2] * vx - direction[0] * vz;
  const pz = direction[0] * vy - direction[1] * vx;
  const scale = 1 / (ux * px + uy * py + uz * pz);
  const wx = from[0] - corners[at];
  const wy = from[1] - corners[at + 1];
  const wz = from[2] - corners[at + 2];
  const s = (wx * px + wy * py + wz * pz) * scale;
  if (!(s >= -SEAM && s <= 1 + SEAM)) return Infinity;
  const qx = wy * uz - wz * uy;
  const qy = wz * ux - wx * uz;
  const qz = wx * uy - wy * ux;
  const t = (direction[0] * qx + direction[1] * qy + direction[2] * qz) * scale;
  if (!(t >= -SEAM && s + t <= 1 + SEAM)) return Infinity;
  const along = (vx * qx + vy * qy + vz * qz) * scale;
  return along >= 0 ? along : Infinity;
}

/** Writes the triangle's nearest point to `out`, and returns its squared distance. */
export function nearestOnTriangle(
  corners: ArrayLike<number>,
  at: number,
  point: Vec3,
  out: Vec3Out,
): number {
  const ux = corners[at + 3] - corners[at];
  const uy = corners[at + 4] - corners[at + 1];
  const uz = corners[at + 5] - corners[at + 2];
  const vx = corners[at + 6] - corners[at];
  const vy = corners[at + 7] - corners[at + 1];
  const vz = corners[at + 8] - corners[at + 2];
  const wx = point[0] - corners[at];
  const wy = point[1] - corners[at + 1];
  const wz = point[2] - corners[at + 2];
  const uu = ux * ux + uy * uy + uz * uz;
  const uv = ux * vx + uy * vy + uz * vz;
  const vv = vx * vx + vy * vy + vz * vz;
  const wu = wx * ux + wy * uy + wz * uz;
  const wv = wx * vx + wy * vy + wz * vz;
  // The point sought is the first corner + s × u + t × v.
  let s = (vv * wu - uv * wv) / (uu * vv - uv * uv);
  let t = (uu * wv - uv * wu) / (uu * vv - uv * uv);
  if (!(s >= 0 && t >= 0 && s + t <= 1)) {
    const onU = clamp(wu / (uu || 1), 0, 1);
    const onV = clamp(wv / (vv || 1), 0, 1);
    const far = uu - 2 * uv + vv;
    const farward = wv - wu - uv + uu;
    const onFar = clamp(farward / (far || 1), 0, 1);
    // Squared distances to the three edges, each less that to the first corner.
    const toU = onU * (onU * uu - 2 * wu);
    const toV = onV * (onV * vv - 2 * wv);
    const toFar = uu - 2 * wu + onFar * (onFar * far - 2 * farward);
    const least = Math.min(toU, toV, toFar);
    s = least === toU ? onU : least === toV ? 0 : 1 - onFar;
    t = least === toU ? 0 : least === toV ? onV : onFar;
  }
  const x = s * ux + t * vx;
  const y = s * uy + t * vy;
  const z = s * uz + t * vz;
  setVec3(out, corners[at] + x, corners[at + 1] + y, corners[at + 2] + z);
  return (wx - x) * (wx - x) + (wy - y) * (wy - y) + (wz - z) * (wz - z);
}
