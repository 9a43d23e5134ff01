import { Edge, Goal, GoalKind, Plan, Request } from '../layout';
import { cellOf, findRuns, Runs } from './grid';
import { Group } from './group';
import { Heap } from './memory';
import { Scalar } from './scalar';
import { Lanes, Vector } from './vector';

/** The way from each boid to the point at `word`. */
function offsetTo(word: i32, into: Vector): Vector {
  into.read(word).subtract(Group.position);
  if (Heap.int(Plan.Edge) == Edge.Wrap) {
    into.set(Group.across(into.x, 0), Group.across(into.y, 1), Group.across(into.z, 2));
  }
  return into.stretch(Plan.Aim);
}

/** Finds each lane's nearest target in range, the earlier of two alike. Returns who found one. */
function findNearest(goal: i32, offset: Vector, velocity: Vector): v128 {
  const grid = Heap.int(goal + Goal.Targets);
  const range = Heap.lanes(goal + Goal.Range);
  const position = Group.position;
  let least = f32x4.mul(range, range);
  let chosen = i32x4.splat(0);
  let searched = i32x4.splat(-1);
  for (let lane = 0; lane < Group.size; lane++) {
    const x = position.lane(lane, 0) as f32;
    const cell = cellOf(
      grid,
      f32x4(x, position.lane(lane, 1) as f32, position.lane(lane, 2) as f32, 0),
    );
    if ((i32x4.bitmask(i32x4.eq(cell, searched)) & 7) == 7) continue;
    searched = cell;
    findRuns(grid, cell, i32x4.extract_lane(cell, 0));
    for (let run = Runs.start; run < Runs.end; run += 8) {
      const last = (load<usize>(run, 4) >> 2) as i32;
      for (let word = (load<usize>(run) >> 2) as i32; word < last; word += 8) {
        const trial = inline.always(offsetTo(word, Group.spare(2)));
        const squared = trial.dot(trial);
        const earlier = v128.and(f32x4.eq(squared, least), i32x4.lt_s(i32x4.splat(word), chosen));
        const better = v128.or(f32x4.lt(squared, least), earlier);
        if (!v128.any_true(better)) continue;
        least = v128.bitselect(squared, least, better);
        chosen = v128.bitselect(i32x4.splat(word), chosen, better);
        offset.choose(trial, better);
        velocity.choose(trial.read(word + 4), better);
      }
    }
  }
  return i32x4.ne(chosen, i32x4.splat(0));
}

/** Asks to turn the boid's velocity into `wanted`, which this uses up. */
export function steerToward(request: i32, wanted: Vector, weight: v128): void {
  const gain = f32x4.mul(weight, Heap.lanes(Plan.Response));
  Group.request(request).addScaled(wanted.subtract(Group.velocity), gain);
}

/** In the lanes that a detour leads, puts its way at top speed in place of `wanted`. */
function takeDetour(detour: i32, wanted: Vector): void {
  const flow = Scalar.flow;
  const at = Group.position;
  const top = Heap.float(Plan.MaxSpeed) as f32;
  for (let lane = 0; lane < Group.size; lane++) {
    if (!flow.leads(detour, at.lane(lane, 0), at.lane(lane, 1), at.lane(lane, 2))) continue;
    wanted.setLane(lane, (flow.x as f32) * top, (flow.y as f32) * top, (flow.z as f32) * top);
  }
}

/** Seek, arrive, pursue, flee and evade. */
export function reactToTarget(goal: i32): void {
  const offset = offsetTo(goal + Goal.At, Group.spare(0));
  const velocity = Group.spare(1).read(goal + Goal.Rate);
  let active = i32x4.splat(-Heap.int(goal + Goal.HasPoint));
  if (Heap.int(goal + Goal.Targets)) active = v128.or(active, findNearest(goal, offset, velocity));
  if (!v128.any_true(active)) return;

  const top = Heap.lanes(Plan.MaxSpeed);
  const weight = v128.and(Heap.lanes(goal + Goal.Weight), active);
  const distance = offset.length();
  const lead = f32x4.pmin(Lanes.over(distance, top), Heap.lanes(goal + Goal.Lead));
  const ahead = offset.addScaled(velocity.stretch(Plan.Aim), lead).normalise();
  if (Heap.int(goal + Goal.Kind) == GoalKind.Escape) {
    const nearness = f32x4.sub(Lanes.of(1), Lanes.over(distance, Heap.lanes(goal + Goal.Range)));
    const alarm = Lanes.clamp(f32x4.add(nearness, nearness), Lanes.of(0), Lanes.of(1));
    steerToward(Request.Escape, offset.scale(f32x4.neg(top)), f32x4.mul(weight, alarm));
    return;
  }
  const speed = f32x4.mul(top, Lanes.atMostOne(f32x4.mul(ahead, Heap.lanes(goal + Goal.Braking))));
  const pull = Lanes.atMostOne(f32x4.mul(distance, Heap.lanes(goal + Goal.Fading)));
  offset.scale(speed).addScaled(velocity, Heap.lanes(goal + Goal.Matching));
  if (Heap.int(goal + Goal.Data)) takeDetour(Heap.int(goal + Goal.Data), offset);
  steerToward(Request.Goals, offset, f32x4.mul(weight, f32x4.mul(pull, pull)));
}
