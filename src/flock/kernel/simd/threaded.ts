/**
 * Threads take chunks of boids from one counter. A worker steps its chunk into its own space, and
 * copies it home only if the chunk is still open. The first thread never waits for a worker's
 * sums: it takes over whatever is open once the counter runs out. So a worker that is slow, or
 * dies, costs one chunk's time and no state, and what a late one computed is thrown away.
 */
import { CHUNK, WorkerSync } from '../layout';
import { Scratch, Thread } from './memory';
import { boidCount, homeOf, stepSlots } from './step';

export { sort } from './grid';

const EPOCH = (WorkerSync.Epoch as usize) << 2;
const NEXT = (WorkerSync.NextChunk as usize) << 2;
/** A chunk's state is one of these, or the epoch in which it is open. */
const COPYING = -1;
const DONE = 0;

function stateOf(chunk: i32): usize {
  return ((WorkerSync.Chunks + chunk) as usize) << 2;
}

function chunkCount(): i32 {
  return min((boidCount() + CHUNK - 1) / CHUNK, WorkerSync.End - WorkerSync.Chunks);
}

function stepChunk(chunk: i32, output: usize): usize {
  const end = min((chunk + 1) * CHUNK, boidCount());
  stepSlots(chunk * CHUNK, end, output);
  return (end - chunk * CHUNK) << 5;
}

function takeOver(chunk: i32, epoch: i32): void {
  const state = atomic.cmpxchg<i32>(stateOf(chunk), epoch, DONE);
  if (state == epoch) stepChunk(chunk, homeOf(chunk * CHUNK));
}

export function step(scratch: usize): void {
  Thread.scratch = scratch << 2;
  const chunks = chunkCount();
  const epoch = (atomic.load<i32>(EPOCH) & 0x3fffffff) + 1;
  for (let chunk = 0; chunk < chunks; chunk++) atomic.store<i32>(stateOf(chunk), epoch);
  atomic.store<i32>(NEXT, 0);
  atomic.store<i32>(EPOCH, epoch);
  if (chunks > 1) atomic.notify(EPOCH, chunks - 1);
  for (let chunk = atomic.add<i32>(NEXT, 1); chunk < chunks; chunk = atomic.add<i32>(NEXT, 1)) {
    takeOver(chunk, epoch);
  }
  for (let chunk = 0; chunk < chunks; chunk++) {
    takeOver(chunk, epoch);
    while (atomic.load<i32>(stateOf(chunk)) == COPYING);
  }
}

function help(epoch: i32): void {
  const output = Thread.scratch + Scratch.Output;
  while (atomic.load<i32>(EPOCH) == epoch) {
    const chunk = atomic.add<i32>(NEXT, 1);
    if (chunk >= chunkCount()) return;
    const bytes = stepChunk(chunk, output);
    const home = homeOf(chunk * CHUNK);
    const state = stateOf(chunk);
    // No call or loop lies between these lines, so ending the worker cannot part them.
    if (atomic.cmpxchg<i32>(state, epoch, COPYING) != epoch) continue;
    memory.copy(home, output, bytes);
    atomic.store<i32>(state, DONE);
    atomic.add<i32>((WorkerSync.Helped as usize) << 2, 1);
  }
}

/** A worker's whole life. */
export function serve(scratch: usize): void {
  Thread.scratch = scratch << 2;
  for (;;) {
    const epoch = atomic.load<i32>(EPOCH);
    if (atomic.load<i32>((WorkerSync.Dismissed as usize) << 2)) return;
    if (epoch) help(epoch);
    atomic.wait<i32>(EPOCH, epoch, -1);
  }
}
