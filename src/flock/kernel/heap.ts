import { AstirError } from '../../core/error.js';
import { WASM_PAGE_BYTES } from '../../core/kernel.js';

/** 2 GB: the kernel's addresses stay positive. */
export const MAX_PAGES = 32_768;

/** Gives a new memory of this many pages. */
type Allocate = (pages: number) => WebAssembly.Memory;

/** The memory that `layout.ts` describes. Growing it replaces the three views. */
export class Heap {
  floats!: Float32Array;
  ints!: Int32Array;
  doubles!: Float64Array;
  readonly #allocate: Allocate | undefined;
  #memory: WebAssembly.Memory | undefined;

  /** With no `allocate`, it lives in a plain buffer. */
  constructor(allocate?: Allocate) {
    this.#allocate = allocate;
    this.#view(new ArrayBuffer(0));
  }

  /** Makes room for this many words, keeping what is there. */
  reserve(words: number): void {
    const pages = Math.ceil((words * 4) / WASM_PAGE_BYTES);
    const more = pages - this.ints.byteLength / WASM_PAGE_BYTES;
    if (more <= 0) return;
    try {
      if (pages > MAX_PAGES) throw new RangeError();
      const old = this.ints;
      const grew = this.#grow(more);
      if (!grew) this.#memory = this.#allocate?.(pages);
      this.#view(this.#memory?.buffer ?? new ArrayBuffer(pages * WASM_PAGE_BYTES));
      if (!grew) this.ints.set(old);
    } catch {
      const reason = `the flock needs ${Math.ceil(pages / 16)} MB of memory, which it cannot have`;
      throw new AstirError('limit-exceeded', `${reason}. Use fewer boids`);
    }
  }

  int(word: number): number {
    return this.ints[word];
  }

  float(word: number): number {
    return this.floats[word];
  }

  setVector(word: number, x: number, y: number, z: number): void {
    this.floats[word] = x;
    this.floats[word + 1] = y;
    this.floats[word + 2] = z;
  }

  /** False when there is no memory to grow in place, or it is at its maximum. */
  #grow(pages: number): boolean {
    try {
      return this.#memory?.grow(pages) !== undefined;
    } catch {
      return false;
    }
  }

  #view(buffer: ArrayBufferLike): void {
    this.floats = new Float32Array(buffer);
    this.ints = new Int32Array(buffer);
    this.doubles = new Float64Array(buffer);
  }
}
