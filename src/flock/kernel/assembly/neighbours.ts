/**
 * Separation, alignment and cohesion. A quick pass over nearby cells keeps the boids in reach of
 * any lane; the sums then run over those alone. A lane adds exact zeros for those it cannot see,
 * so its result does not depend on which boids share its group. Each boid counts itself.
 */
import { Edge, JITTER, MOST_NEAREST, Plan, Request, Sight } from '../layout';
import { Runs } from './grid';
import { Group } from './group';
import { Heap, Scratch, Thread } from './memory';
import { Lanes } from './vector';

/** A boid in reach: its offset from each lane, and which lanes see it. */
@unmanaged
class Candidate {
  x: v128;
  y: v128;
  z: v128;
  squared: v128;
  seen: v128;
  record: usize;
}

const CANDIDATE_BYTES: usize = 96;

function keepInReach(from: usize, to: usize, end: usize, wraps: bool): usize {
  const x = Group.position.x;
  const y = Group.position.y;
  const z = Group.position.z;
  const reach = Heap.lanes(Plan.ReachSquared);
  for (let record = from; record < to; record += 32) {
    let dx = f32x4.sub(v128.load32_splat(record), x);
    let dy = f32x4.sub(v128.load32_splat(record, 4), y);
    let dz = f32x4.sub(v128.load32_splat(record, 8), z);
    if (wraps) {
      dx = Group.across(dx, 0);
      dy = Group.across(dy, 1);
      dz = Group.across(dz, 2);
    }
    const squared = Lanes.dot(dx, dy, dz, dx, dy, dz);
    const candidate = changetype<Candidate>(end);
    candidate.x = dx;
    candidate.y = dy;
    candidate.z = dz;
    candidate.squared = squared;
    candidate.record = record;
    end += CANDIDATE_BYTES & -(v128.any_true(f32x4.le(squared, reach)) as usize);
  }
  return end;
}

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

function seesAsBefore(rule: i32): bool {
  const sight = ((Plan.Sights + rule * Sight.Words) as usize) << 2;
  return load<u64>(sight) == load<u64>(sight - (Sight.Words << 2));
}

function sumRules(end: usize): void {
  markSeen(end, Request.Separation);
  inline.always(sumRule(end, Request.Separation));
  if (!seesAsBefore(Request.Alignment)) markSeen(end, Request.Alignment);
  inline.always(sumRule(end, Request.Alignment));
  if (!seesAsBefore(Request.Cohesion)) markSeen(end, Request.Cohesion);
  inline.always(sumRule(end, Request.Cohesion));
}

/** Merges the candidates into each lane's rising list of the least squared distances. */
function rankSeen(end: usize, rule: i32): void {
  const first = Thread.scratch + Scratch.Closest;
  const last = first + (min(Heap.int(Plan.Nearest), MOST_NEAREST) << 4);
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

const SUM = -1;

function consume(end: usize, job: i32): void {
  if (job == SUM) sumRules(end);
  else rankSeen(end, job);
}

/** Sums, or ranks for one rule, every boid in reach. The list is used up whenever it fills. */
function scan(job: i32): void {
  const start = Thread.scratch + Scratch.Candidates;
  const limit = Thread.scratch + Scratch.Output - CANDIDATE_BYTES;
  const wraps = Runs.crossSeam && Heap.int(Plan.Edge) == Edge.Wrap;
  let end = start;
  for (let run = Runs.start; run < Runs.end; run += 8) {
    const last = load<usize>(run, 4);
    for (let from = load<usize>(run); from < last;) {
      const to = min(last, from + 2048);
      if (end + (to - from) * (CANDIDATE_BYTES >> 5) > limit) {
        consume(end, job);
        end = start;
      }
      if (wraps) end = inline.always(keepInReach(from, to, end, true));
      else end = inline.always(keepInReach(from, to, end, false));
      from = to;
    }
  }
  consume(end, job);
}

/** Sets a rule's radius for each lane: as given, or drawn in to its k-th nearest neighbour. */
function chooseRadius(rule: i32): void {
  const at = Thread.scratch + Scratch.Radii + (rule << 4);
  const radius = Heap.lanes(Plan.Sights + rule * Sight.Words + Sight.RadiusSquared);
  const nearest = min(Heap.int(Plan.Nearest), MOST_NEAREST);
  v128.store(at, radius);
  if (nearest <= 0) return;
  const closest = Thread.scratch + Scratch.Closest;
  if (!rule || !seesAsBefore(rule)) {
    for (let rank = 0; rank <= nearest; rank++) v128.store(closest + (rank << 4), radius);
    scan(rule);
  }
  v128.store(at, v128.load(closest + (nearest << 4)));
}

function seenBy(rule: i32): v128 {
  return f32x4.convert_i32x4_s(v128.load(Thread.scratch + Scratch.Counts + (rule << 4)));
}

function gainOf(rule: i32): v128 {
  return Heap.lanes(Plan.Sights + rule * Sight.Words + Sight.Gain);
}

function gainOfMean(rule: i32): v128 {
  return f32x4.div(gainOf(rule), f32x4.pmax(f32x4.sub(seenBy(rule), Lanes.of(1)), Lanes.of(1)));
}

export function flockTogether(): void {
  for (let rule = 0; rule <= Request.Cohesion; rule++) {
    inline.always(chooseRadius(rule));
    Group.request(rule).clear();
    v128.store(Thread.scratch + Scratch.Counts + (rule << 4), i32x4.splat(0));
  }
  scan(SUM);
  const crowded = f32x4.gt(seenBy(Request.Separation), Lanes.of(1));
  const parts = v128.and(crowded, f32x4.gt(gainOf(Request.Separation), Lanes.of(0)));
  const jitter = Group.spare(0).noise(Lanes.mix(Group.id));
  Group.request(Request.Separation)
    .scale(gainOf(Request.Separation))
    .addScaled(jitter, v128.and(Lanes.of(JITTER), parts));
  Group.request(Request.Alignment)
    .addScaled(Group.velocity, f32x4.neg(seenBy(Request.Alignment)))
    .scale(gainOfMean(Request.Alignment));
  Group.request(Request.Cohesion).scale(gainOfMean(Request.Cohesion));
}
