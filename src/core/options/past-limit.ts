/** What idle needs of the limits, apart from the rest so that a page downloads no more. */
import { AstirError, type ErrorPlace } from '../error.js';

export const MAX_AGENTS = 200_000;

export function pastLimit(
  name: string,
  limit: number,
  amount: number,
  what: string,
  place?: ErrorPlace,
): AstirError {
  return new AstirError(
    'limit-exceeded',
    `${amount.toLocaleString('en')} ${what} is past the limit of ${limit.toLocaleString('en')}. ` +
      `Raise it with the option limits.${name}, or --limit ${name}=N`,
    place,
  );
}
