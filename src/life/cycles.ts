import type { Rule } from './rule.js';
import { sameCells, saveTree, type SavedTree } from './tree/saved.js';
import type { Universe } from './universe.js';

/** Generations between looks. It has many factors, so most cycles show at the first. */
const STRIDE = 840n;
/** Cells. Larger grids are left to HashLife, as looking at them is dear. */
const LARGEST_GRID = 1 << 24;

function isSmall({ grid }: Rule): boolean {
  return !!grid && grid.width * grid.height > 0 && grid.width * grid.height <= LARGEST_GRID;
}

/**
 * Like `Universe.advance`. But a finite grid must come to repeat itself, and once it has (found by
 * Brent's method), the whole cycles that remain are skipped.
 */
export function* advanceFar(universe: Universe, generations: bigint): Generator<bigint> {
  let left = generations;
  let mark: SavedTree | undefined;
  let [sinceMark, window] = [0n, STRIDE];
  while (isSmall(universe.rule) && left > 2n * STRIDE) {
    yield* universe.advance(STRIDE);
    left -= STRIDE;
    sinceMark += STRIDE;
    const now = saveTree(universe.tree());
    if (mark && sameCells(mark, now)) {
      yield left - (left % sinceMark);
      left %= sinceMark;
      break;
    }
    if (sinceMark === window) [mark, sinceMark, window] = [now, 0n, window * 2n];
  }
  yield* universe.advance(left);
}
