import { hashUnit } from '../../core/hash.js';
import { eachCell, LEAF_SIDE, leafCell, occupiedRow } from '../tree/leaf.js';
import { roughPopulation } from '../tree/measure.js';
import type { NodeStore } from '../tree/store.js';
import { sideOf, type Tree } from '../tree/tree.js';

const SAMPLES = 20_000;
/** Standard errors taken off the estimate, so that it is too high once in a billion patterns. */
const CAUTION = 6;
/** The most that one cell adds: a new row, a gap of nine digits and a run. */
const MOST_CELL_BYTES = 12;

/** A node whose corner is the origin. `side` is in cells. */
interface Square {
  readonly store: NodeStore;
  readonly node: number;
  readonly side: number;
}

type Cell = readonly [x: number, y: number, state: number];

/** The cell with this many before it, in the tree's own order. */
function nthCell({ store, node, side }: Square, rank: number): Cell {
  let [left, top] = [0, 0];
  while (side > LEAF_SIDE) {
    let at = 0;
    for (; rank >= roughPopulation(store, store.child(node, at)); at++)
      rank -= roughPopulation(store, store.child(node, at));
    [node, side] = [store.child(node, at), side / 2];
    left += (at & 1) * side;
    top += (at >> 1) * side;
  }
  let found: Cell = [0, 0, 0];
  eachCell(store.leaf(node), (x, y, state) => {
    if (rank-- === 0) found = [left + x, top + y, state];
  });
  return found;
}

/** The last cell in row `y` that is left of `x` and not dead. */
function cellBefore({ store, node, side }: Square, x: number, y: number): Cell | undefined {
  const search = (at: number, size: number, left: number, row: number): Cell | undefined => {
    if (!at || left >= x) return undefined;
    if (size === LEAF_SIDE) {
      const leaf = store.leaf(at);
      const bits = occupiedRow(leaf, row) & ((1 << Math.min(LEAF_SIDE, x - left)) - 1);
      const column = 31 - Math.clz32(bits);
      return bits ? [left + column, y, leafCell(leaf, column, row)] : undefined;
    }
    const half = size / 2;
    const west = row < half ? 0 : 2;
    return (
      search(store.child(at, west + 1), half, left + half, row % half) ??
      search(store.child(at, west), half, left, row % half)
    );
  };
  return search(node, side, 0, y);
}

/** No more than a cell adds: the gap and letter of a run that it starts, or a digit of the count. */
function bytesOfCell(square: Square, [x, y, state]: Cell): number {
  const continues = (before: Cell | undefined, at: number): boolean =>
    before?.[0] === at - 1 && before[2] === state;
  const before = cellBefore(square, x, y);
  if (continues(before, x)) return continues(cellBefore(square, x - 1, y), x - 1) ? 0 : 1;
  const gap = before ? x - before[0] - 1 : x;
  return (before || !y ? 0 : 1) + (gap > 1 ? `${gap}`.length + 1 : gap) + 1;
}

/**
 * Bytes that a pattern's RLE is sure to take, judged from a sample of its cells, or 0 if it cannot
 * pass `limit`. Writing would take a minute to find that out. The cells lie as for `scanRows`.
 */
export function leastRleBytes({ store, root, level }: Tree, limit: number): number {
  const population = roughPopulation(store, root);
  if (population < SAMPLES || population * MOST_CELL_BYTES <= limit) return 0;
  const square = { store, node: store.child(root, 3), side: Number(sideOf(level - 1)) };
  let [sum, squares] = [0, 0];
  for (let sample = 0; sample < SAMPLES; sample++) {
    const bytes = bytesOfCell(
      square,
      nthCell(square, Math.floor(hashUnit(0, sample) * population)),
    );
    sum += bytes;
    squares += bytes * bytes;
  }
  const mean = sum / SAMPLES;
  const error = Math.sqrt((squares / SAMPLES - mean * mean) / SAMPLES);
  return Math.floor(population * (mean - CAUTION * error));
}
