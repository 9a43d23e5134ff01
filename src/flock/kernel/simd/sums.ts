/**
 * Passes over the candidates. A lane adds exact zeros for those that it cannot see, so its result
 * does not depend on which boids share its group.
 */
import { MAX_NEAREST, Plan, Request, Sight } from '../layout';
import { Candidate, CANDIDATE_BYTES } from './candidates';
import { Group } from './group';
import { Heap, Scratch, Thread } from './memory';
import { Lanes } from './vector';

function markSeen(end: usize, rule: i32): void {
  const x = Group.heading.x;
  const y = Group.heading.y;
  const z = Group.heading.z;
  const radius = v128.load(Thread.scratch + Scratch.Radii + (rule << 4));
  const cone = Heap.lanes(Plan.Sights + rule * Sight.Words + Sight.Cone);
  for (let at = Thread.scratch + Scratch.Candidates; at < end; at += CANDIDATE_BYTES) {
    const candidate = changetype<Candidate>(at);
    const squared = candidate.squared;
    const ahead = Lanes.dot(candidate.x, candidate.y, candidate.z, x, y, z);
    const inCone = f32x4.ge(f32x4.mul(ahead, f32x4.abs(ahead)), f32x4.mul(cone, squared));
    candidate.seen = v128.and(inCone, f32x4.le(squared, radius));
  }
}

function sumRule(end: usize, rule: i32): void {
  const sum = Group.request(rule);
  const counter = Thread.scratch + Scratch.Counts + (rule << 4);
  const softening = Heap.lanes(Plan.Softening);
  let x = sum.x;
  let y = sum.y;
  let z = sum.z;
  let count = v128.load(counter);
  for (let at = Thread.scratch + Scratch.Candidates; at < end; at += CANDIDATE_BYTES) {
    const candidate = changetype<Candidate>(at);
    const seen = candidate.seen;
    count = i32x4.sub(count, seen);
    if (rule == Request.Separation) {
      const push = v128.and(f32x4.div(Lanes.of(1), f32x4.add(candidate.squared, softening)), seen);
      x = f32x4.sub(x, f32x4.mul(candidate.x, push));
      y = f32x4.sub(y, f32x4.mul(candidate.y, push));
      z = f32x4.sub(z, f32x4.mul(candidate.z, push));
    } else if (rule == Request.Alignment) {
      x = f32x4.add(x, v128.and(v128.load32_splat(candidate.record, 16), seen));
      y = f32x4.add(y, v128.and(v128.load32_splat(candidate.record, 20), seen));
      z = f32x4.add(z, v128.and(v128.load32_splat(candidate.record, 24), seen));
    } else {
      x = f32x4.add(x, v128.and(candidate.x, seen));
      y = f32x4.add(y, v128.and(candidate.y, seen));
      z = f32x4.add(z, v128.and(candidate.z, seen));
    }
  }
  sum.set(x, y, z);
  v128.store(counter, count);
}

export function seesAsBefore(rule: i32): bool {
  const sight = ((Plan.Sights + rule * Sight.Words) as usize) << 2;
  return load<u64>(sight) == load<u64>(sight - (Sight.Words << 2));
}

/** The usual case, where the three rules see alike, in two passes that each fit the registers. */
function sumAlike(end: usize): void {
  const start = Thread.scratch + Scratch.Candidates;
  const hx = Group.heading.x;
  const hy = Group.heading.y;
  const hz = Group.heading.z;
  const radius = v128.load(Thread.scratch + Scratch.Radii);
  const cone = Heap.lanes(Plan.Sights + Sight.Cone);
  const cohesion = Group.request(Request.Cohesion);
  let x = cohesion.x;
  let y = cohesion.y;
  let z = cohesion.z;
  let count = v128.load(Thread.scratch + Scratch.Counts);
  for (let at = start; at < end; at += CANDIDATE_BYTES) {
    const candidate = changetype<Candidate>(at);
    const dx = candidate.x;
    const dy = candidate.y;
    const dz = candidate.z;
    const squared = candidate.squared;
    const ahead = Lanes.dot(dx, dy, dz, hx, hy, hz);
    const inCone = f32x4.ge(f32x4.mul(ahead, f32x4.abs(ahead)), f32x4.mul(cone, squared));
    const seen = v128.and(inCone, f32x4.le(squared, radius));
    candidate.seen = seen;
    count = i32x4.sub(count, seen);
    x = f32x4.add(x, v128.and(dx, seen));
    y = f32x4.add(y, v128.and(dy, seen));
    z = f32x4.add(z, v128.and(dz, seen));
  }
  cohesion.set(x, y, z);
  for (let rule = 0; rule < 3; rule++)
    v128.store(Thread.scratch + Scratch.Counts + (rule << 4), count);

  const separation = Group.request(Request.Separation);
  const alignment = Group.request(Request.Alignment);
  const softening = Heap.lanes(Plan.Softening);
  // Always 1. V8 keeps a loaded value in a register, but builds a constant anew on each turn.
  const one = Heap.lanes(Plan.Free);
  x = separation.x;
  y = separation.y;
  z = separation.z;
  let vx = alignment.x;
  let vy = alignment.y;
  let vz = alignment.z;
  for (let at = start; at < end; at += CANDIDATE_BYTES) {
    const candidate = changetype<Candidate>(at);
    const seen = candidate.seen;
    const record = candidate.record;
    const push = v128.and(f32x4.div(one, f32x4.add(candidate.squared, softening)), seen);
    x = f32x4.sub(x, f32x4.mul(candidate.x, push));
    y = f32x4.sub(y, f32x4.mul(candidate.y, push));
    z = f32x4.sub(z, f32x4.mul(candidate.z, push));
    vx = f32x4.add(vx, v128.and(v128.load32_splat(record, 16), seen));
    vy = f32x4.add(vy, v128.and(v128.load32_splat(record, 20), seen));
    vz = f32x4.add(vz, v128.and(v128.load32_splat(record, 24), seen));
  }
  separation.set(x, y, z);
  alignment.set(vx, vy, vz);
}

export function sumRules(end: usize): void {
  if (seesAsBefore(Request.Alignment) && seesAsBefore(Request.Cohesion)) return sumAlike(end);
  markSeen(end, Request.Separation);
  inline.always(sumRule(end, Request.Separation));
  if (!seesAsBefore(Request.Alignment)) markSeen(end, Request.Alignment);
  inline.always(sumRule(end, Request.Alignment));
  if (!seesAsBefore(Request.Cohesion)) markSeen(end, Request.Cohesion);
  inline.always(sumRule(end, Request.Cohesion));
}

/** Merges the candidates into each lane's rising list of the least squared distances. */
export function rankSeen(end: usize, rule: i32): void {
  const first = Thread.scratch + Scratch.Closest;
  const last = first + (min(Heap.int(Plan.Nearest), MAX_NEAREST) << 4);
  markSeen(end, rule);
  for (let at = Thread.scratch + Scratch.Candidates; at < end; at += CANDIDATE_BYTES) {
    const candidate = changetype<Candidate>(at);
    let squared = v128.bitselect(candidate.squared, Lanes.of(Infinity), candidate.seen);
    if (!v128.any_true(f32x4.lt(squared, v128.load(last)))) continue;
    for (let rank = first; rank <= last; rank += 16) {
      const held = v128.load(rank);
      v128.store(rank, f32x4.pmin(held, squared));
      squared = f32x4.pmax(held, squared);
    }
  }
}
