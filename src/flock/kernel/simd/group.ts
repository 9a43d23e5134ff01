import { Plan } from '../layout';
import { Heap, Scratch, Thread } from './memory';
import { Vector, VECTOR_BYTES } from './vector';

/** Up to four boids of one row of cells, steered together. Spare lanes repeat the last boid. */
export class Group {
  static size: i32 = 0;
  static speed: v128 = i32x4(0, 0, 0, 0);
  static bank: v128 = i32x4(0, 0, 0, 0);
  static index: v128 = i32x4(0, 0, 0, 0);
  static id: v128 = i32x4(0, 0, 0, 0);

  @inline static vector(which: i32): Vector {
    return changetype<Vector>(Thread.scratch + Scratch.Vectors + which * VECTOR_BYTES);
  }

  @inline static get position(): Vector {
    return Group.vector(0);
  }

  @inline static get velocity(): Vector {
    return Group.vector(1);
  }

  @inline static get heading(): Vector {
    return Group.vector(2);
  }

  /** Five vectors for any one calculation to use. */
  @inline static spare(which: i32): Vector {
    return Group.vector(3 + which);
  }

  @inline static request(which: i32): Vector {
    return changetype<Vector>(Thread.scratch + Scratch.Requests + which * VECTOR_BYTES);
  }

  /** The shortest way along one axis of a box that wraps. */
  @inline static across(offset: v128, axis: i32): v128 {
    const laps = f32x4.floor(
      f32x4.add(f32x4.mul(offset, Heap.lanes(Plan.Frequency + axis)), f32x4.splat(0.5)),
    );
    return f32x4.sub(offset, f32x4.mul(laps, Heap.lanes(Plan.Period + axis)));
  }
}

export function laneOf(values: v128, lane: i32): i32 {
  if (lane < 2) return lane ? i32x4.extract_lane(values, 1) : i32x4.extract_lane(values, 0);
  return lane == 2 ? i32x4.extract_lane(values, 2) : i32x4.extract_lane(values, 3);
}

/** Turns four half records into a vector, and returns their fourth words. */
export function transpose(into: Vector, a: v128, b: v128, c: v128, d: v128): v128 {
  const frontAB = v128.shuffle<f32>(a, b, 0, 4, 1, 5);
  const frontCD = v128.shuffle<f32>(c, d, 0, 4, 1, 5);
  const backAB = v128.shuffle<f32>(a, b, 2, 6, 3, 7);
  const backCD = v128.shuffle<f32>(c, d, 2, 6, 3, 7);
  into.x = v128.shuffle<f64>(frontAB, frontCD, 0, 2);
  into.y = v128.shuffle<f64>(frontAB, frontCD, 1, 3);
  into.z = v128.shuffle<f64>(backAB, backCD, 0, 2);
  return v128.shuffle<f64>(backAB, backCD, 1, 3);
}

export function loadGroup(a: usize, size: i32): void {
  const last = a + ((size - 1) << 5);
  const b = min(a + 32, last);
  const c = min(a + 64, last);
  Group.size = size;
  Group.bank = inline.always(
    transpose(Group.position, v128.load(a), v128.load(b), v128.load(c), v128.load(last)),
  );
  Group.index = inline.always(
    transpose(
      Group.velocity,
      v128.load(a, 16),
      v128.load(b, 16),
      v128.load(c, 16),
      v128.load(last, 16),
    ),
  );
  const ids = Heap.int(Plan.Ids);
  Group.id = i32x4(
    Heap.int(ids + load<i32>(a, 28)),
    Heap.int(ids + load<i32>(b, 28)),
    Heap.int(ids + load<i32>(c, 28)),
    Heap.int(ids + load<i32>(last, 28)),
  );
  Group.speed = Group.heading.copy(Group.velocity.stretch(Plan.Free)).normalise();
}

/** Adding zero turns −0 into 0, so that the sign of a zero never reaches the state. */
function storeHalves(at: usize, from: Vector, fourth: v128): void {
  const zero = f32x4.splat(0);
  const turned = Group.spare(0);
  const x = f32x4.add(from.x, zero);
  const y = f32x4.add(from.y, zero);
  const z = f32x4.add(from.z, zero);
  const last = inline.always(transpose(turned, x, y, z, fourth));
  v128.store(at, turned.x);
  if (Group.size > 1) v128.store(at, turned.y, 32);
  if (Group.size > 2) v128.store(at, turned.z, 64);
  if (Group.size > 3) v128.store(at, last, 96);
}

export function storeGroup(at: usize): void {
  storeHalves(at, Group.position, f32x4.add(Group.bank, f32x4.splat(0)));
  storeHalves(at + 16, Group.velocity, Group.index);
}
