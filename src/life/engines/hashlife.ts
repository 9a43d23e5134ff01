import { BLOCK_LEVEL, cutLeaf, spreadLeaves } from '../kernel/block.js';
import type { Kernel } from '../kernel/kernel.js';
import { EVEN_BLOCK, ODD_BLOCK } from '../kernel/layout.js';
import { BRANCH_WORDS, type NodeStore } from '../tree/store.js';
import { expand, shrink, type Tree } from '../tree/tree.js';
import { COST } from './costs.js';

/** Words of a branch: its centre after the longest jump that it determines, and after a shorter. */
const FULL_FUTURE = 4;
const NEAR_FUTURE = 5;
/** The exponent of that shorter jump. */
const NEAR_EXPONENT = 6;
/** Stands for an empty future, as 0 means that it is not known. */
const DIES = -0x40000000;
/** Returned all the way up when the budget is spent. */
const UNFINISHED = 0x3fffffff;

/**
 * The engine for huge and far patterns: Gosper's algorithm, which works out the future of each
 * distinct square once. Squares of 32 cells a side go to the kernel.
 */
export class HashLife {
  /** Work done in the last jump, in the units of `COST`. */
  work = 0;
  readonly #kernel: Kernel;
  readonly #store: NodeStore;
  #exponent = 0;
  #budget = 0;

  constructor(kernel: Kernel, store: NodeStore) {
    this.#kernel = kernel;
    this.#store = store;
  }

  /**
   * The tree after 2 to the power `exponent` generations on the open plane, or nothing if that
   * takes more work than `budget`. What was learnt is kept, so another call carries on.
   */
  jump(tree: Tree, exponent: number, budget: number): Tree | undefined {
    const tight = shrink(tree);
    // Light must not leave the central half, which is all that a node determines.
    const { store, root, level } = expand(tight, Math.max(tight.level + 2, exponent + 3));
    this.work = 0;
    this.#exponent = exponent;
    this.#budget = budget;
    const future = this.#future(root, level);
    return future === UNFINISHED ? undefined : shrink({ store, root: future, level: level - 1 });
  }

  /** The centre of a node after the jump, or after as much of it as the node determines. */
  #future(node: number, level: number): number {
    if (node === 0) return 0;
    const at = node * BRANCH_WORDS;
    const full = level - 2 <= this.#exponent;
    let { branches } = this.#store;
    let known = branches[at + FULL_FUTURE];
    if (!full)
      known = branches[at + NEAR_EXPONENT] === this.#exponent ? branches[at + NEAR_FUTURE] : 0;
    if (known !== 0) return known === DIES ? 0 : known;
    const future = level === BLOCK_LEVEL ? this.#stepBlock(at) : this.#stepBranch(at, level, full);
    if (future === UNFINISHED) return future;
    ({ branches } = this.#store);
    branches[at + (full ? FULL_FUTURE : NEAR_FUTURE)] = future || DIES;
    if (!full) branches[at + NEAR_EXPONENT] = this.#exponent;
    return future;
  }

  #stepBlock(at: number): number {
    const store = this.#store;
    const { branches } = store;
    const { words, routines } = this.#kernel;
    const generations = 1 << Math.min(this.#exponent, BLOCK_LEVEL - 2);
    this.work += COST.block;
    spreadLeaves(store, branches[at], branches[at + 1], words, EVEN_BLOCK);
    spreadLeaves(store, branches[at + 2], branches[at + 3], words, EVEN_BLOCK + 2);
    routines.stepBlock(generations);
    cutLeaf(words, generations & 1 ? ODD_BLOCK : EVEN_BLOCK, 8, 8, store.draft.words);
    return store.addLeaf();
  }

  /** Nine overlapping squares go half of the way, or none of it; four made from them go the rest. */
  #stepBranch(at: number, level: number, full: boolean): number {
    if (this.work > this.#budget) return UNFINISHED;
    this.work += COST.branch;
    const store = this.#store;
    const all = store.branches;
    const a = all[at] * BRANCH_WORDS;
    const b = all[at + 1] * BRANCH_WORDS;
    const c = all[at + 2] * BRANCH_WORDS;
    const d = all[at + 3] * BRANCH_WORDS;
    const below = level - 1;
    // Children never change, so `all` stays right even if the store outgrows it.
    const nw = this.#firstHalf(all[at], below, full);
    const n = this.#firstHalf(store.join(all[a + 1], all[b], all[a + 3], all[b + 2]), below, full);
    const ne = this.#firstHalf(all[at + 1], below, full);
    const w = this.#firstHalf(store.join(all[a + 2], all[a + 3], all[c], all[c + 1]), below, full);
    const m = this.#firstHalf(store.join(all[a + 3], all[b + 2], all[c + 1], all[d]), below, full);
    const e = this.#firstHalf(store.join(all[b + 2], all[b + 3], all[d], all[d + 1]), below, full);
    const sw = this.#firstHalf(all[at + 2], below, full);
    const s = this.#firstHalf(store.join(all[c + 1], all[d], all[c + 3], all[d + 2]), below, full);
    const se = this.#firstHalf(all[at + 3], below, full);
    if (Math.max(nw, n, ne, w, m, e, sw, s, se) === UNFINISHED) return UNFINISHED;
    const first = this.#future(store.join(nw, n, w, m), below);
    const second = this.#future(store.join(n, ne, m, e), below);
    const third = this.#future(store.join(w, m, sw, s), below);
    const fourth = this.#future(store.join(m, e, s, se), below);
    if (Math.max(first, second, third, fourth) === UNFINISHED) return UNFINISHED;
    return store.join(first, second, third, fourth);
  }

  #firstHalf(node: number, level: number, full: boolean): number {
    return full ? this.#future(node, level) : this.#centre(node, level);
  }

  #centre(node: number, level: number): number {
    if (node === 0) return 0;
    const store = this.#store;
    const { branches, leaves, leafWords } = store;
    const at = node * BRANCH_WORDS;
    const inner = (quadrant: number): number =>
      branches[branches[at + quadrant] * BRANCH_WORDS + 3 - quadrant];
    if (level > BLOCK_LEVEL) return store.join(inner(0), inner(1), inner(2), inner(3));
    const { words } = store.draft;
    for (let word = 0; word < leafWords; word++) {
      const nw = leaves[word - branches[at] * leafWords] >>> 24;
      const ne = (leaves[word - branches[at + 1] * leafWords] >>> 8) & 0xff00;
      const sw = (leaves[word - branches[at + 2] * leafWords] << 8) & 0xff0000;
      words[word] = nw | ne | sw | (leaves[word - branches[at + 3] * leafWords] << 24);
    }
    return store.addLeaf();
  }
}
