import { ALONE, DEAD_ASTERN, Edge, Plan, Request, TRACE, Turn } from '../layout';
import { Group } from './group';
import { Heap } from './memory';
import { Lanes, Vector } from './vector';

/** Grants the requests their turns at the budget, and returns the sum of what they got. */
function allocate(): Vector {
  const one = Lanes.of(1);
  let x = Lanes.of(0);
  let y = x;
  let z = x;
  let left = Heap.lanes(Plan.Budget);
  let turn: i32 = Plan.TurnList;
  for (let turns = Heap.int(Plan.Turns); turns > 0; turns--, turn += Turn.Words) {
    const request = Group.request(Heap.int(turn + Turn.Request) & 7);
    const rx = f32x4.mul(request.x, Heap.lanes(Plan.Free));
    const ry = f32x4.mul(request.y, Heap.lanes(Plan.Free + 1));
    const rz = f32x4.mul(request.z, Heap.lanes(Plan.Free + 2));
    const asked = f32x4.sqrt(Lanes.dot(rx, ry, rz, rx, ry, rz));
    const heard = f32x4.ge(asked, Heap.lanes(turn + Turn.Threshold));
    const allowed = f32x4.mul(left, Heap.lanes(turn + Turn.Share));
    const granted = v128.and(f32x4.pmin(asked, allowed), heard);
    const part = Lanes.over(granted, asked);
    x = f32x4.add(x, f32x4.mul(rx, part));
    y = f32x4.add(y, f32x4.mul(ry, part));
    z = f32x4.add(z, f32x4.mul(rz, part));
    if (Heap.float(turn + Turn.Share) < 1) request.scale(f32x4.sub(one, part));
    left = f32x4.sub(left, granted);
    if (Heap.float(turn + Turn.Threshold) > 0) left = v128.andnot(left, heard);
  }
  const total = Group.spare(0).set(x, y, z);
  if (Heap.float(Plan.Budget) == 1) return total;
  return total.scale(Lanes.atMostOne(Lanes.over(Lanes.of(1), total.length())));
}

/** A boid at its least speed cannot slow, so a pull from dead astern would never turn it. */
function breakDeadlock(steering: Vector): void {
  const along = steering.dot(Group.heading);
  const astern = f32x4.lt(along, f32x4.mul(steering.length(), Lanes.of(-DEAD_ASTERN)));
  const slowest = f32x4.le(
    f32x4.mul(Group.speed, Lanes.of(DEAD_ASTERN)),
    Heap.lanes(Plan.MinSpeed),
  );
  const stuck = v128.and(astern, slowest);
  if (!v128.any_true(stuck)) return;
  const aside = Group.spare(1).noise(Lanes.mix(Group.id)).stretch(Plan.Free);
  steering.addScaled(aside, v128.and(f32x4.mul(along, Lanes.of(0.125)), stuck));
}

/** Static friction: without it, a crowd that has arrived would shuffle for ever. */
function lanesAtRest(steering: Vector): v128 {
  const slow = f32x4.lt(Group.speed, Heap.lanes(Plan.StopSpeed));
  if (!v128.any_true(slow)) return slow;
  // Its turn is for a whole share, which leaves this request as it was made.
  const push = Group.request(Request.Separation);
  const share = v128.bitselect(Lanes.of(1), Lanes.of(ALONE), f32x4.gt(push.dot(push), Lanes.of(0)));
  const held = f32x4.lt(steering.length(), f32x4.mul(Heap.lanes(Plan.Stiction), share));
  const stopped = f32x4.lt(f32x4.add(Group.speed, Group.speed), Heap.lanes(Plan.MinSpeed));
  const slowing = f32x4.le(steering.dot(Group.heading), Lanes.of(0));
  return v128.and(v128.and(slow, held), v128.or(stopped, slowing));
}

function lean(steering: Vector): void {
  const heading = Group.heading;
  const aboutY = f32x4.sub(f32x4.mul(heading.z, steering.x), f32x4.mul(heading.x, steering.z));
  const aboutZ = f32x4.sub(f32x4.mul(heading.x, steering.y), f32x4.mul(heading.y, steering.x));
  const wanted = f32x4.add(
    f32x4.mul(aboutY, Heap.lanes(Plan.BankAboutY)),
    f32x4.mul(aboutZ, Heap.lanes(Plan.BankAboutZ)),
  );
  const change = f32x4.mul(f32x4.sub(wanted, Group.bank), Heap.lanes(Plan.BankEasing));
  Group.bank = f32x4.add(Group.bank, change);
}

function moveAlong(axis: i32): void {
  const place = changetype<usize>(Group.position) + (axis << 4);
  const rate = changetype<usize>(Group.velocity) + (axis << 4);
  const from = v128.load(place);
  const low = Heap.lanes(Plan.Low + axis);
  const high = Heap.lanes(Plan.High + axis);
  const free = f32x4.add(from, f32x4.mul(v128.load(rate), Heap.lanes(Plan.Seconds)));
  let to = free;
  if (Heap.int(Plan.Edge) == Edge.Wrap) {
    const laps = f32x4.floor(f32x4.mul(f32x4.sub(free, low), Heap.lanes(Plan.Frequency + axis)));
    to = Lanes.clamp(f32x4.sub(free, f32x4.mul(laps, Heap.lanes(Plan.Period + axis))), low, high);
  } else if (Heap.int(Plan.Edge) == Edge.Turn) {
    // One that cannot turn in time bounces. One that starts outside flies in.
    to = Lanes.clamp(free, low, high);
    const crossed = v128.and(f32x4.ne(to, free), f32x4.eq(from, Lanes.clamp(from, low, high)));
    to = v128.bitselect(to, free, crossed);
    v128.store(rate, v128.xor(v128.load(rate), v128.and(crossed, i32x4.splat(1 << 31))));
  }
  v128.store(place, to);
}

export function move(): void {
  const lag = f32x4.sub(Heap.lanes(Plan.CruiseSpeed), Group.speed);
  const cruise = f32x4.mul(lag, Heap.lanes(Plan.CruiseGain));
  Group.request(Request.Cruise).copy(Group.heading).scale(cruise);
  const steering = allocate();
  const resting = inline.always(lanesAtRest(steering));
  breakDeadlock(steering);
  lean(steering);
  const speed = Group.velocity.addScaled(steering, Heap.lanes(Plan.Kick)).length();
  const allowed = Lanes.clamp(speed, Heap.lanes(Plan.MinSpeed), Heap.lanes(Plan.MaxSpeed));
  Group.velocity.scale(Lanes.over(allowed, speed));
  if (v128.any_true(resting)) {
    const trace = f32x4.mul(Heap.lanes(Plan.MinSpeed), Lanes.of(TRACE));
    Group.velocity.choose(Group.spare(1).copy(Group.heading).scale(trace), resting);
  }
  inline.always(moveAlong(0));
  inline.always(moveAlong(1));
  inline.always(moveAlong(2));
}
