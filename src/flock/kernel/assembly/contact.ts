/** The last word on where a boid ends a step: on the ground if it walks, and inside no solid. */
import { Edge, Plan, Solid } from '../layout';
import { lanesNear } from './avoidance';
import { Group } from './group';
import { Heap } from './memory';
import { clamp, distanceTo, Normal, setNormal, terrainHeight } from './solids';

let x: f64 = 0;
let y: f64 = 0;
let z: f64 = 0;
let vx: f64 = 0;
let vy: f64 = 0;
let vz: f64 = 0;

function wrapped(value: f64, axis: i32): f64 {
  const low = Heap.float(Plan.Low + axis);
  const high = Heap.float(Plan.High + axis);
  if (Heap.int(Plan.Edge) != Edge.Wrap || (value >= low && value <= high)) return value;
  const laps = floor((value - low) * Heap.float(Plan.Frequency + axis));
  return clamp(value - laps * (high - low), low, high);
}

function moveTo(toX: f64, toY: f64, toZ: f64): void {
  const ground = Heap.int(Plan.Ground);
  x = wrapped(toX, 0);
  z = wrapped(toZ, 2);
  if (!ground) {
    y = wrapped(toY, 1);
    return;
  }
  const across = x - Heap.float(ground + Solid.At);
  y = terrainHeight(ground, across, z - Heap.float(ground + Solid.At + 2));
  vy = -(vx * Normal.x + vz * Normal.z) / Normal.y;
}

/** The gap to leave, which must outlast rounding to 32 bits. */
function skin(): f64 {
  return Heap.float(Plan.Clearance) * 0.01 + (abs(x) + abs(y) + abs(z)) * 0.000001;
}

/** Also keeps `Normal` to the axes along which the boid can move. */
function bounce(): void {
  setNormal(Normal.x, Normal.y * Heap.float(Plan.Free + 1), Normal.z);
  const inward = 2 * min(0, vx * Normal.x + vy * Normal.y + vz * Normal.z);
  vx -= Normal.x * inward;
  vy -= Normal.y * inward;
  vz -= Normal.z * inward;
}

/** Stops a boid that passed into or through a solid during the step where it first met it. */
function sweep(solid: i32): void {
  const speed = sqrt(vx * vx + vy * vy + vz * vz);
  const gap = skin();
  let back = Heap.float(Plan.Seconds);
  for (let tries = 0; tries < 24 && back > 0 && speed > 0; tries++) {
    const distance = distanceTo(solid, x - vx * back, y - vy * back, z - vz * back);
    if (distance < 0) return;
    if (distance < gap && vx * Normal.x + vy * Normal.y + vz * Normal.z < 0) {
      const toX = x - vx * back;
      const toY = y - vy * back;
      const toZ = z - vz * back;
      bounce();
      moveTo(toX, toY, toZ);
      return;
    }
    back -= max(distance - gap / 2, gap / 2) / speed;
  }
}

function within(value: f64, solid: i32, axis: i32): bool {
  const low = Heap.float(solid + Solid.Low + axis);
  return value >= low && value <= Heap.float(solid + Solid.High + axis);
}

function isNear(solid: i32): bool {
  return within(x, solid, 0) && within(y, solid, 1) && within(z, solid, 2);
}

/** How far the boid must move to be clear of the first solid that it is in; 0 if it is in none. */
function depthInside(): f64 {
  const gap = skin();
  let solid = Heap.int(Plan.Solids);
  for (let left = Heap.int(Plan.SolidCount); left > 0; left--, solid += Solid.Words) {
    const distance = isNear(solid) ? distanceTo(solid, x, y, z) : Infinity;
    if (distance < gap / 4) return gap - distance;
  }
  return 0;
}

/** Where solids overlap, each may push a boid into the next: search outward along the axes. */
function searchOutward(): void {
  const fromX = x;
  const fromY = y;
  const fromZ = z;
  let distance = skin();
  for (let tries = 0; tries < 600; tries++, distance *= 1.05) {
    const axis = (tries >> 1) % 3;
    const shift = (tries & 1 ? -distance : distance) * Heap.float(Plan.Aim + axis);
    moveTo(
      axis == 0 ? fromX + shift : fromX,
      axis == 1 ? fromY + shift : fromY,
      axis == 2 ? fromZ + shift : fromZ,
    );
    if (depthInside() == 0) return;
  }
  moveTo(fromX, fromY, fromZ);
}

function leaveSolids(): void {
  for (let tries = 0; tries < 8; tries++) {
    const depth = depthInside();
    if (depth == 0) return;
    bounce();
    moveTo(x + Normal.x * depth, y + Normal.y * depth, z + Normal.z * depth);
  }
  if (depthInside() > 0) searchOutward();
}

function settleLane(lane: i32): void {
  const position = Group.position;
  vx = Group.velocity.lane(lane, 0);
  vy = Group.velocity.lane(lane, 1);
  vz = Group.velocity.lane(lane, 2);
  moveTo(position.lane(lane, 0), position.lane(lane, 1), position.lane(lane, 2));
  let solid = Heap.int(Plan.Solids);
  for (let left = Heap.int(Plan.SolidCount); left > 0; left--, solid += Solid.Words) {
    if (isNear(solid)) sweep(solid);
  }
  leaveSolids();
  position.setLane(lane, x, y, z);
  Group.velocity.setLane(lane, vx, vy, vz);
}

export function settle(): void {
  let lanes = Heap.int(Plan.Ground) ? (1 << Group.size) - 1 : 0;
  let solid = Heap.int(Plan.Solids);
  for (let left = Heap.int(Plan.SolidCount); left > 0; left--, solid += Solid.Words) {
    lanes |= lanesNear(solid);
  }
  for (; lanes; lanes &= lanes - 1) settleLane(ctz(lanes));
}
