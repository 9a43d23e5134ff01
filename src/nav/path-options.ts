import * as v from 'valibot';
import { parseOptions } from '../core/options.js';
import { flag, LARGEST_NUMBER, number, object, whole } from '../core/schema.js';
import type { PathOptions } from './navigator.js';

export type PathSettings = Required<PathOptions>;

export const NO_BUDGET: number = LARGEST_NUMBER;

const SCHEMA = object({
  radius: v.optional(number(0), 0),
  within: v.optional(number(0), 0),
  smooth: v.optional(flag(), true),
  partial: v.optional(flag(), false),
  budget: v.optional(whole(1), NO_BUDGET),
});

export function parsePathOptions(options: PathOptions = {}): PathSettings {
  return parseOptions(SCHEMA, options);
}
