/** The quick pass over nearby cells, which keeps the boids that are in reach of any lane. */
import { Plan } from '../layout';
import { Group } from './group';
import { Heap } from './memory';
import { Lanes } from './vector';

/** A boid in reach: its offset from each lane, and which lanes see it. */
@unmanaged
export class Candidate {
  x: v128;
  y: v128;
  z: v128;
  squared: v128;
  seen: v128;
  record: usize;
}

export const CANDIDATE_BYTES: u32 = 96;

/** Writes a candidate at `end`, and moves `end` past it only if it is in reach: there is no branch. */
function offer(end: usize, record: usize, x: v128, y: v128, z: v128, reach: v128): usize {
  const squared = Lanes.dot(x, y, z, x, y, z);
  const candidate = changetype<Candidate>(end);
  candidate.x = x;
  candidate.y = y;
  candidate.z = z;
  candidate.squared = squared;
  candidate.record = record;
  return end + ((i32x4.bitmask(f32x4.le(squared, reach)) + 15) & 16) * (CANDIDATE_BYTES >> 4);
}

export function keepInReach(from: usize, to: usize, end: usize): usize {
  const x = Group.position.x;
  const y = Group.position.y;
  const z = Group.position.z;
  const reach = Heap.lanes(Plan.ReachSquared);
  for (let record = from; record < to; record += 32) {
    const dx = f32x4.sub(v128.load32_splat(record), x);
    const dy = f32x4.sub(v128.load32_splat(record, 4), y);
    const dz = f32x4.sub(v128.load32_splat(record, 8), z);
    end = inline.always(offer(end, record, dx, dy, dz, reach));
  }
  return end;
}

export function keepAcrossSeam(from: usize, to: usize, end: usize): usize {
  const at = Group.position;
  const reach = Heap.lanes(Plan.ReachSquared);
  for (let record = from; record < to; record += 32) {
    const dx = Group.across(f32x4.sub(v128.load32_splat(record), at.x), 0);
    const dy = Group.across(f32x4.sub(v128.load32_splat(record, 4), at.y), 1);
    const dz = Group.across(f32x4.sub(v128.load32_splat(record, 8), at.z), 2);
    end = inline.always(offer(end, record, dx, dy, dz, reach));
  }
  return end;
}
