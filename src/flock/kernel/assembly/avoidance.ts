import { Edge, Plan, Request, Solid } from '../layout';
import { Group, laneOf } from './group';
import { Heap } from './memory';
import { distanceTo, Normal, setNormal } from './solids';
import { Lanes } from './vector';

function between(value: v128, solid: i32, axis: i32): v128 {
  const above = f32x4.ge(value, Heap.lanes(solid + Solid.Low + axis));
  return v128.and(above, f32x4.le(value, Heap.lanes(solid + Solid.High + axis)));
}

/** A bit for each lane that is near enough to a solid for it to matter. */
export function lanesNear(solid: i32): i32 {
  const at = Group.position;
  const flat = v128.and(between(at.x, solid, 0), between(at.y, solid, 1));
  return i32x4.bitmask(v128.and(flat, between(at.z, solid, 2))) & ((1 << Group.size) - 1);
}

/** Which way to turn from a surface ahead, as `Normal`. Dead on centre, the boid's id decides. */
function turnAside(lane: i32, ux: f64, uy: f64, uz: f64): void {
  const freeY = Heap.float(Plan.Free + 1);
  const facing = Normal.x * ux + Normal.y * uy + Normal.z * uz;
  const x = Normal.x - ux * facing;
  if (setNormal(x, (Normal.y - uy * facing) * freeY, Normal.z - uz * facing) > 0.001) return;
  const side: f64 = laneOf(Group.id, lane) & 1 ? 1 : -1;
  if (Heap.float(Plan.SolidDepth) == 0) setNormal(-uy * side, ux * side, 0);
  else setNormal(-uz * side, 0, ux * side);
}

/** Feels along a boid's course for a solid, and keeps the most urgent swerve in a spare vector. */
function lookAhead(solid: i32, lane: i32): void {
  const x = Group.position.lane(lane, 0);
  const y = Group.position.lane(lane, 1);
  const z = Group.position.lane(lane, 2);
  const speed = setNormal(
    Group.velocity.lane(lane, 0) - Heap.float(solid + Solid.Velocity),
    Group.velocity.lane(lane, 1) - Heap.float(solid + Solid.Velocity + 1),
    (Group.velocity.lane(lane, 2) - Heap.float(solid + Solid.Velocity + 2)) *
      Heap.float(Plan.SolidDepth),
  );
  const ux = Normal.x;
  const uy = Normal.y;
  const uz = Normal.z;
  const clearance = Heap.float(Plan.Clearance);
  const reach = speed * Heap.float(Plan.AvoidSeconds) + clearance;
  for (let along = 0.0; along < reach;) {
    const gap = distanceTo(solid, x + ux * along, y + uy * along, z + uz * along) - clearance;
    const nx = Normal.x;
    const ny = Normal.y;
    const nz = Normal.z;
    const closing = -(nx * ux + ny * uy + nz * uz);
    if (gap >= 0 || (closing <= 0 && along > 0)) {
      along += max(gap, reach / 16);
      continue;
    }
    const intrusion = along > 0 ? 0 : -gap / clearance;
    const swerve = closing > 0 ? (1 - along / reach) * min(2, 0.25 + 3 * closing) : 0;
    if (swerve + intrusion <= Group.spare(1).lane(lane, 0)) return;
    Group.spare(1).setLane(lane, swerve + intrusion, 0, 0);
    turnAside(lane, ux, uy, uz);
    const push = intrusion + swerve * 0.25;
    const ax = Normal.x * swerve + nx * push;
    Group.spare(0).setLane(lane, ax, Normal.y * swerve + ny * push, Normal.z * swerve + nz * push);
    return;
  }
}

function pastEdge(ahead: v128, axis: i32): v128 {
  const low = Heap.lanes(Plan.InnerLow + axis);
  return f32x4.sub(Lanes.clamp(ahead, low, Heap.lanes(Plan.InnerHigh + axis)), ahead);
}

export function avoid(): void {
  const swerve = Group.spare(0).clear();
  Group.spare(1).x = Lanes.of(0);
  let solid = Heap.int(Plan.Solids);
  for (let left = Heap.int(Plan.SolidCount); left > 0; left--, solid += Solid.Words) {
    for (let lanes = lanesNear(solid); lanes; lanes &= lanes - 1) lookAhead(solid, ctz(lanes));
  }
  const request = Group.request(Request.Avoidance).copy(swerve);
  if (Heap.int(Plan.Edge) != Edge.Turn) return;
  const ahead = Group.spare(0).copy(Group.position);
  ahead.addScaled(Group.velocity, Heap.lanes(Plan.EdgeSeconds));
  ahead.set(pastEdge(ahead.x, 0), pastEdge(ahead.y, 1), pastEdge(ahead.z, 2));
  request.addScaled(ahead, Heap.lanes(Plan.EdgeGain));
}
