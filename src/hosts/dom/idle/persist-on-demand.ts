import type { Idle } from '../../../idle/idle.js';

/** `resume`, loaded only by a page that gives `persist` a name. */
export async function resumeOnDemand(idle: Idle, name?: string): Promise<(() => void) | undefined> {
  return name === undefined ? undefined : (await import('./persist.js')).resume(idle, name);
}
