import { mix } from '../core/hash.js';
import { pow } from '../core/maths.js';

/** How many neighbours an element's rates are kept apart from. */
export const NEIGHBOURS = 4;
/** Where a heap of elements shares a cell, only the latest count, so that the work stays linear. */
const MOST_IN_A_CELL = 16;
/** Up to here, comparing with every earlier element is as quick as a grid, and exact. */
const FEW = 64;

/** The side of a cell that holds a few elements, and which axes are long enough to divide. */
function measure(places: Float32Array): [side: number, reach: number[]] {
  const lengths = [0, 1, 2].map((axis) => {
    let [low, high] = [Infinity, -Infinity];
    for (let at = axis; at < places.length; at += 3) {
      low = Math.min(low, places[at]);
      high = Math.max(high, places[at]);
    }
    return high - low;
  });
  // Taken as a line, a sheet and a block in turn: the true shape gives the widest spacing.
  let [volume, spacing] = [3 / places.length, 0];
  [...lengths]
    .sort((a, b) => b - a)
    .forEach((length, rank) => {
      volume *= length;
      spacing = Math.max(spacing, pow(volume, 1 / (rank + 1)));
    });
  return [1.5 * spacing || 1, lengths.map((length) => Number(length > 0))];
}

/**
 * Calls `visit` for each element from `first` on, with its nearest among those before it, nearest
 * first. `places` has x, y, z for each element. The list is reused.
 */
export function forEachWithNeighbours(
  places: Float32Array,
  first: number,
  visit: (index: number, neighbours: readonly number[]) => void,
): void {
  const count = places.length / 3;
  const [side, [reachX, reachY, reachZ]] = measure(places);
  // Chains of the elements in each hashed cell, latest first, counting from 1.
  const heads = new Int32Array(2 * count);
  const links = new Int32Array(count);
  const slotOf = (x: number, y: number, z: number): number =>
    mix(x + Math.imul(y, 0x9e3779b9) + Math.imul(z, 0x85ebca6b)) % heads.length;
  const nearest: number[] = [];
  const squares: number[] = [];

  const consider = (index: number, other: number): void => {
    let square = 0;
    for (let axis = 0; axis < 3; axis++) {
      const gap = places[index * 3 + axis] - places[other * 3 + axis];
      square += gap * gap;
    }
    let rank = nearest.length;
    if ((rank === NEIGHBOURS && square >= squares[--rank]) || nearest.includes(other)) return;
    for (; rank > 0 && square < squares[rank - 1]; rank--) {
      nearest[rank] = nearest[rank - 1];
      squares[rank] = squares[rank - 1];
    }
    nearest[rank] = other;
    squares[rank] = square;
  };

  const searchAround = (index: number, cellX: number, cellY: number, cellZ: number): void => {
    for (let z = cellZ - reachZ; z <= cellZ + reachZ; z++) {
      for (let y = cellY - reachY; y <= cellY + reachY; y++) {
        for (let x = cellX - reachX; x <= cellX + reachX; x++) {
          let link = heads[slotOf(x, y, z)];
          for (let left = MOST_IN_A_CELL; link && left; left--, link = links[link - 1]) {
            consider(index, link - 1);
          }
        }
      }
    }
  };

  for (let index = 0; index < count; index++) {
    const x = Math.floor(places[index * 3] / side) | 0;
    const y = Math.floor(places[index * 3 + 1] / side) | 0;
    const z = Math.floor(places[index * 3 + 2] / side) | 0;
    if (index >= first) {
      nearest.length = 0;
      const oldest = index < FEW ? 0 : index - NEIGHBOURS;
      for (let other = index - 1; other >= oldest; other--) consider(index, other);
      if (oldest) searchAround(index, x, y, z);
      visit(index, nearest);
    }
    const slot = slotOf(x, y, z);
    links[index] = heads[slot];
    heads[slot] = index + 1;
  }
}
