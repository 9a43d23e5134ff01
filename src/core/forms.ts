/**
 * An option checker for a system with a download budget, in a quarter of valibot's bytes. Options
 * are declared once over `Forms`; `form-schemas.ts` makes valibot's schemas from the same words.
 */
import { AstirError, quote, type ErrorCode, type OptionPath } from './error.js';
import { MAX_NUMBER } from './options/schema.js';
import { suggest, unknownName } from './options/suggest.js';

/** Says what it expected, if the value is of another form. Throws for a fault inside the value. */
type Rule<T> = (value: T, path: OptionPath) => string | false | void;
export type Form = Rule<unknown>;

/** The words in which options are declared. */
export interface Forms<F> {
  readonly number: (min?: number, max?: number, whole?: boolean) => F;
  /** `[min, max]`, or one number for both. */
  readonly range: (end: F) => F;
  readonly text: F;
  readonly flag: F;
  readonly oneOf: (...words: string[]) => F;
  readonly list: (item: F) => F;
  /** An object whose keys the user chooses. */
  readonly named: (value: F, key?: F) => F;
  /** An object with fixed keys. */
  readonly object: (entries: Readonly<Record<string, F>>, ...required: string[]) => F;
  readonly either: (...forms: F[]) => F;
  /** Adds a rule for values that have the form. */
  readonly such: <T>(form: F, rule: Rule<T>) => F;
}

export function invalid(
  reason: string,
  path: OptionPath,
  code: ErrorCode = 'invalid-option',
): AstirError {
  return new AstirError(code, reason, { path });
}

export function verify(form: Form, value: unknown, path: OptionPath = [], code?: ErrorCode): void {
  const expected = form(value, path);
  if (expected) throw invalid(`found ${quote(value)}, expected ${expected}`, path, code);
}

/** Checks options, and returns a copy without the keys that are undefined. */
export function accept<Options>(form: Form, options: Options): Options {
  verify(form, options);
  return JSON.parse(JSON.stringify(options)) as Options;
}

/** The value under a name that the user wrote. */
export function lookUp<T>(
  what: string,
  known: Readonly<Record<string, T>>,
  name: string,
  path?: OptionPath,
): T {
  if (typeof name === 'string' && Object.hasOwn(known, name)) return known[name];
  throw unknownName(what, name, Object.keys(known), { path });
}

const record: Form = (value) =>
  (typeof value !== 'object' || !value || Symbol.iterator in value) && 'a plain object';

export const text: Form = (value) => typeof value !== 'string' && 'text';
export const flag: Form = (value) => typeof value !== 'boolean' && 'true or false';

export function such<T>(form: Form, rule: Rule<T>): Form {
  return (value, path) => form(value, path) || rule(value as T, path);
}

export function either(...forms: Form[]): Form {
  return (value, path) =>
    forms.every((form) => form(value, path)) && forms.map((form) => form(value, path)).join(' or ');
}

export function number(min = 0, max: number = MAX_NUMBER, whole?: boolean): Form {
  return (value) =>
    !(typeof value === 'number' && value >= min && value <= max && !(whole && value % 1)) &&
    `a ${whole ? 'whole ' : ''}number from ${min} to ${max}`.replace(/0{15}/g, 'e15');
}

function range(end: Form): Form {
  return (value, path) => {
    const [min, max] = (
      Array.isArray(value) && value.length === 2 ? value : [value, value]
    ) as number[];
    const expected = end(min, path) || end(max, path);
    // Thrown, since no other form of an `either` can be what was meant.
    verify(() => !expected && min > max && 'the lower end first', value, path);
    return expected && `${expected} or a range [min, max]`;
  };
}

function oneOf(...words: string[]): Form {
  return (value) => !words.includes(value as string) && `a known word. ${suggest(value, words)}`;
}

function list(item: Form): Form {
  return (value, path) => {
    if (!Array.isArray(value)) return 'a list';
    for (const [key, inner] of value.entries()) verify(item, inner, [...path, key]);
    return false;
  };
}

export function named(item: Form, name: Form = text): Form {
  return such(record, (value: object, path) => {
    for (const [key, inner] of Object.entries(value)) {
      verify(name, key, [...path, key]);
      verify(item, inner, [...path, key]);
    }
  });
}

export function object(entries: Readonly<Record<string, Form>>, ...required: string[]): Form {
  return such(record, (value: Record<string, unknown>, path) => {
    // A misspelt key comes first, since it also leaves its right spelling missing.
    for (const key of [...Object.keys(value), ...required]) {
      const form = lookUp('key', entries, key, [...path, key]);
      if (value[key] !== undefined || required.includes(key))
        verify(form, value[key], [...path, key]);
    }
  });
}

export const FORMS: Forms<Form> = {
  number,
  range,
  text,
  flag,
  oneOf,
  list,
  named,
  object,
  either,
  such,
};
