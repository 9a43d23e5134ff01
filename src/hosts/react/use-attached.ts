import { useEffect, useRef, useState, type RefCallback, type RefObject } from 'react';
import { useStable } from './use-stable.js';

/** A ref for the element, and what runs on it: nothing on a server, or until it has started. */
export type Attached<Target extends Element, Running> = readonly [
  ref: RefCallback<Target>,
  running: Running | undefined,
];

/** Holds the value of the last render that was committed. */
export function useLatest<Value>(value: Value): RefObject<Value> {
  const latest = useRef(value);
  useEffect(() => void (latest.current = value));
  return latest;
}

/**
 * Starts something on an element, and disposes of it when the element or `identity` changes. A
 * failure goes to the nearest error boundary.
 */
export function useAttached<Target extends Element, Running extends { dispose(): void }>(
  identity: unknown,
  start: (element: Target) => Running | Promise<Running>,
): Attached<Target, Running> {
  const [element, ref] = useState<Target | null>(null);
  const [started, setStarted] = useState<{ running: Running; element: Target; key: unknown }>();
  const [failure, setFailure] = useState<{ error: unknown }>();
  const key = useStable(identity);
  const latestStart = useLatest(start);
  const queue = useRef(Promise.resolve());

  useEffect(() => {
    if (!element) return undefined;
    let wanted = true;
    let running: Running | undefined;
    const run = async (): Promise<void> => {
      if (!wanted) return;
      running = await latestStart.current(element);
      if (wanted) setStarted({ running, element, key });
      else running.dispose();
    };
    // One at a time, or a slow start that is no longer wanted would undo the element's next.
    queue.current = queue.current.then(run).catch((error: unknown) => {
      if (wanted) setFailure({ error });
    });
    return (): void => {
      wanted = false;
      running?.dispose();
      setStarted(undefined);
    };
  }, [element, key, latestStart]);

  if (failure) throw failure.error;
  const isCurrent = started?.element === element && started.key === key;
  return [ref, isCurrent ? started.running : undefined];
}

/** Passes changes of live options to what is running, which goes on without a restart. */
export function useLive<Changes>(
  running: { readonly disposed: boolean; set(changes: Changes): void } | undefined,
  changes: Changes,
): void {
  const stable = useStable(changes);
  useEffect(() => {
    if (running && !running.disposed) running.set(stable);
  }, [running, stable]);
}
