import { loadKernel, type KernelChoice, type KernelName } from '../../core/kernel.js';
import { Heap, MAX_PAGES } from './heap.js';
import { WorkerSync, Plan, SCRATCH_WORDS } from './layout.js';
import { binary as single } from './single.wasm.js';
import { binary as threaded } from './threaded.wasm.js';
import { Twin } from './scalar/step.js';
import { findWorkerStarter, Workers, type Starter } from './workers.js';

interface Kernel {
  sort(grid: number): void;
  step(scratch: number): void;
}

/** What it takes to share the work. */
interface Sharing {
  readonly start: Starter;
  readonly module: WebAssembly.Module;
}

/** Room to grow in shared memory, besides twice what is needed: 4 MB. */
const SPARE_PAGES = 64;

/** Whatever takes a flock's steps: the SIMD kernel, alone or with workers, or its twin. */
export class Engine {
  readonly name: KernelName;
  readonly heap: Heap;
  /** Works on the same memory whichever kernel steps, and so can explain a single boid. */
  readonly twin: Twin;
  /** Replaced when the flock outgrows its shared memory. */
  workers: Workers | undefined;
  /** The first word that the kernel leaves free. */
  readonly end: number;
  readonly #scratch: number;
  readonly #threads: number;
  #kernel: Kernel | undefined;
  #sharing: Sharing | undefined;
  #memory: WebAssembly.Memory | undefined;
  #obstacle: string | undefined;

  constructor(choice: KernelChoice, threads: number) {
    const sharing = threads > 1 ? findSharing(choice) : undefined;
    if (typeof sharing === 'string') this.#obstacle = sharing;
    else this.#sharing = sharing;
    const alone = loadKernel(single, choice);
    this.name = alone ? 'simd' : 'plain';
    this.#threads = threads;
    this.#scratch = this.#sharing ? WorkerSync.End : Plan.End;
    this.end = this.#scratch + SCRATCH_WORDS * (this.#sharing ? threads : 1);
    this.heap = new Heap(alone && ((pages): WebAssembly.Memory => this.#allocate(pages, alone)));
    this.heap.reserve(this.end);
    this.twin = new Twin(this.heap);
  }

  /** Why there are fewer threads than were asked for. */
  get threadsNote(): string | undefined {
    return this.#obstacle ?? this.workers?.note;
  }

  /** Starts workers, if there should be some and are none. Call it once memory is laid out. */
  hire(): void {
    if (this.workers || !this.#sharing || !this.#memory) return;
    const spaces = Array.from(
      { length: this.#threads - 1 },
      (_, n) => this.end - (n + 1) * SCRATCH_WORDS,
    );
    this.workers = new Workers(this.#sharing.start, this.#sharing.module, this.#memory, spaces);
  }

  sort(grid: number): void {
    (this.#kernel ?? this.twin).sort(grid);
  }

  step(): void {
    this.hire();
    (this.#kernel ?? this.twin).step(this.#scratch);
  }

  /** Makes a new memory, and moves the kernel to it. `alone` is the kernel for one thread. */
  #allocate(pages: number, alone: WebAssembly.Module): WebAssembly.Memory {
    const shared = this.#sharing && sharedMemory(pages);
    const memory = shared ?? new WebAssembly.Memory({ initial: pages });
    if (this.#sharing && !shared) {
      this.#obstacle = 'shared memory of this size was refused';
      this.#sharing = undefined;
    }
    const module = this.#sharing?.module ?? alone;
    const { exports } = new WebAssembly.Instance(module, { env: { memory } });
    this.#kernel = exports as unknown as Kernel;
    this.#memory = memory;
    this.workers?.dismiss();
    this.workers = undefined;
    return memory;
  }
}

/** The way to share work here, or the reason why there is none. */
function findSharing(choice: KernelChoice): Sharing | string {
  const start = findWorkerStarter();
  if (typeof start === 'string') return start;
  if (typeof SharedArrayBuffer !== 'function') return 'there is no SharedArrayBuffer here';
  const module = loadKernel(threaded, choice === 'plain' ? choice : 'auto');
  if (module) return { start, module };
  if (loadKernel(single, choice)) return 'WebAssembly has no threads here';
  return 'the plain kernel has only one';
}

/** Shared memory reserves its maximum at once, which a small device may refuse. */
function sharedMemory(initial: number): WebAssembly.Memory | undefined {
  for (const wanted of [2 * initial + SPARE_PAGES, initial]) {
    try {
      const maximum = Math.min(wanted, MAX_PAGES);
      return new WebAssembly.Memory({ initial, maximum, shared: true });
    } catch {
      // It may still grant less.
    }
  }
  return undefined;
}
