import { TINY } from '../layout.js';

const f = Math.fround;

/** Divides by a length that may be zero. */
export function over(value: number, length: number): number {
  return f(value / Math.max(length, TINY));
}

export function dot(
  ax: number,
  ay: number,
  az: number,
  bx: number,
  by: number,
  bz: number,
): number {
  return f(f(f(ax * bx) + f(ay * by)) + f(az * bz));
}

/** Ten of the bits, as a number from −1 to 1. */
export function signed(bits: number, shift: number): number {
  return (((bits >>> shift) & 1023) - 511.5) / 512;
}

/** Rounds to 32 bits after each operation, as one lane of the kernel's `Vector` does. */
export class Vector {
  x = 0;
  y = 0;
  z = 0;

  set(x: number, y: number, z: number): this {
    this.x = f(x);
    this.y = f(y);
    this.z = f(z);
    return this;
  }

  clear(): this {
    return this.set(0, 0, 0);
  }

  read(floats: Float32Array, word: number): this {
    return this.set(floats[word], floats[word + 1], floats[word + 2]);
  }

  copy(other: Vector): this {
    return this.set(other.x, other.y, other.z);
  }

  noise(bits: number): this {
    return this.set(signed(bits, 0), signed(bits, 10), signed(bits, 20));
  }

  subtract(other: Vector): this {
    return this.set(this.x - other.x, this.y - other.y, this.z - other.z);
  }

  scale(by: number): this {
    return this.set(this.x * by, this.y * by, this.z * by);
  }

  /** Multiplies each axis by that of the vector at `word`. */
  stretch(floats: Float32Array, word: number): this {
    return this.set(this.x * floats[word], this.y * floats[word + 1], this.z * floats[word + 2]);
  }

  addScaled(other: Vector, by: number): this {
    return this.set(this.x + f(other.x * by), this.y + f(other.y * by), this.z + f(other.z * by));
  }

  dot(other: Vector): number {
    return dot(this.x, this.y, this.z, other.x, other.y, other.z);
  }

  length(): number {
    return f(Math.sqrt(this.dot(this)));
  }

  /** Returns the length that it had. */
  normalise(): number {
    const length = this.length();
    this.scale(over(1, length));
    return length;
  }
}
