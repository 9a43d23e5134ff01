import {
  loadKernel,
  WASM_PAGE_BYTES,
  type KernelChoice,
  type KernelName,
} from '../../core/kernel.js';
import { PARENTS, type PoseKernel } from '../kernel/layout.js';
import { binary } from '../kernel/poses.wasm.js';
import { ScalarKernel } from '../kernel/scalar/poses.js';

/** A browser gives a page only so many WebAssembly memories. Past that, the twin runs. */
function startSimd(choice: KernelChoice): [WebAssembly.Memory, PoseKernel] | undefined {
  const module = loadKernel(binary, choice);
  if (!module) return undefined;
  try {
    const memory = new WebAssembly.Memory({ initial: 1 });
    const { exports } = new WebAssembly.Instance(module, { env: { memory } });
    return [memory, exports as unknown as PoseKernel];
  } catch (error) {
    if (error instanceof RangeError && choice === 'auto') return undefined;
    throw error;
  }
}

/** The kernel, with the memory that it works in. Growing replaces `words` and `integers`. */
export class KernelMemory {
  readonly name: KernelName;
  kernel: PoseKernel;
  words: Float32Array;
  integers: Int32Array;
  readonly #memory: WebAssembly.Memory | undefined;
  #used = PARENTS;

  constructor(choice: KernelChoice, header: readonly number[]) {
    const [memory, simd] = startSimd(choice) ?? [];
    const buffer = memory?.buffer ?? new ArrayBuffer(PARENTS * 4);
    this.name = simd ? 'simd' : 'plain';
    this.#memory = memory;
    this.words = new Float32Array(buffer);
    this.integers = new Int32Array(buffer);
    this.integers.set(header);
    this.kernel = simd ?? new ScalarKernel(buffer);
  }

  /** Sets some words aside for good, and returns the first. */
  allocate(words: number): number {
    const start = this.#used;
    const end = start + Math.ceil(words / 4) * 4;
    if (end > this.words.length) this.#grow((end - this.words.length) * 4);
    this.#used = end;
    return start;
  }

  #grow(bytes: number): void {
    const pages = Math.ceil(bytes / WASM_PAGE_BYTES);
    this.#memory?.grow(pages);
    const buffer =
      this.#memory?.buffer ?? new ArrayBuffer(this.words.byteLength + pages * WASM_PAGE_BYTES);
    if (!this.#memory) {
      new Int32Array(buffer).set(this.integers);
      this.kernel = new ScalarKernel(buffer);
    }
    this.words = new Float32Array(buffer);
    this.integers = new Int32Array(buffer);
  }
}
