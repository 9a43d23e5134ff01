import type { IdleEvent } from './types.js';

/**
 * What is worth telling of the calls made since the last step. A clip that one call began and another
 * ended was never shown, and a refusal or a rest need be told only once.
 */
export function withoutUnseen(events: readonly IdleEvent[]): IdleEvent[] {
  const kept = new Map<string, IdleEvent>();
  for (const event of events) {
    const keyOf = (type: string): string =>
      JSON.stringify([type, event.index, event.layer, event.name]);
    if (event.type === 'end' && kept.delete(keyOf('start'))) continue;
    kept.delete(keyOf(event.type));
    kept.set(keyOf(event.type), event);
  }
  return [...kept.values()];
}
