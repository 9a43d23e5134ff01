import { AstirError } from '../../core/error.js';
import { WASM_PAGE_BYTES } from '../../core/kernel.js';

/** 2 GB: the kernel's addresses stay positive. */
export const MOST_PAGES = 32_768;

/** The memory that `layout.ts` describes. Growing it replaces the three views. */
export class Heap {
  floats!: Float32Array;
  ints!: Int32Array;
  doubles!: Float64Array;
  readonly #memory: WebAssembly.Memory | undefined;

  constructor(memory?: WebAssembly.Memory) {
    this.#memory = memory;
    this.#view(memory?.buffer ?? new ArrayBuffer(WASM_PAGE_BYTES));
  }

  /** Makes room for this many words, keeping what is there. */
  reserve(words: number): void {
    const pages = Math.ceil((words * 4) / WASM_PAGE_BYTES);
    const more = pages - this.ints.byteLength / WASM_PAGE_BYTES;
    if (more <= 0) return;
    try {
      if (pages > MOST_PAGES) throw new RangeError();
      this.#memory?.grow(more);
      const old = this.ints;
      this.#view(this.#memory?.buffer ?? new ArrayBuffer(pages * WASM_PAGE_BYTES));
      if (!this.#memory) this.ints.set(old);
    } catch {
      const reason = `the flock needs ${Math.ceil(pages / 16)} MB of memory, which it cannot have`;
      throw new AstirError('limit-exceeded', `${reason}. Use fewer boids`);
    }
  }

  setVector(word: number, x: number, y: number, z: number): void {
    this.floats[word] = x;
    this.floats[word + 1] = y;
    this.floats[word + 2] = z;
  }

  #view(buffer: ArrayBufferLike): void {
    this.floats = new Float32Array(buffer);
    this.ints = new Int32Array(buffer);
    this.doubles = new Float64Array(buffer);
  }
}
