import { useState } from 'react';
import { mapValues } from '../../core/records.js';

function isPlain(value: unknown): value is Record<string, unknown> {
  return Array.isArray(value) || (!!value && Object.getPrototypeOf(value) === Object.prototype);
}

/** Functions count as the same: one written in a component is new on every render. */
function isSame(a: unknown, b: unknown): boolean {
  if (a instanceof URL && b instanceof URL) return a.href === b.href;
  if (typeof a === 'function' && typeof b === 'function') return true;
  if (!isPlain(a) || !isPlain(b)) return Object.is(a, b);
  return Object.keys({ ...a, ...b }).every((key) => isSame(a[key], b[key]));
}

/** The same object for as long as its content is the same, so that options can be written inline. */
export function useStable<Value>(value: Value): Value {
  const [kept, keep] = useState({ value });
  if (isSame(kept.value, value)) return kept.value;
  keep({ value });
  return value;
}

/** The keys of nested options, without their values. */
export function shapeOf(options: unknown): unknown {
  if (!isPlain(options) || Array.isArray(options)) return options === undefined ? undefined : true;
  return mapValues(options, shapeOf);
}
