import { hashData } from '../../../core/sim/packing.js';
import type { Snapshot } from '../../../core/sim/snapshot.js';
import type { Idle } from '../../../idle/idle.js';

/**
 * Restores a character from `localStorage`, and returns a function that saves it there. A page must
 * work without its past, so storage that is blocked, full, damaged or of other rules is passed over.
 */
export function resume(idle: Idle, name: string, rules: unknown): () => void {
  const key = `astir:idle:${name}`;
  const stamp = hashData(rules);
  try {
    const stored = JSON.parse(localStorage.getItem(key) ?? '{}') as Record<string, Snapshot>;
    idle.restore(stored[stamp]);
    // Whatever asked for a hold went with the last page.
    idle.hold(null);
  } catch {
    // It starts afresh.
  }
  return (): void => {
    try {
      localStorage.setItem(key, JSON.stringify({ [stamp]: idle.snapshot() }));
    } catch {
      // The next load starts afresh.
    }
  };
}
