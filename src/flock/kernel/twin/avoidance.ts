import { clamp } from '../../../core/maths.js';
import { Edge, Plan, Request, Solid } from '../layout.js';
import type { Body } from './body.js';

/** Which way to turn from a surface ahead, as the normal. Dead on centre, the boid's id decides. */
function turnAside({ heap, solids, id }: Body, ux: number, uy: number, uz: number): void {
  const facing = solids.x * ux + solids.y * uy + solids.z * uz;
  const y = (solids.y - uy * facing) * heap.floats[Plan.Free + 1];
  if (solids.setNormal(solids.x - ux * facing, y, solids.z - uz * facing) > 0.001) return;
  const side = id & 1 ? 1 : -1;
  if (heap.floats[Plan.SolidDepth] === 0) solids.setNormal(-uy * side, ux * side, 0);
  else solids.setNormal(-uz * side, 0, ux * side);
}

/** Feels along a boid's course for a solid, and keeps the most urgent swerve. */
function lookAhead(body: Body, solid: number): void {
  const { heap, solids, position, velocity } = body;
  const { floats } = heap;
  const { x, y, z } = position;
  const urgency = body.spares[1];
  const speed = solids.setNormal(
    velocity.x - floats[solid + Solid.Velocity],
    velocity.y - floats[solid + Solid.Velocity + 1],
    (velocity.z - floats[solid + Solid.Velocity + 2]) * floats[Plan.SolidDepth],
  );
  const { x: ux, y: uy, z: uz } = solids;
  const clearance = floats[Plan.Clearance];
  const reach = speed * floats[Plan.AvoidSeconds] + clearance;
  for (let along = 0; along < reach;) {
    const gap =
      solids.distanceTo(solid, x + ux * along, y + uy * along, z + uz * along) - clearance;
    const { x: nx, y: ny, z: nz } = solids;
    const closing = -(nx * ux + ny * uy + nz * uz);
    if (gap >= 0 || (closing <= 0 && along > 0)) {
      along += Math.max(gap, reach / 16);
      continue;
    }
    const intrusion = along > 0 ? 0 : -gap / clearance;
    const swerve = closing > 0 ? (1 - along / reach) * Math.min(2, 0.25 + 3 * closing) : 0;
    if (swerve + intrusion <= urgency.x) return;
    urgency.set(swerve + intrusion, 0, 0);
    turnAside(body, ux, uy, uz);
    const push = intrusion + swerve * 0.25;
    const request = body.requests[Request.Avoidance];
    const ax = solids.x * swerve + nx * push;
    request.set(ax, solids.y * swerve + ny * push, solids.z * swerve + nz * push);
    return;
  }
}

function pastEdge(floats: Float32Array, ahead: number, axis: number): number {
  return clamp(ahead, floats[Plan.InnerLow + axis], floats[Plan.InnerHigh + axis]) - ahead;
}

export function avoid(body: Body): void {
  const { heap, position, solids, spares } = body;
  const { floats, ints } = heap;
  const request = body.requests[Request.Avoidance].clear();
  spares[1].clear();
  for (let number = 0; number < ints[Plan.SolidCount]; number++) {
    const solid = ints[Plan.Solids] + number * Solid.Words;
    if (solids.isNear(solid, position.x, position.y, position.z)) lookAhead(body, solid);
  }
  if (ints[Plan.Edge] !== (Edge.Turn as number)) return;
  const ahead = spares[0].copy(position).addScaled(body.velocity, floats[Plan.EdgeSeconds]);
  const { x, y, z } = ahead;
  ahead.set(pastEdge(floats, x, 0), pastEdge(floats, y, 1), pastEdge(floats, z, 2));
  request.addScaled(ahead, floats[Plan.EdgeGain]);
}
