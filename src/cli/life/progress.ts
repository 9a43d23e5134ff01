import { PROGRESS_DELAY, PROGRESS_INTERVAL } from '../output.js';
import { grouped } from './describe.js';

/** Milliseconds before the first line in a log. Each later one waits twice as long, up to the most. */
const LOG_DELAY = 10_000;
const MOST_LOG_INTERVAL = 600_000;

export interface RunProgress {
  /** Takes the generations done so far. Cheap enough to call often. */
  update(done: bigint): void;
  /** Wipes the line from a terminal. */
  finish(): void;
}

/**
 * Shows how far a long run has come. It gives no bar or time left: HashLife speeds up without bound
 * and a growing pattern slows down, so both would mislead. `now` is in milliseconds.
 */
export function startRunProgress(
  generations: bigint,
  stream: Pick<NodeJS.WriteStream, 'isTTY' | 'write'> = process.stderr,
  now: () => number = () => performance.now(),
): RunProgress {
  const started = now();
  let next = stream.isTTY ? PROGRESS_DELAY : LOG_DELAY;
  let shown = false;
  return {
    update(done: bigint): void {
      const elapsed = now() - started;
      if (elapsed < next) return;
      const text = `Ran ${grouped(done)} of ${grouped(generations)} generations in ${Math.floor(elapsed / 1000)} s`;
      shown = stream.isTTY;
      next = elapsed + (shown ? PROGRESS_INTERVAL : Math.min(elapsed, MOST_LOG_INTERVAL));
      // Wrapping is turned off, as a line that wrapped could not be drawn over.
      stream.write(shown ? `\r\x1b[?7l${text}\x1b[K\x1b[?7h` : `${text}\n`);
    },
    finish(): void {
      if (shown) stream.write('\r\x1b[K');
      shown = false;
    },
  };
}
