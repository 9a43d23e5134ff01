import { Boid, Edge, Plan, Solid } from '../layout';
import { bitsOf, near } from './avoidance';
import { lanesClearOf } from './field';
import { Group } from './group';
import { Heap } from './memory';
import { Scalar } from './scalar';

/** A bit for each lane that walks or has a solid near. Call it before the group moves. */
export function lanesInContact(): i32 {
  let lanes = Heap.int(Plan.Ground) ? (1 << Group.size) - 1 : 0;
  let solid = Heap.int(Plan.Solids);
  for (let left = Heap.int(Plan.SolidCount); left > 0; left--, solid += Solid.Words) {
    const isField = Scalar.feeler.solids.isField(solid);
    lanes |= bitsOf(isField ? v128.andnot(near(solid), lanesClearOf(solid)) : near(solid));
  }
  return lanes;
}

/** Settles those lanes, and any that reached a seam. `first` is the word of the first old record. */
export function settle(first: i32, lanes: i32): void {
  const seams = Heap.int(Plan.SolidCount) > 0 && Heap.int(Plan.Edge) == Edge.Wrap;
  if (!lanes && !seams) return;
  const contact = Scalar.contact;
  const at = Group.position;
  const velocity = Group.velocity;
  for (let lane = 0; lane < Group.size; lane++) {
    const record = first + lane * Boid.Words;
    contact.load(
      at.lane(lane, 0),
      at.lane(lane, 1),
      at.lane(lane, 2),
      velocity.lane(lane, 0),
      velocity.lane(lane, 1),
      velocity.lane(lane, 2),
    );
    if (!(lanes & (1 << lane)) && !(seams && contact.reachedSeam(record))) continue;
    contact.settle(record);
    at.setLane(lane, contact.x, contact.y, contact.z);
    velocity.setLane(lane, contact.vx, contact.vy, contact.vz);
  }
}
