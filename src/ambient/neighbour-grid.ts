/**
 * A spatial hash that is filled as it is asked, so an element sees only those before it. It is
 * approximate: it reads the cells around an element, whatever else shares their slots, and only the
 * latest in each. What it finds decides a seed's periods, so core's exact index cannot replace it.
 */
import { mix } from '../core/math/hash.js';
import { pow } from '../core/math/scalar.js';
import { NEIGHBOURS, RECENT, recentSearch, type Search } from './neighbours.js';

/** Where a heap of elements shares a cell, only the latest count, so that the work stays linear. */
const MAX_IN_A_CELL = 16;

/** The side of a cell that holds a few elements, and 1 for each axis that has any length. */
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
  for (const [rank, length] of [...lengths].sort((a, b) => b - a).entries()) {
    volume *= length;
    spacing = Math.max(spacing, pow(volume, 1 / (rank + 1)));
  }
  return [1.5 * spacing || 1, lengths.map((length) => Number(length > 0))];
}

/** The plain search for as long as that is exact, and then a hashed grid, which suits millions. */
export const gridSearch: Search = (places) => {
  const count = places.length / 3;
  const plain = recentSearch(places);
  if (count <= RECENT) return plain;
  const [side, [reachX, reachY, reachZ]] = measure(places);
  // Chains of the elements in each slot, latest first, counting from 1.
  const heads = new Int32Array(2 * count);
  const links = new Int32Array(count);
  let filed = 0;
  const cellOf = (index: number, axis: number): number =>
    Math.floor(places[3 * index + axis] / side) | 0;
  const slotOf = (x: number, y: number, z: number): number =>
    mix(x + Math.imul(y, 0x9e3779b9) + Math.imul(z, 0x85ebca6b)) % heads.length;
  const offerSlot = (slot: number, offer: (other: number) => void): void => {
    let link = heads[slot];
    for (let left = MAX_IN_A_CELL; link && left; left--, link = links[link - 1]) offer(link - 1);
  };

  return (index, offer) => {
    if (index < RECENT) return plain(index, offer);
    for (; filed < index; filed++) {
      const slot = slotOf(cellOf(filed, 0), cellOf(filed, 1), cellOf(filed, 2));
      links[filed] = heads[slot];
      heads[slot] = filed + 1;
    }
    for (let back = 1; back <= NEIGHBOURS; back++) offer(index - back);
    const [cellX, cellY, cellZ] = [cellOf(index, 0), cellOf(index, 1), cellOf(index, 2)];
    for (let z = cellZ - reachZ; z <= cellZ + reachZ; z++) {
      for (let y = cellY - reachY; y <= cellY + reachY; y++) {
        for (let x = cellX - reachX; x <= cellX + reachX; x++) offerSlot(slotOf(x, y, z), offer);
      }
    }
  };
};
