import { cos, sin } from '../../core/math/scalar.js';
import type { Placement } from '../geometry/placement.js';
import { ROTATION, SCALE, STRIDE, type Pose } from './pose.js';

type Matrices = Float32Array | Float64Array;

/** Writes one column of a child: the parent's first three columns, weighted by x, y and z. */
function writeColumn(
  parent: Matrices,
  from: number,
  x: number,
  y: number,
  z: number,
  out: Matrices,
  at: number,
): void {
  for (let row = 0; row < 4; row++) {
    out[at + row] =
      parent[from + row] * x + parent[from + 4 + row] * y + parent[from + 8 + row] * z;
  }
}

export function placementMatrix({ position, yaw, scale }: Placement): number[] {
  const [c, s] = [cos(yaw) * scale, sin(yaw) * scale];
  return [c, 0, -s, 0, 0, scale, 0, 0, s, 0, c, 0, ...position, 1];
}

/** Writes a column-major 4×4 for each joint, starting at `offset`. Exact under any scale. */
export function writeMatrices(
  parents: Int32Array,
  pose: Pose,
  out: Matrices,
  offset = 0,
  placement: Placement = { position: [0, 0, 0], yaw: 0, scale: 1 },
): void {
  const root = Float64Array.from(placementMatrix(placement));
  for (let joint = 0; joint < parents.length; joint++) {
    const parent = parents[joint] < 0 ? root : out;
    const from = parents[joint] < 0 ? 0 : offset + parents[joint] * 16;
    const [at, local] = [offset + joint * 16, joint * STRIDE];
    const x = pose[local + ROTATION];
    const y = pose[local + ROTATION + 1];
    const z = pose[local + ROTATION + 2];
    const w = pose[local + ROTATION + 3];
    let s = 2 * pose[local + SCALE];
    writeColumn(
      parent,
      from,
      s * (0.5 - y * y - z * z),
      s * (x * y + z * w),
      s * (x * z - y * w),
      out,
      at,
    );
    s = 2 * pose[local + SCALE + 1];
    writeColumn(
      parent,
      from,
      s * (x * y - z * w),
      s * (0.5 - x * x - z * z),
      s * (y * z + x * w),
      out,
      at + 4,
    );
    s = 2 * pose[local + SCALE + 2];
    writeColumn(
      parent,
      from,
      s * (x * z + y * w),
      s * (y * z - x * w),
      s * (0.5 - x * x - y * y),
      out,
      at + 8,
    );
    writeColumn(parent, from, pose[local], pose[local + 1], pose[local + 2], out, at + 12);
    for (let row = 12; row < 16; row++) out[at + row] += parent[from + row];
  }
}
