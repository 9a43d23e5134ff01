import { messageOf, quote } from '../../../core/error.js';
import type { Snapshot } from '../../../core/sim/snapshot.js';
import type { Idle } from '../../../idle/idle.js';

/** Version 1 stored its snapshot under a hash of the rules. */
function snapshotIn(stored: string): Snapshot {
  const data = JSON.parse(stored) as Snapshot | Record<string, Snapshot>;
  return ('format' in data ? data : Object.values(data)[0]) as Snapshot;
}

/**
 * Restores a character from `localStorage`, and returns a function that saves it there. A page must
 * work without its past, so what goes wrong is told to the console and nothing is thrown.
 */
export function resume(idle: Idle, name: string): () => void {
  const key = `astir:idle:${name}`;
  const warn = (problem: string): void => console.warn(`Astir: persist ${quote(name)} ${problem}`);
  const store = (key: string, text: string): boolean => {
    try {
      localStorage.setItem(key, text);
      return true;
    } catch (error) {
      warn(`cannot be stored: ${messageOf(error)}`);
      return false;
    }
  };

  let stored: string | null = null;
  try {
    stored = localStorage.getItem(key);
    if (stored !== null) {
      const { dropped } = idle.restore(snapshotIn(stored));
      if (dropped.length) warn(`dropped ${dropped.join('; ')}`);
      // Whatever asked for a hold went with the last page.
      idle.hold(null);
    }
  } catch (error) {
    // The next save would overwrite it, and a later release may well be able to read it.
    const aside = `astir:idle-refused:${name}`;
    const isKept = stored !== null && store(aside, stored);
    warn(`starts afresh: ${messageOf(error)}${isKept ? `. The save is kept as ${aside}` : ''}`);
  }
  return (): void => void store(key, JSON.stringify(idle.snapshot()));
}
