import * as v from 'valibot';
import { parseOptions } from '../../../core/options/parse.js';
import { number, seed, text } from '../../../core/options/schema.js';
import { behaviourSchema } from '../../../idle/schema.js';
import type { PageIdleOptions } from './types.js';

/** Checks a behaviour with the page's own keys beside it, so that a misspelling finds either. */
export function parsePageOptions<Options extends PageIdleOptions>(
  options: Options,
  more: v.ObjectEntries,
): Options {
  const schema = behaviourSchema({
    seed: v.optional(seed()),
    persist: v.optional(text()),
    reducedMotion: v.optional(number(0, 1)),
    ...more,
  });
  return parseOptions(schema, options) as Options;
}
