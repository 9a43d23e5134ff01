import { AstirError, quote, type ErrorPlace } from './error.js';

const LONGEST_COMPARED = 64;
const MOST_LISTED = 24;

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      next.push(Math.min(row[j] + Number(a[i] !== b[j]), row[j + 1] + 1, next[j] + 1));
    }
    row = next;
  }
  return row[b.length];
}

/** The end of a message about an unknown name: the nearest valid one, then the choices. */
export function suggest(found: string, valid: Iterable<string>): string {
  const names = [...valid];
  if (!names.length) return 'There are none.';
  const fold = (name: string): string => name.slice(0, LONGEST_COMPARED).toLowerCase();
  let nearest = '';
  let least = Math.max(2, fold(found).length / 2) + 0.5;
  for (const name of names) {
    const distance = editDistance(fold(found), fold(name));
    if (distance < least) [nearest, least] = [name, distance];
  }
  const listed = names.slice(0, MOST_LISTED).join(', ') + (names.length > MOST_LISTED ? ', …' : '');
  return `${nearest && `Did you mean ${quote(nearest)}? `}Expected one of: ${listed}.`;
}

/** The error for a clip, actor, joint or the like that does not exist. */
export function unknownName(
  what: string,
  found: string,
  valid: Iterable<string>,
  place?: ErrorPlace,
): AstirError {
  const reason = `unknown ${what} ${quote(found)}. ${suggest(found, valid)}`;
  return new AstirError('unknown-name', reason, place);
}
