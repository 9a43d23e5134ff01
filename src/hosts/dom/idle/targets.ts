import { AstirError, quote } from '../../../core/error.js';
import { findElements } from '../ambient/follow.js';

/** Idle does not follow a selector, so one that matches nothing now is a mistake. */
export function select(selector: string, within: ParentNode = document): Element[] {
  const found = findElements(selector, within);
  if (found.length) return found;
  throw new AstirError('unknown-name', `no element matches ${quote(selector)}`);
}

/** What a target stands for, as a list. Throws unless each item `fits`. */
export function listTargets<T>(
  target: unknown,
  fits: (item: unknown) => item is T,
  expected: string,
): T[] {
  const several = !fits(target) && Symbol.iterator in Object(target);
  const items =
    typeof target === 'string' ? select(target) : several ? [...(target as unknown[])] : [target];
  if (items.every(fits)) return [...new Set(items)];
  throw new AstirError('invalid-option', `found ${quote(target)}, expected ${expected}`);
}
