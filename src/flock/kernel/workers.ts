import { messageOf } from '../../core/error.js';
import { WorkerSync } from './layout.js';

/**
 * A worker's whole program. It is text, and the kernel comes to it already compiled, so no bundler
 * has a file to find. A trap can only come of reading a step that has already ended.
 */
const PROGRAM = `const run = ({ module, memory, scratch }, port) => {
  const { serve } = new WebAssembly.Instance(module, { env: { memory } }).exports;
  port.postMessage('ready');
  for (;;) {
    try { return serve(scratch); }
    catch (error) { if (!(error instanceof WebAssembly.RuntimeError)) throw error; }
  }
};`;
const IN_NODE = `${PROGRAM}
const { parentPort, workerData } = process.getBuiltinModule('node:worker_threads');
run(workerData, parentPort);`;
const IN_BROWSER = `${PROGRAM}
onmessage = ({ data }) => { run(data, self); close(); };`;

interface Job {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  readonly scratch: number;
}

/** Starts a worker, and returns a function that ends it. */
export type Starter = (
  job: Job,
  onReady: () => void,
  onEnd: (cause: unknown) => void,
) => () => void;

interface NodeWorker {
  on(event: string, listener: (value: unknown) => void): void;
  unref(): void;
  terminate(): unknown;
}

interface NodeThreads {
  readonly Worker: new (source: string, options: object) => NodeWorker;
}

function nodeStarter(threads: NodeThreads): Starter {
  return (workerData, onReady, onEnd) => {
    const worker = new threads.Worker(IN_NODE, { eval: true, execArgv: [], workerData });
    worker.on('message', () => {
      // From here on it must not keep the program alive.
      worker.unref();
      onReady();
    });
    worker.on('error', onEnd);
    worker.on('exit', () => onEnd('it was ended'));
    return () => void worker.terminate();
  };
}

const browserStarter: Starter = (job, onReady, onEnd) => {
  const url = URL.createObjectURL(new Blob([IN_BROWSER], { type: 'text/javascript' }));
  try {
    const worker = new Worker(url);
    worker.onmessage = onReady;
    worker.onerror = (event): void => onEnd(event.message || 'the page forbids blob: workers');
    worker.postMessage(job);
    return () => worker.terminate();
  } finally {
    URL.revokeObjectURL(url);
  }
};

/** The way to start a worker here, or the reason why there is none. */
export function findWorkerStarter(): Starter | string {
  // Asked for at run time, so that bundlers never see a Node module.
  const { process: node } = globalThis as { process?: { getBuiltinModule?(id: string): unknown } };
  const threads = node?.getBuiltinModule?.('node:worker_threads') as NodeThreads | undefined;
  if (threads) return nodeStarter(threads);
  if (typeof Worker !== 'function') return 'there are no workers here (Node needs 20.16 or later)';
  return globalThis.crossOriginIsolated ? browserStarter : 'the page is not cross-origin isolated';
}

/** The threads that help the first. Steps never wait for one, so they may come and go. */
export class Workers {
  /** Resolves once each has started or failed. */
  readonly ready: Promise<void>;
  /** Why one was lost. */
  note: string | undefined;
  readonly #memory: WebAssembly.Memory;
  readonly #running = new Set<number>();
  readonly #enders: (() => void)[] = [];
  #dismissed = false;

  /** `spaces` has the first word of each one's working space. */
  constructor(
    start: Starter,
    module: WebAssembly.Module,
    memory: WebAssembly.Memory,
    spaces: readonly number[],
  ) {
    this.#memory = memory;
    // The memory may be a copy of one whose workers were dismissed.
    Atomics.store(new Int32Array(memory.buffer), WorkerSync.Dismissed, 0);
    const started = spaces.map((scratch) => this.#hire(start, { module, memory, scratch }));
    this.ready = Promise.all(started).then(() => undefined);
  }

  get count(): number {
    return this.#running.size;
  }

  dismiss(): void {
    this.#dismissed = true;
    this.#running.clear();
    const words = new Int32Array(this.#memory.buffer);
    Atomics.store(words, WorkerSync.Dismissed, 1);
    Atomics.add(words, WorkerSync.Epoch, 1);
    Atomics.notify(words, WorkerSync.Epoch);
    for (const end of this.#enders.splice(0)) end();
  }

  #hire(start: Starter, job: Job): Promise<void> {
    return new Promise((resolve) => {
      const onReady = (): void => {
        if (!this.#dismissed) this.#running.add(job.scratch);
        resolve();
      };
      const onEnd = (cause: unknown): void => {
        this.#running.delete(job.scratch);
        if (!this.#dismissed) this.note ??= `a worker stopped: ${messageOf(cause)}`;
        resolve();
      };
      try {
        this.#enders.push(start(job, onReady, onEnd), resolve);
      } catch (error) {
        onEnd(error);
      }
    });
  }
}
