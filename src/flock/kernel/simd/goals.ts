import { Goal, GoalKind, Plan, Request, Segment } from '../layout';
import { Group, laneOf } from './group';
import { Heap } from './memory';
import { Scalar } from './scalar';
import { reactToTarget, steerToward } from './targets';
import { Lanes } from './vector';

/** Heads for a point ahead of the nearest one on the path. Of two segments, the later wins. */
function followPath(goal: i32): void {
  const aim = Group.spare(0).clear();
  const offset = Group.spare(1);
  const direction = Group.spare(2);
  const width = Heap.lanes(goal + Goal.Range);
  let least = Lanes.of(Infinity);
  let segment = Heap.int(goal + Goal.Data);
  for (let left = Heap.int(goal + Goal.Size); left > 0; left--, segment += Segment.Words) {
    offset
      .read(segment + Segment.From)
      .subtract(Group.position)
      .stretch(Plan.Aim);
    direction.read(segment + Segment.Direction);
    const length = Heap.lanes(segment + Segment.Length);
    const along = Lanes.clamp(f32x4.neg(offset.dot(direction)), Lanes.of(0), length);
    const distance = offset.addScaled(direction, along).length();
    // A segment that the boid has come to the end of gives way to the next.
    const spent = v128.and(f32x4.ge(along, length), width);
    const cost = f32x4.add(distance, spent);
    const better = f32x4.le(cost, least);
    least = f32x4.pmin(least, cost);
    aim.choose(offset.addScaled(direction, f32x4.sub(width, spent)), better);
  }
  aim.normalise();
  steerToward(Request.Goals, aim.scale(Heap.lanes(Plan.MaxSpeed)), Heap.lanes(goal + Goal.Weight));
}

function followFlow(goal: i32): void {
  const flow = Group.spare(0).clear();
  const field = Scalar.flow;
  const at = Group.position;
  for (let lane = 0; lane < Group.size; lane++) {
    field.sample(goal, at.lane(lane, 0), at.lane(lane, 1), at.lane(lane, 2));
    flow.setLane(lane, field.x, field.y, field.z);
  }
  const weight = f32x4.mul(Lanes.atMostOne(flow.normalise()), Heap.lanes(goal + Goal.Weight));
  steerToward(Request.Goals, flow.scale(Heap.lanes(Plan.MaxSpeed)), weight);
}

/** Close to the sine of an angle in turns. */
function wave(turns: v128): v128 {
  const part = f32x4.sub(f32x4.sub(turns, f32x4.floor(turns)), Lanes.of(0.5));
  return f32x4.mul(part, f32x4.sub(f32x4.mul(f32x4.abs(part), Lanes.of(16)), Lanes.of(8)));
}

/** Each axis is pushed by waves along the other two, so the field folds a flock but has no sinks. */
function swirl(goal: i32): void {
  const phase = Group.spare(0)
    .copy(Group.position)
    .stretch(goal + Goal.Rate);
  phase.subtract(Group.spare(1).read(goal + Goal.At));
  const quarter = Lanes.of(0.25);
  const push = Group.spare(1).set(
    f32x4.add(wave(phase.z), wave(f32x4.add(phase.y, quarter))),
    f32x4.add(wave(phase.x), wave(f32x4.add(phase.z, quarter))),
    f32x4.add(wave(phase.y), wave(f32x4.add(phase.x, quarter))),
  );
  Group.request(Request.Goals).addScaled(push, Heap.lanes(goal + Goal.Weight));
}

/** Drifts from one random push to the next, each boid on its own phase. */
function wander(goal: i32): void {
  const own = Lanes.mix(i32x4.add(Group.id, i32x4.splat(Heap.int(goal + Goal.Size))));
  const time = f32x4.add(Heap.lanes(goal + Goal.At), Lanes.signed(own, 0));
  const whole = f32x4.floor(time);
  const part = f32x4.sub(time, whole);
  const turns = i32x4.splat(Heap.int(goal + Goal.Size + 1));
  const key = i32x4.add(i32x4.add(own, turns), i32x4.trunc_sat_f32x4_s(whole));
  const from = Group.spare(0).noise(Lanes.mix(key));
  const change = Group.spare(1).noise(Lanes.mix(i32x4.add(key, i32x4.splat(1))));
  from.addScaled(change.subtract(from), part);
  Group.request(Request.Goals).addScaled(from, Heap.lanes(goal + Goal.Weight));
}

export function pursueGoals(): void {
  const goals = Group.request(Request.Goals).clear();
  Group.request(Request.Escape).clear();
  const extra = Heap.int(Plan.Extra);
  for (let lane = 0; extra && lane < Group.size; lane++) {
    const word = extra + laneOf(Group.index, lane) * 3;
    goals.setLane(lane, Heap.float(word), Heap.float(word + 1), Heap.float(word + 2));
  }
  let goal = Heap.int(Plan.Goals);
  for (let left = Heap.int(Plan.GoalCount); left > 0; left--, goal += Goal.Words) {
    const kind = Heap.int(goal + Goal.Kind);
    if (kind == GoalKind.Path) followPath(goal);
    else if (kind == GoalKind.Flow) followFlow(goal);
    else if (kind == GoalKind.Swirl) swirl(goal);
    else if (kind == GoalKind.Wander) wander(goal);
    else reactToTarget(goal);
  }
}
