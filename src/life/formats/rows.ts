import { LEAF_SIDE, leafCell, lowestBit, occupiedRow, type Leaf } from '../tree/leaf.js';
import { sideOf, type Tree } from '../tree/tree.js';

type Strip = readonly (readonly [x: number, node: number])[];

/**
 * Visits the cells that are not dead, in reading order. The tree's cells lie right of and below
 * the origin, within a billion.
 */
export function scanRows(tree: Tree, visit: (x: number, y: number, state: number) => void): void {
  const { store } = tree;
  const scanLeaves = (leaves: readonly (readonly [number, Leaf])[], top: number): void => {
    for (let y = 0; y < LEAF_SIDE; y++) {
      for (const [left, leaf] of leaves) {
        for (let bits = occupiedRow(leaf, y); bits; bits &= bits - 1) {
          const x = lowestBit(bits);
          visit(left + x, top + y, leaf.planes > 1 ? leafCell(leaf, x, y) : 1);
        }
      }
    }
  };
  /** A strip is the nodes of one size, side by side. */
  const scan = (strip: Strip, top: number, side: number): void => {
    if (!strip.length) return;
    if (side === LEAF_SIDE)
      return scanLeaves(
        strip.map(([x, node]) => [x, store.leaf(node)]),
        top,
      );
    for (const lower of [0, 1]) {
      const halves: [number, number][] = [];
      for (const [x, node] of strip) {
        const [west, east] = [store.child(node, 2 * lower), store.child(node, 2 * lower + 1)];
        if (west) halves.push([x, west]);
        if (east) halves.push([x + side / 2, east]);
      }
      scan(halves, top + (lower * side) / 2, side / 2);
    }
  };
  const southEast = store.child(tree.root, 3);
  scan(southEast ? [[0, southEast]] : [], 0, Number(sideOf(tree.level - 1)));
}
