import * as v from 'valibot';
import { AstirError, quote, type OptionPath } from '../error.js';
import { UNKNOWN_KEY } from './schema.js';

interface Fault {
  readonly issue: v.BaseIssue<unknown>;
  readonly path: OptionPath;
}

/** A union fails once for each of its forms; the form that the value got furthest into is meant. */
function faultsOf(issues: readonly v.BaseIssue<unknown>[], parent: OptionPath): Fault[] {
  return issues.flatMap((issue) => {
    const path = [...parent, ...(issue.path ?? []).map(({ key }) => key as string | number)];
    const inner = faultsOf(issue.issues ?? [], path).filter(
      (fault) => fault.path.length > path.length || fault.issue.kind === 'validation',
    );
    return inner.length ? inner : [{ issue, path }];
  });
}

/**
 * Checks options and fills in defaults. A schema's messages say what was expected, as a phrase.
 * `path` leads to `input`, for the error.
 */
export function parseOptions<S extends v.GenericSchema>(
  schema: S,
  input: unknown,
  path: OptionPath = [],
): v.InferOutput<S> {
  const result = v.safeParse(schema, input, { abortPipeEarly: true });
  if (result.success) return result.output;
  const faults = faultsOf(result.issues, path);
  // A misspelt key also leaves its right spelling missing, and is the cause of that.
  const misspelt = faults.find(({ issue }) => issue.message.startsWith(UNKNOWN_KEY));
  if (misspelt)
    throw new AstirError('unknown-key', misspelt.issue.message, { path: misspelt.path });
  const [{ issue, path: faultPath }] = faults;
  // valibot's own wording already says what it found.
  const reason = issue.message.startsWith('Invalid ')
    ? issue.message
    : `found ${quote(issue.input)}, expected ${issue.message}`;
  throw new AstirError('invalid-option', reason, { path: faultPath });
}
