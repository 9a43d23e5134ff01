/** Whole-tree edits. Each takes time in step with the distinct nodes, not with the cells. */
import type { Box } from '../box.js';
import { allocate, checkMemory } from '../memory.js';
import { eachCell, LEAF_LEVEL, LEAF_SIDE, occupiedWord, paintRow, PLANE_WORDS } from './leaf.js';
import type { NodeStore } from './store.js';
import { emptyTree, expand, extentOf, replaceNode, shrink, sideOf, type Tree } from './tree.js';

/** What a Map spends on an entry and its key. */
const MEMO_BYTES = 96;

/** Results by key, within a store's limit on memory. */
class Memo {
  readonly #known = new Map<string | number, number>();
  readonly #store: NodeStore;

  constructor(store: NodeStore) {
    this.#store = store;
  }

  get(key: string | number, make: () => number): number {
    const known = this.#known.get(key);
    if (known !== undefined) return known;
    const made = make();
    checkMemory(this.#store.bytes + this.#known.size * MEMO_BYTES, this.#store.limit);
    allocate(() => this.#known.set(key, made));
    return made;
  }
}

/** The leaf whose corner is at (x, y) within four leaves. */
function leafWithin(store: NodeStore, quad: readonly number[], x: number, y: number): number {
  const { leaves, leafWords, draft } = store;
  const rowOf = (plane: number, row: number): number => {
    const [at, pair, half] = [plane + (row & 7), (row >> 4) * 2, (row & 8) * 2];
    const west = (leaves[at - quad[pair] * leafWords] >>> half) & 0xffff;
    const east = leaves[at - quad[pair + 1] * leafWords] >>> half;
    return ((west | (east << 16)) >>> x) & 0xffff;
  };
  for (let word = 0; word < leafWords; word++) {
    const [plane, row] = [word & ~7, y + (word & 7)];
    draft.words[word] = rowOf(plane, row) | (rowOf(plane, row + 8) << 16);
  }
  return store.addLeaf();
}

export function translate(tree: Tree, dx: bigint, dy: bigint): Tree {
  if (!tree.root || (!dx && !dy)) return tree;
  const { store, root, level: rootLevel } = tree;
  const { left, top, width: side } = extentOf(tree);
  // How far into the root the next line of the grid of root-sized squares falls.
  const [x, y] = [-(left + dx) & (side - 1n), -(top + dy) & (side - 1n)];
  const halves = Array.from({ length: rootLevel }, (_, bit) => ({
    first: Number((x >> BigInt(bit)) & 1n) + 4 * Number((y >> BigInt(bit)) & 1n),
    needsEast: (x & (sideOf(bit + 1) - 1n)) !== 0n,
    needsSouth: (y & (sideOf(bit + 1) - 1n)) !== 0n,
  }));
  const [leafX, leafY] = [Number(x & 15n), Number(y & 15n)];
  const memo = new Memo(store);
  const within = (quad: number[], level: number): number => {
    const { first, needsEast, needsSouth } = halves[level - 1];
    // Nodes that the result does not reach must not make one key into many.
    if (!needsEast) quad[1] = quad[3] = 0;
    if (!needsSouth) quad[2] = quad[3] = 0;
    if (!(needsEast || needsSouth) || (quad[0] | quad[1] | quad[2] | quad[3]) === 0) return quad[0];
    if (level === LEAF_LEVEL) return leafWithin(store, quad, leafX, leafY);
    // The children of the four nodes, as a 4 by 4 grid in reading order.
    const child = (at: number): number =>
      store.child(quad[((at >> 2) & 2) | ((at >> 1) & 1)], ((at >> 1) & 2) | (at & 1));
    return memo.get(quad.join(), () =>
      store.joinEach((quadrant) => {
        const at = first + (quadrant & 1) + (quadrant & 2) * 2;
        return within([child(at), child(at + 1), child(at + 4), child(at + 5)], level - 1);
      }),
    );
  };
  let moved = emptyTree(store);
  for (let quadrant = 0; quadrant < 4; quadrant++) {
    const quad = [0, 1, 2, 3].map((at) => (at === 3 - quadrant ? root : 0));
    const corner = [
      left + dx + x - (quadrant & 1 ? 0n : side),
      top + dy + y - (quadrant & 2 ? 0n : side),
    ] as const;
    moved = replaceNode(moved, corner, rootLevel, () => within(quad, rootLevel));
  }
  return shrink(moved);
}

/** The cells of `over`, with those of `under` wherever they are dead. Both are in one store. */
export function overlay(under: Tree, over: Tree): Tree {
  const { store } = under;
  const level = Math.max(under.level, over.level);
  const memo = new Memo(store);
  const mergeLeaves = (low: number, high: number): number => {
    const [below, above] = [store.leaf(low), store.leaf(high)];
    for (let word = 0; word < store.leafWords; word++) {
      const showing = below.words[below.at + word] & ~occupiedWord(above, word % PLANE_WORDS);
      store.draft.words[word] = showing | above.words[above.at + word];
    }
    return store.addLeaf();
  };
  const merge = (low: number, high: number): number => {
    if (!low || !high || low === high) return high || low;
    if (low < 0) return mergeLeaves(low, high);
    return memo.get(`${low},${high}`, () =>
      store.joinEach((quadrant) => merge(store.child(low, quadrant), store.child(high, quadrant))),
    );
  };
  return { store, level, root: merge(expand(under, level).root, expand(over, level).root) };
}

function maskLeaf(store: NodeStore, node: number, edges: number[], inside: boolean): number {
  const [left, top, right, bottom] = edges;
  const columns = (1 << right) - (1 << left);
  const rowMask = (y: number): number => (y >= top && y < bottom ? columns : 0);
  const { words, at } = store.leaf(node);
  for (let word = 0; word < store.leafWords; word++) {
    const mask = rowMask(word & 7) | (rowMask((word & 7) + 8) << 16);
    store.draft.words[word] = words[at + word] & (inside ? mask : ~mask);
  }
  return store.addLeaf();
}

/** Only the cells on one side of a box's edge. */
export function crop(tree: Tree, box: Box, keep: 'inside' | 'outside' = 'inside'): Tree {
  const { store } = tree;
  const inside = keep === 'inside';
  const memo = new Memo(store);
  /** `x` and `y` lead from the node's corner to the box's. */
  const cut = (node: number, side: bigint, x: bigint, y: bigint): number => {
    if (!node) return 0;
    const edges = [x, y, x + box.width, y + box.height].map((edge) =>
      edge < 0n ? 0n : edge > side ? side : edge,
    );
    const [width, height] = [edges[2] - edges[0], edges[3] - edges[1]];
    if (!width || !height) return inside ? 0 : node;
    if (width === side && height === side) return inside ? node : 0;
    if (node < 0) return maskLeaf(store, node, edges.map(Number), inside);
    const half = side / 2n;
    return memo.get(`${node},${edges.join()}`, () =>
      store.joinEach((at) =>
        cut(store.child(node, at), half, at & 1 ? x - half : x, at & 2 ? y - half : y),
      ),
    );
  };
  const { left, top, width } = extentOf(tree);
  return shrink({ ...tree, root: cut(tree.root, width, box.left - left, box.top - top) });
}

/** Mirrors left and right if `flip`, then turns clockwise by quarters, about the root's centre. */
export function orient(tree: Tree, quarters: number, flip: boolean): Tree {
  if (!quarters && !flip) return tree;
  const { store } = tree;
  const move = (x: number, y: number, last: number): [number, number] => {
    if (flip) x = last - x;
    for (let turn = 0; turn < quarters; turn++) [x, y] = [last - y, x];
    return [x, y];
  };
  const sources: number[] = [];
  for (let quadrant = 0; quadrant < 4; quadrant++) {
    const [x, y] = move(quadrant & 1, quadrant >> 1, 1);
    sources[x + 2 * y] = quadrant;
  }
  const turnLeaf = (node: number): number => {
    store.draft.words.fill(0);
    eachCell(store.leaf(node), (fromX, fromY, state) => {
      const [x, y] = move(fromX, fromY, LEAF_SIDE - 1);
      paintRow(store.draft, 1 << x, y, state);
    });
    return store.addLeaf();
  };
  const memo = new Memo(store);
  const turn = (node: number): number =>
    node &&
    memo.get(node, () =>
      node < 0 ? turnLeaf(node) : store.joinEach((at) => turn(store.child(node, sources[at]))),
    );
  return { ...tree, root: turn(tree.root) };
}
