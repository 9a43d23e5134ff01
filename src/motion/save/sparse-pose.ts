import type { Pose } from '../skeleton/pose.js';

/** The numbers of a pose that are away from rest, with a bit set for each. */
export interface SparsePose {
  readonly moved: Uint8Array;
  readonly values: Float64Array;
}

export function toSparse(pose: Pose, rest: Pose): SparsePose {
  const moved = new Uint8Array(Math.ceil(pose.length / 8));
  const values = pose.filter((value, at) => {
    if (Object.is(value, rest[at])) return false;
    moved[at >> 3] |= 1 << (at & 7);
    return true;
  });
  return { moved, values };
}

export function fromSparse({ moved, values }: SparsePose, rest: Pose, out: Pose): void {
  for (let at = 0, next = 0; at < out.length; at++)
    out[at] = moved[at >> 3] & (1 << (at & 7)) ? values[next++] : rest[at];
}
