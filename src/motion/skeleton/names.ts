export type Side = 'left' | 'right';

export interface ParsedName {
  readonly side: Side | undefined;
  /** The other words and numbers, in lower case. */
  readonly words: readonly string[];
}

const SIDES = new Map<string, Side>([
  ['l', 'left'],
  ['left', 'left'],
  ['r', 'right'],
  ['right', 'right'],
]);

/** ASF skeletons join the side to the bone with nothing between: `lfemur`. */
const JOINED_SIDE =
  /^([lr])(?=clavicle|humerus|radius|wrist|hand|finger|thumb|hip|femur|tibia|foot|toe)/;

/** Takes apart names such as `mixamorig:LeftForeArm`, `DEF-thigh.L` and `rShin`. */
export function parseName(name: string): ParsedName {
  const tokens = (
    name.replace(JOINED_SIDE, '$1 ').match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? []
  ).map((word) => word.toLowerCase());
  const marker = tokens.findLastIndex((word) => SIDES.has(word));
  return { side: SIDES.get(tokens[marker]), words: tokens.filter((_, at) => at !== marker) };
}

/** For each name, the index of its twin on the other side, or its own. */
export function pairSides(names: readonly string[]): number[] {
  const parsed = names.map(parseName);
  const twins = names.map((_, index) => index);
  // Some exporters end each name with a serial number, so a second pass does without it.
  for (const end of [undefined, -1]) {
    const waiting = new Map<string, number>();
    parsed.forEach(({ side, words }, index) => {
      if (!side || twins[index] !== index) return;
      if (end && !/^\d/.test(words.at(-1) ?? '')) return;
      const key = words.slice(0, end).join(' ');
      const otherKey = `${side === 'left' ? 'right' : 'left'} ${key}`;
      const other = waiting.get(otherKey);
      if (other === undefined) waiting.set(`${side} ${key}`, index);
      else [twins[index], twins[other]] = [other, index];
      waiting.delete(otherKey);
    });
  }
  return twins;
}

/** Numbers the repeats: `Head`, `Head_1`. Those that come first in `order` keep their names. */
export function makeUnique(
  names: readonly string[],
  order: Iterable<number> = names.keys(),
): string[] {
  const taken = new Set(names);
  const repeats = new Map<string, number>();
  const unique = [...names];
  for (const index of order) {
    const name = names[index];
    let serial = repeats.get(name) ?? 0;
    if (serial) {
      while (taken.has(`${name}_${serial}`)) serial++;
      taken.add((unique[index] = `${name}_${serial}`));
    }
    repeats.set(name, serial + 1);
  }
  return unique;
}
