import { log, pow } from '../../core/math/scalar.js';
import { spreadOf } from '../tree/measure.js';
import type { Tree } from '../tree/tree.js';

/** The size of a pattern, some generations into a run. */
export interface Look {
  readonly generation: number;
  /** Leaves with cells in them. */
  readonly area: number;
  /** How many of those differ. It levels off in anything that is built, however that grows. */
  readonly variety: number;
  /** As a tree, where whatever repeats is stored once. */
  readonly bytes: number;
}

/** The tree's store must hold no garbage. */
export function lookAt({ store, root }: Tree, generation: number): Look {
  const area = spreadOf(store, root);
  return { generation, area, variety: store.leafCount - 1, bytes: store.bytes };
}

/**
 * A measure at the last look and at three earlier times, each half as far into the run as the one
 * before, or nothing if the looks do not go back so far. Between looks it follows a power of time.
 */
export function halvings(looks: readonly Look[], key: 'area' | 'variety'): number[] | undefined {
  const now = looks[looks.length - 1].generation;
  if (looks[0].generation > now / 8) return undefined;
  return [now, now / 2, now / 4, now / 8].map((generation) => {
    const at = looks.findLastIndex((look) => look.generation <= generation);
    const [from, to] = [looks[at], looks.at(at + 1)];
    if (!to) return from[key];
    const share = log(generation / from.generation) / log(to.generation / from.generation);
    return from[key] * pow(to[key] / from[key], share);
  });
}

/** For each doubling of time, latest first, the power of time that the sizes followed. */
export function powersOf(sizes: readonly number[]): number[] {
  return sizes.slice(1).map((earlier, at) => log(sizes[at] / earlier) / Math.LN2);
}
