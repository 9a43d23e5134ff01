/** Milliseconds before a job counts as long, and between updates after that. */
export const PROGRESS_DELAY = 500;
export const PROGRESS_INTERVAL = 100;
const BAR_WIDTH = 24;

/** Users' text must not move the cursor or recolour the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');
}

/** Prints a command's result: one JSON object with `--json`, otherwise words. */
export function printResult(flags: { json?: boolean }, data: object, words: string): void {
  process.stdout.write(`${flags.json ? JSON.stringify(data) : printable(words)}\n`);
}

export function warn(message: string): void {
  process.stderr.write(`warning: ${printable(message)}\n`);
}

export interface Progress {
  /** Takes the fraction done, from 0 to 1. Cheap enough to call often. */
  update(fraction: number): void;
  /** Wipes the bar. */
  finish(): void;
}

/** A bar on standard error, shown only on a terminal and once the job proves long. */
export function startProgress(
  label: string,
  stream: NodeJS.WriteStream = process.stderr,
): Progress {
  const started = performance.now();
  let next = started + PROGRESS_DELAY;
  let shown = false;
  return {
    update(fraction: number): void {
      if (!stream.isTTY || performance.now() < next) return;
      const now = performance.now();
      next = now + PROGRESS_INTERVAL;
      shown = true;
      const done = Math.min(1, Math.max(0, fraction));
      const bar = '█'.repeat(Math.round(done * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
      const left =
        done > 0 ? `, ${Math.ceil(((now - started) * (1 / done - 1)) / 1000)} s left` : '';
      stream.write(`\r${printable(label)} ${bar} ${Math.floor(done * 100)}%${left}\x1b[K`);
    },
    finish(): void {
      if (shown) stream.write('\r\x1b[K');
      shown = false;
    },
  };
}

/** Lets signals such as Ctrl+C be handled during a long computation. */
export function yieldToSignals(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}
