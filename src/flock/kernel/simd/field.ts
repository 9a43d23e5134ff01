/** Four boids' feelers at once, through the distance field of a fixed cluster, at even steps. */
import { Cluster, GRAZING, Plan, Sample, Solid } from '../layout';
import { Group, transpose } from './group';
import { Heap } from './memory';
import { Lanes, Vector } from './vector';

/** Turns a coordinate into its offset from the nearest sample's, in place, and returns that one's cell. */
function cellAlong(data: i32, axis: i32, point: Vector): v128 {
  const place = changetype<usize>(point) + (axis << 4);
  const offset = f32x4.sub(v128.load(place), Heap.lanes(data + Cluster.Origin + axis));
  const cells = f32x4.mul(offset, Heap.lanes(data + Cluster.Frequency));
  const cell = f32x4.floor(f32x4.add(cells, Lanes.of(0.5)));
  v128.store(place, f32x4.mul(f32x4.sub(cells, cell), Heap.lanes(data + Cluster.Spacing)));
  return i32x4.trunc_sat_f32x4_s(cell);
}

/** Leaves in `point` the way from its sample. Returns that sample's distance: off the field, Infinity. */
function sample(data: i32, point: Vector, normal: Vector): v128 {
  point.z = f32x4.mul(point.z, Heap.lanes(Plan.SolidDepth));
  const column = inline.always(cellAlong(data, 0, point));
  const row = inline.always(cellAlong(data, 1, point));
  const layer = inline.always(cellAlong(data, 2, point));
  const columns = Heap.lanes(data + Cluster.Size);
  const rows = Heap.lanes(data + Cluster.Size + 1);
  const inPlane = v128.and(i32x4.lt_u(column, columns), i32x4.lt_u(row, rows));
  const inside = v128.and(inPlane, i32x4.lt_u(layer, Heap.lanes(data + Cluster.Size + 2)));
  const index = i32x4.add(i32x4.mul(i32x4.add(i32x4.mul(layer, rows), row), columns), column);
  const first = i32x4.splat((data + Heap.int(data + Cluster.Samples)) << 2);
  const at = i32x4.add(first, i32x4.mul(v128.and(index, inside), i32x4.splat(Sample.Words << 2)));
  const distance = inline.always(
    transpose(
      normal,
      v128.load(i32x4.extract_lane(at, 0)),
      v128.load(i32x4.extract_lane(at, 1)),
      v128.load(i32x4.extract_lane(at, 2)),
      v128.load(i32x4.extract_lane(at, 3)),
    ),
  );
  return v128.bitselect(distance, Lanes.of(Infinity), inside);
}

/** The lanes whose next move cannot reach anything in a cluster. Leaving one out changes no result. */
export function lanesClearOf(cluster: i32): v128 {
  const at = Group.position;
  const away = Group.spare(2).copy(at);
  const distance = inline.always(sample(Heap.int(cluster + Solid.Data), away, Group.spare(3)));
  const remoteness = f32x4.add(f32x4.add(f32x4.abs(at.x), f32x4.abs(at.y)), f32x4.abs(at.z));
  const move = 1.01 * Heap.float(Plan.MaxSpeed) * Heap.float(Plan.Seconds);
  const reach = Lanes.of(move + 0.02 * Heap.float(Plan.Clearance));
  const needed = f32x4.add(f32x4.add(reach, away.length()), f32x4.mul(remoteness, Lanes.of(4e-6)));
  return v128.and(f32x4.gt(distance, needed), f32x4.lt(distance, Lanes.of(Infinity)));
}

/** For the lanes that are `open`: writes the swerve to the first spare vector, and its urgency to the second. */
export function feelField(cluster: i32, open: v128): void {
  const data = Heap.int(cluster + Solid.Data);
  const steps = Heap.int(cluster + Solid.Columns);
  const zero = Lanes.of(0);
  const clearance = Heap.lanes(Plan.Clearance);
  const reach = f32x4.add(f32x4.mul(Group.speed, Heap.lanes(Plan.AvoidSeconds)), clearance);
  const course = Group.heading;
  const kept = Group.spare(4).clear();
  let urgency = zero;
  let swerve = zero;
  for (let step = 0; step < steps && v128.any_true(open); step++) {
    const part = f32x4.splat((step as f32) / (steps as f32));
    const away = Group.spare(2).copy(Group.position).addScaled(course, f32x4.mul(reach, part));
    const normal = Group.spare(3);
    const sampled = inline.always(sample(data, away, normal));
    const signed = f32x4.add(sampled, normal.dot(away));
    const behind = v128.and(f32x4.lt(signed, zero), f32x4.ge(sampled, zero));
    const side = v128.bitselect(Lanes.of(-1), Lanes.of(1), behind);
    const depth = f32x4.sub(clearance, f32x4.mul(signed, side));
    const near = v128.and(open, f32x4.gt(depth, zero));
    if (!v128.any_true(near)) continue;
    const closing = f32x4.neg(normal.scale(side).dot(course));
    const strength = f32x4.add(Lanes.of(0.25), f32x4.mul(Lanes.of(3), closing));
    const faded = f32x4.mul(f32x4.sub(Lanes.of(1), part), f32x4.pmin(strength, Lanes.of(2)));
    const turn = v128.and(faded, f32x4.gt(closing, zero));
    const need = step ? turn : f32x4.add(turn, f32x4.div(depth, clearance));
    const better = v128.and(near, f32x4.gt(need, urgency));
    kept.choose(normal, better);
    urgency = v128.bitselect(need, urgency, better);
    swerve = v128.bitselect(turn, swerve, better);
    open = v128.andnot(open, v128.and(near, f32x4.gt(closing, Lanes.of(GRAZING))));
  }
  const found = f32x4.gt(urgency, zero);
  if (!v128.any_true(found)) return;
  // Dead on centre, the boid's id decides which way it turns.
  const aside = Group.spare(2)
    .noise(Lanes.mix(Group.id))
    .scale(Lanes.of(1.0 / 1024));
  aside.addScaled(kept, Lanes.of(1)).addScaled(course, f32x4.neg(kept.dot(course)));
  aside.stretch(Plan.Aim).normalise();
  aside.scale(swerve).addScaled(kept, f32x4.sub(urgency, f32x4.mul(swerve, Lanes.of(0.75))));
  Group.spare(0).choose(aside, found);
  Group.spare(1).x = urgency;
}
