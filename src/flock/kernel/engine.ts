import { loadKernel, type KernelChoice, type KernelName } from '../../core/kernel.js';
import { Heap, MOST_PAGES } from './heap.js';
import { Crew, Plan, SCRATCH_WORDS } from './layout.js';
import { binary as single } from './single.wasm.js';
import { binary as threaded } from './threaded.wasm.js';
import { Twin } from './twin/step.js';
import { findWorkerStarter, Workers } from './workers.js';

interface Kernel {
  sort(grid: number): void;
  step(scratch: number): void;
}

/** Whatever takes a flock's steps: the SIMD kernel, alone or with workers, or its twin. */
export class Engine {
  readonly name: KernelName;
  readonly heap: Heap;
  /** Works on the same memory whichever kernel steps, and so can explain a single boid. */
  readonly twin: Twin;
  readonly workers: Workers | undefined;
  /** The first word that the kernel leaves free. */
  readonly end: number;
  readonly #kernel: Kernel;
  readonly #scratch: number;
  readonly #obstacle: string | undefined;

  constructor(choice: KernelChoice, threads: number) {
    const start = threads > 1 ? findWorkerStarter() : undefined;
    const sharing = typeof start === 'function' ? loadShared(choice) : undefined;
    const module = sharing?.module ?? loadKernel(single, choice);
    const memory = sharing?.memory ?? (module && new WebAssembly.Memory({ initial: 1 }));
    this.name = module ? 'simd' : 'plain';
    this.heap = new Heap(memory);
    this.twin = new Twin(this.heap);
    this.#scratch = sharing ? Crew.End : Plan.End;
    this.end = this.#scratch + SCRATCH_WORDS * (sharing ? threads : 1);
    this.heap.reserve(this.end);
    this.#kernel =
      module && memory
        ? (new WebAssembly.Instance(module, { env: { memory } }).exports as unknown as Kernel)
        : this.twin;
    if (sharing && typeof start === 'function') {
      const spaces = Array.from(
        { length: threads - 1 },
        (_, n) => this.end - (n + 1) * SCRATCH_WORDS,
      );
      this.workers = new Workers(start, sharing.module, sharing.memory, spaces);
    } else if (start) {
      const reason = module ? 'shared memory is not available' : 'the plain kernel has only one';
      this.#obstacle = typeof start === 'string' ? start : reason;
    }
  }

  /** Why there are fewer threads than were asked for. */
  get threadsNote(): string | undefined {
    return this.#obstacle ?? this.workers?.note;
  }

  sort(grid: number): void {
    this.#kernel.sort(grid);
  }

  step(): void {
    this.#kernel.step(this.#scratch);
  }
}

function loadShared(
  choice: KernelChoice,
): { module: WebAssembly.Module; memory: WebAssembly.Memory } | undefined {
  const module = loadKernel(threaded, choice === 'plain' ? choice : 'auto');
  try {
    const limits = { initial: 1, maximum: MOST_PAGES, shared: true };
    return module && { module, memory: new WebAssembly.Memory(limits) };
  } catch {
    // Shared memory reserves its maximum at once, which a small device may refuse.
    return undefined;
  }
}
