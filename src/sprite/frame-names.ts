/** Characters. A longer name is not searched for parts, which would take quadratic time. */
const MAX_NAME_LENGTH = 300;

/** A frame's name without its extension, cut before the number that ends it. */
export interface FrameName {
  readonly stem: string;
  readonly number: number | undefined;
  /** The stem and the number together, as they were written. */
  readonly whole: string;
}

export function splitName(name: string): FrameName {
  const whole = name.replace(/\.[a-z]{3,8}$/i, '');
  const digits = /\d{1,15}$/.exec(whole)?.[0] ?? '';
  const stem = whole.slice(0, whole.length - digits.length);
  return { stem, number: digits ? Number(digits) : undefined, whole };
}

/** `walk_` gives `walk`. */
export function withoutSeparator(stem: string): string {
  return stem.replace(/[-_ ./:]$/, '');
}

/** Each way to cut a name at a separator, from the left. */
export function cutsOf(name: string): (readonly [before: string, after: string])[] {
  if (name.length > MAX_NAME_LENGTH) return [];
  const separators = [...name.matchAll(/[-_ ./:#]/g)];
  return separators.map(({ index }) => [name.slice(0, index), name.slice(index + 1)]);
}

/** How many of these rising numbers are less than a limit. */
export function countBelow(numbers: readonly number[], limit: number): number {
  let [low, high] = [0, numbers.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (numbers[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A path or address without its query. One that holds its data has no name. */
export function withoutQuery(path: string): string {
  return /^(data|blob):/.test(path) ? '' : path.replace(/\?.*/s, '');
}

/** The clip that a whole file stands for: `art/walk.gif?v=2` gives `walk`. */
export function stemOf(path: string): string {
  const name = withoutQuery(path).split(/[\\/]/).pop() ?? '';
  return splitName(name).whole || 'default';
}
