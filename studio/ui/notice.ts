import { messageOf } from '../../src/core/error.js';
import { part } from './dom.js';

/** Milliseconds on show: a moment to notice it, and then a slow reader's pace. */
const NOTICING = 2500;
const PER_CHARACTER = 60;

/** Shows a passing message, which screen readers also speak. */
export function notify(message: string): void {
  const text = new Text(message);
  part('notice').replaceChildren(text);
  setTimeout(() => text.remove(), NOTICING + message.length * PER_CHARACTER);
}

/** Does what the user asked for, and tells them if it fails. */
export function attempt(task: () => Promise<unknown>): void {
  task().catch((error: unknown) => notify(messageOf(error)));
}
