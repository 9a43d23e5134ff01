import * as v from 'valibot';
import { parseOptions } from '../core/options/parse.js';
import { flag, MAX_NUMBER, number, object, whole } from '../core/options/schema.js';
import type { PathOptions } from './navigator.js';

export type PathSettings = Required<PathOptions>;

export const NO_BUDGET: number = MAX_NUMBER;

/** Why a search fell short. */
export const REASONS = {
  exhausted: 'no open way leads to the goal',
  spent: 'the search used up its budget',
  solid: 'the goal is inside a wall, or too near one; the option within lets a route end near it',
};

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
