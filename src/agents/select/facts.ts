import type { Range } from '../../core/options/schema.js';

/** Something that an agent holds true. One that was never set counts as `false`, 0 or `''`. */
export type Fact = boolean | number | string;
export type Facts = Readonly<Record<string, Fact>>;
/** For each fact, the value that it must have, or the range in which a number must lie. */
export type FactTests = Readonly<Record<string, Fact | Range>>;

export function factOf(facts: Facts, name: string): Fact | undefined {
  return Object.hasOwn(facts, name) ? facts[name] : undefined;
}

export function passes(fact: Fact | undefined, test: Fact | Range): boolean {
  if (typeof test !== 'object') return fact === undefined ? !test : fact === test;
  const amount = fact ?? 0;
  return typeof amount === 'number' && amount >= test[0] && amount <= test[1];
}

export function allPass(facts: Facts, tests: FactTests): boolean {
  for (const name in tests) if (!passes(factOf(facts, name), tests[name])) return false;
  return true;
}

/** What a step leaves behind. */
export interface Effects {
  readonly gives?: Facts | undefined;
  readonly adds?: Readonly<Record<string, number>> | undefined;
}

export function applyEffects(facts: Record<string, Fact>, { gives, adds = {} }: Effects): void {
  Object.assign(facts, gives);
  for (const name in adds) facts[name] = (Number(factOf(facts, name)) || 0) + adds[name];
}
