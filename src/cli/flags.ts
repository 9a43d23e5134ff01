import type { Command } from 'commander';
import { DEFAULT_LIMITS, type Limits } from '../core/options/limits.js';
import { parseOptions } from '../core/options/parse.js';
import type { Seed } from '../core/math/random.js';
import { whole, type Schema } from '../core/options/schema.js';
import { unknownName } from '../core/options/suggest.js';

/** The flags that every command with a result takes. */
export interface CommonFlags {
  readonly json?: boolean;
  readonly limit?: Partial<Limits>;
}

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** A parser for a numeric flag, with errors in the same words as an option's. */
export function numberFlag(flag: string, schema: Schema<number>): (text: string) => number {
  return (text) => parseOptions(schema, DECIMAL.test(text.trim()) ? Number(text) : text, [flag]);
}

/** `--seed 07` and `seed: 07` in a scene mean the same. */
export function seedFlag(text: string): Seed {
  return DECIMAL.test(text) && isFinite(Number(text)) ? Number(text) : text;
}

function addLimit(text: string, limits: Partial<Limits> = {}): Partial<Limits> {
  const [name, value = ''] = text.split('=');
  const names = Object.keys(DEFAULT_LIMITS);
  if (!names.includes(name)) throw unknownName('limit', name, names, { path: ['--limit'] });
  return { ...limits, [name]: numberFlag(`--limit ${name}`, whole(1))(value) };
}

export function withCommonFlags(command: Command): Command {
  return command
    .option('--json', 'print one JSON object')
    .option('--limit <name=N>', 'raise a limit on input; may be repeated', addLimit);
}
