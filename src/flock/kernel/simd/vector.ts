import { TINY } from '../layout';
import { Heap } from './memory';

/** Arithmetic on four floats, one for each boid of a group. */
export class Lanes {
  @inline static of(value: f64): v128 {
    return f32x4.splat(value as f32);
  }

  @inline static dot(ax: v128, ay: v128, az: v128, bx: v128, by: v128, bz: v128): v128 {
    return f32x4.add(f32x4.add(f32x4.mul(ax, bx), f32x4.mul(ay, by)), f32x4.mul(az, bz));
  }

  @inline static clamp(value: v128, low: v128, high: v128): v128 {
    return f32x4.pmin(f32x4.pmax(value, low), high);
  }

  @inline static atMostOne(value: v128): v128 {
    return f32x4.pmin(value, Lanes.of(1));
  }

  /** Divides by a length that may be zero. */
  @inline static over(value: v128, length: v128): v128 {
    return f32x4.div(value, f32x4.pmax(length, Lanes.of(TINY)));
  }

  @inline static mix(bits: v128): v128 {
    let x = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 16)), i32x4.splat(0x7feb352d));
    x = i32x4.mul(v128.xor(x, i32x4.shr_u(x, 15)), i32x4.splat(0x846ca68b));
    return v128.xor(x, i32x4.shr_u(x, 16));
  }

  /** Ten of the bits, as a number from −1 to 1. */
  @inline static signed(bits: v128, shift: i32): v128 {
    const part = f32x4.convert_i32x4_s(v128.and(i32x4.shr_u(bits, shift), i32x4.splat(1023)));
    return f32x4.mul(f32x4.sub(part, Lanes.of(511.5)), Lanes.of(1.0 / 512));
  }
}

export const VECTOR_BYTES = 48;

/** A vector for each of four boids. Each method rounds as its namesake in the twin does. */
@unmanaged
export class Vector {
  x: v128;
  y: v128;
  z: v128;

  @inline set(x: v128, y: v128, z: v128): Vector {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  @inline clear(): Vector {
    return this.set(Lanes.of(0), Lanes.of(0), Lanes.of(0));
  }

  @inline read(word: i32): Vector {
    return this.set(Heap.lanes(word), Heap.lanes(word + 1), Heap.lanes(word + 2));
  }

  @inline copy(other: Vector): Vector {
    return this.set(other.x, other.y, other.z);
  }

  @inline noise(bits: v128): Vector {
    return this.set(Lanes.signed(bits, 0), Lanes.signed(bits, 10), Lanes.signed(bits, 20));
  }

  @inline subtract(other: Vector): Vector {
    const x = f32x4.sub(this.x, other.x);
    return this.set(x, f32x4.sub(this.y, other.y), f32x4.sub(this.z, other.z));
  }

  @inline scale(by: v128): Vector {
    return this.set(f32x4.mul(this.x, by), f32x4.mul(this.y, by), f32x4.mul(this.z, by));
  }

  /** Multiplies each axis by that of the vector at `word`. */
  @inline stretch(word: i32): Vector {
    const x = f32x4.mul(this.x, Heap.lanes(word));
    const y = f32x4.mul(this.y, Heap.lanes(word + 1));
    return this.set(x, y, f32x4.mul(this.z, Heap.lanes(word + 2)));
  }

  @inline addScaled(other: Vector, by: v128): Vector {
    const x = f32x4.add(this.x, f32x4.mul(other.x, by));
    const y = f32x4.add(this.y, f32x4.mul(other.y, by));
    return this.set(x, y, f32x4.add(this.z, f32x4.mul(other.z, by)));
  }

  /** Takes the other's value in the lanes of a mask. */
  @inline choose(other: Vector, mask: v128): Vector {
    const x = v128.bitselect(other.x, this.x, mask);
    const y = v128.bitselect(other.y, this.y, mask);
    return this.set(x, y, v128.bitselect(other.z, this.z, mask));
  }

  @inline dot(other: Vector): v128 {
    return Lanes.dot(this.x, this.y, this.z, other.x, other.y, other.z);
  }

  @inline length(): v128 {
    return f32x4.sqrt(this.dot(this));
  }

  /** Returns the length that it had. */
  @inline normalise(): v128 {
    const length = this.length();
    this.scale(Lanes.over(Lanes.of(1), length));
    return length;
  }

  @inline lane(lane: i32, axis: i32): f64 {
    return load<f32>(changetype<usize>(this) + (axis << 4) + (lane << 2)) as f64;
  }

  @inline setLane(lane: i32, x: f64, y: f64, z: f64): void {
    const at = changetype<usize>(this) + (lane << 2);
    store<f32>(at, x as f32);
    store<f32>(at, y as f32, 16);
    store<f32>(at, z as f32, 32);
  }
}
