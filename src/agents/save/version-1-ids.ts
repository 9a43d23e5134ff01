/** Version 1 did not say which ids the options gave to each kind, so they are worked out. */
import type { Population } from '../population.js';
import { rangeOf, type IdRange } from './saved-world.js';

export interface SavedThing {
  readonly id: number;
  readonly kind: string;
  readonly isAgent: boolean;
}

interface Run {
  readonly kind: string;
  readonly first: number;
  end: number;
}

/** The options made each kind in one run, agents first. Whatever breaks that order was added. */
function runsOf(things: readonly SavedThing[]): Run[] {
  const runs = new Map<string, Run>();
  let last: SavedThing | undefined;
  for (const thing of things) {
    const { id, kind, isAgent } = thing;
    const run = runs.get(kind);
    if (last && kind !== last.kind && (run || (isAgent && !last.isAgent))) break;
    if (run) run.end = id + 1;
    else runs.set(kind, { kind, first: id, end: id + 1 });
    last = thing;
  }
  return [...runs.values()];
}

/** `things` are in order of id. Gaps are things that were removed. Only a program can `add`. */
export function guessRanges(
  things: readonly SavedThing[],
  nextId: number,
  population: Population,
  canAdd: boolean,
): Map<string, IdRange> {
  const { births, layout, world } = population;
  const isAsToday =
    (canAdd ? nextId >= births.length : nextId === births.length) &&
    things.every(({ id, kind }) => id >= births.length || births[id].kind === kind);
  if (isAsToday)
    return new Map([...layout.stock.keys()].map((kind) => [kind, rangeOf(population, kind)]));

  const ranges = new Map<string, IdRange>();
  const runs = runsOf(things);
  const usedUp = [...world.objectKinds.keys()].filter(
    (kind) => !runs.some((run) => run.kind === kind),
  );
  let next = 0;
  const give = (kind: string, end: number): void => {
    ranges.set(kind, { first: next, count: end - next });
    next = end;
  };
  const fillGap = (end: number): void => {
    for (const kind of usedUp) {
      const { count } = rangeOf(population, kind);
      if (!ranges.has(kind) && next + count <= end) give(kind, next + count);
    }
  };
  runs.forEach(({ kind, first, end }, index) => {
    const count = layout.stock.get(kind)?.count ?? end - first;
    fillGap(Math.min(first, end - count));
    // A gap after the run goes to the next kind first, as far as that falls short of its count.
    const after = runs.at(index + 1);
    const limit = after
      ? Math.min(after.first, after.end - rangeOf(population, after.kind).count)
      : (things.find(({ id }) => id >= end)?.id ?? nextId);
    // Those beyond the count of the last kind may have been added, and must not be lost.
    const least = canAdd && index === runs.length - 1 ? next : end;
    give(kind, Math.max(least, Math.min(limit, next + count)));
  });
  fillGap(things.find(({ id }) => id >= next)?.id ?? nextId);
  return ranges;
}
