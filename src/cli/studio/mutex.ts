export type Mutex = <Result>(task: () => Promise<Result>) => Promise<Result>;

/** Runs tasks one at a time, in the order given. One that fails does not stop those after it. */
export function createMutex(): Mutex {
  let queue: Promise<unknown> = Promise.resolve();
  return (task) => {
    const done = queue.then(task);
    queue = done.catch(() => undefined);
    return done;
  };
}
