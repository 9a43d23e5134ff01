import { AstirError, quote } from '../core/error.js';
import type { Field } from './field.js';
import type { Signal } from './signal.js';

/** A rare event's name is also its channel's, so it must be one that a scene can address. */
export function checkNames(field: Field): Field {
  const isTaken = (signal: Signal): boolean =>
    /^parallax[XY]$|\./.test(signal.name) ||
    field.signals.some((other) => other !== signal && other.name === signal.name);
  const name = field.rare.find(({ signals }) => signals.some(isTaken))?.name;
  if (name === undefined) return field;
  const reason = `found ${quote(name)}, expected a name with no dot that no other channel has`;
  throw new AstirError('invalid-option', reason, { path: ['rarely', name] });
}
