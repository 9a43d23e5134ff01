/** @module-tag slow */
import threads from 'node:worker_threads';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { useBrowser } from '../../../test/support/browser.js';
import { describeWith } from '../../../test/support/needs.js';
import { createFlock, type Flock, type FlockOptions } from '../index.js';
import { run } from '../testing/measure.js';
import { WorkerSync } from './layout.js';

const OPTIONS: FlockOptions = {
  count: 6000,
  preset: 'starlings',
  obstacles: [{ sphere: { at: [3, 0, 0], radius: 2 } }],
  flee: [0, 4, 0],
};

async function started(options: FlockOptions) {
  const flock = createFlock({ ...OPTIONS, ...options });
  onTestFinished(() => flock.dispose());
  await flock.ready;
  return flock;
}

/** The workers that flocks start from now on. */
function watchWorkers() {
  const workers: threads.Worker[] = [];
  const { Worker } = threads;
  vi.spyOn(threads, 'Worker').mockImplementation(function (source, options) {
    workers.push(new Worker(source, options));
    return workers.at(-1)!;
  });
  return workers;
}

/** A device that reserves no more than this many pages of shared memory. */
function limitSharedMemory(pages: number) {
  const { Memory } = WebAssembly;
  vi.spyOn(WebAssembly, 'Memory').mockImplementation(function (limits) {
    if (limits.shared && limits.maximum! > pages) throw new RangeError('out of memory');
    return new Memory(limits);
  });
}

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

/** Steps until workers have done some of the work, however busy the machine is. */
function runWithHelp(flock: Flock) {
  const helped = () => flock.population.heap.ints[WorkerSync.Helped];
  for (const from = helped(); helped() < from + 20;) flock.step();
  return flock;
}

test.each([2, 4])(
  '%i threads give the hash of one, also as the flock grows and changes',
  async (count) => {
    const [one, many] = [await started({}), await started({ threads: count })];
    expect([one.threads, many.threads, many.threadsNote]).toEqual([1, count, undefined]);
    for (let round = 0; round < 3; round++) {
      one.seek(runWithHelp(many).time);
      expect(many.hash()).toBe(one.hash());
      for (const flock of [one, many]) {
        flock.add(2000);
        flock.set({ sight: { nearest: 5 * round } });
      }
    }
  },
);

test('a worker that dies in the middle of its work loses no state', async () => {
  const workers = watchWorkers();
  const [one, many] = [await started({}), await started({ threads: 3 })];
  runWithHelp(many);
  const ended = workers.map((worker) => {
    const ending = worker.terminate();
    run(many, 5);
    return ending;
  });
  await Promise.all(ended);
  one.seek(run(many, 5).time);
  expect([many.hash(), many.threads]).toEqual([one.hash(), 1]);
  expect(many.threadsNote).toMatch(/a worker stopped/);
});

test('dispose ends the workers', async () => {
  const workers = watchWorkers();
  const flock = await started({ threads: 2 });
  const exited = new Promise((resolve) => workers[0].once('exit', resolve));
  flock.dispose();
  await exited;
  expect([flock.threads, flock.threadsNote]).toEqual([1, undefined]);
});

test('the plain kernel says why it has one thread', async () => {
  const flock = await started({ threads: 2, kernel: 'plain', count: 1 });
  expect([flock.threads, flock.threadsNote]).toEqual([1, 'the plain kernel has only one']);
});

test('with no SharedArrayBuffer there is one thread, which says so', async () => {
  vi.stubGlobal('SharedArrayBuffer', undefined);
  const flock = run(await started({ threads: 2, count: 9 }), 1);
  expect([flock.kernel, flock.threads]).toEqual(['simd', 1]);
  expect(flock.threadsNote).toMatch(/no SharedArrayBuffer/);
});

test('shared memory is asked for as the flock needs it, and a refusal loses no state', async () => {
  limitSharedMemory(128);
  const place = { sphere: { at: [0, 0, 0], radius: 90 } } as const;
  const [one, many] = [await started({}), await started({ threads: 2 })];
  const seen = [];
  for (const count of [0, 75_000, 30_000]) {
    for (const flock of [one, many]) flock.add({ count, place });
    await many.ready;
    one.seek((many.threads > 1 ? runWithHelp(many) : run(many, 1)).time);
    expect(many.hash()).toBe(one.hash());
    seen.push([many.threads, many.threadsNote]);
  }
  expect(seen).toEqual([
    [2, undefined],
    [2, undefined],
    [1, 'shared memory of this size was refused'],
  ]);
});

describeWith(['chromium'], 'in a page', () => {
  const browser = useBrowser();
  const ISOLATED = {
    'cross-origin-opener-policy': 'same-origin',
    'cross-origin-embedder-policy': 'require-corp',
  };

  test.each([
    [{}, 'simd', 1, /not cross-origin isolated/],
    [ISOLATED, 'simd', 2, /^undefined$/],
    [
      { ...ISOLATED, 'content-security-policy': "worker-src 'none'" },
      'simd',
      1,
      /a worker stopped/,
    ],
    [{ 'content-security-policy': "script-src 'self'" }, 'plain', 1, /not cross-origin isolated/],
  ])(
    'with the headers %j it runs %s on %i, with the hash of Node',
    async (headers, kernel, count, note) => {
      const sent = browser.server().headers;
      for (const name of Object.keys(sent)) delete sent[name];
      Object.assign(sent, headers);
      browser.server().pages.set('/flock.html', '<script type="module" src="/flock.ts"></script>');
      browser.server().pages.set(
        '/flock.ts',
        `import { createFlock } from 'astir/flock';
      const flock = createFlock({ ...${JSON.stringify(OPTIONS)}, threads: 2 });
      await flock.ready;
      flock.seek(0.2);
      document.body.textContent = JSON.stringify([flock.kernel, flock.threads, flock.hash(), String(flock.threadsNote)]);`,
      );
      const { page } = await browser.open('/flock.html');
      const result = JSON.parse((await page.getByText('[').textContent())!);
      expect(result).toEqual([
        kernel,
        count,
        run(createFlock(OPTIONS), 12).hash(),
        expect.stringMatching(note),
      ]);
    },
  );
});
