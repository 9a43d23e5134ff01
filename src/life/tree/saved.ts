import { invalidSave } from '../../core/sim/snapshot.js';
import { MAX_POWER } from '../box.js';
import { LEAF_LEVEL } from './leaf.js';
import { BRANCH_WORDS, NodeStore } from './store.js';
import { compact, MIN_LEVEL, type Tree } from './tree.js';

/** A tree as plain data. Equal cells give equal data, whatever engine held them. */
export interface SavedTree {
  readonly planes: number;
  readonly level: number;
  readonly leaves: Int32Array;
  /** Four children for each branch. Children come first, so the root is last. */
  readonly branches: Int32Array;
}

/** Growth can take a pattern a little past the largest coordinate that may be named. */
const MAX_LEVEL = MAX_POWER + 8;
const MAX_PLANES = 9;

export function saveTree(tree: Tree): SavedTree {
  const { store, level } = compact(tree);
  return {
    planes: store.planes,
    level,
    leaves: store.leaves.subarray(store.leafWords, store.leafCount * store.leafWords),
    branches: new Int32Array((store.branchCount - 1) * 4).map(
      (_, at) => store.branches[((at >> 2) + 1) * BRANCH_WORDS + (at & 3)],
    ),
  };
}

export function sameCells(a: SavedTree, b: SavedTree): boolean {
  const same = (x: Int32Array, y: Int32Array): boolean =>
    x.length === y.length && x.every((word, at) => word === y[at]);
  return a.level === b.level && same(a.leaves, b.leaves) && same(a.branches, b.branches);
}

export function openTree({ planes, level, leaves, branches }: SavedTree, limit: number): Tree {
  const require = (holds: boolean): void => {
    if (!holds) throw invalidSave('the cells in the save do not form a tree');
  };
  require(planes >= 1 && planes <= MAX_PLANES && level >= MIN_LEVEL && level <= MAX_LEVEL);
  const store = new NodeStore(planes, limit);
  require(leaves.length % store.leafWords === 0 && branches.length % 4 === 0);
  for (let at = 0; at < leaves.length; at += store.leafWords) {
    store.draft.words.set(leaves.subarray(at, at + store.leafWords));
    require(store.addLeaf() === -1 - at / store.leafWords);
  }
  const levels = new Int32Array(branches.length / 4 + 1);
  let root = 0;
  for (let at = 0; at < branches.length; at += 4) {
    const node = ++root;
    const joined = store.joinEach((quadrant) => {
      const child = branches[at + quadrant];
      if (!child) return 0;
      const parentLevel = (child < 0 ? LEAF_LEVEL : levels[child]) + 1;
      require(child < node && -child < store.leafCount);
      require((levels[node] ||= parentLevel) === parentLevel);
      return child;
    });
    require(joined === node);
  }
  require(!root || levels[root] === level);
  return { store, root, level };
}
