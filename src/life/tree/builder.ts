import { checkMemory, lengthened } from '../memory.js';
import { LEAF_LEVEL, LEAF_SIDE, paintRow } from './leaf.js';
import type { NodeStore } from './store.js';
import { MIN_LEVEL, shrink, type Tree } from './tree.js';

/** A node on the grid of nodes of its size. */
export interface Placed {
  readonly x: number;
  readonly y: number;
  readonly node: number;
}

/** The tree that holds nodes of one level, each in its own place. */
export function assemble(store: NodeStore, nodeLevel: number, nodes: readonly Placed[]): Tree {
  const reach = nodes.reduce((most, { x, y }) => Math.max(most, x + 1, y + 1, -x, -y), 1);
  let [level, half] = [nodeLevel + 1, 1];
  while (half < reach || level < MIN_LEVEL) [level, half] = [level + 1, half * 2];
  const build = (within: readonly Placed[], x: number, y: number, side: number): number => {
    if (!within.length) return 0;
    if (side === 1) return within[0].node;
    const [midX, midY] = [x + side / 2, y + side / 2];
    const parts: Placed[][] = [[], [], [], []];
    for (const placed of within) parts[+(placed.x >= midX) + 2 * +(placed.y >= midY)].push(placed);
    return store.joinEach((at) => build(parts[at], at & 1 ? midX : x, at & 2 ? midY : y, side / 2));
  };
  return shrink({ store, level, root: build(nodes, -half, -half, half * 2) });
}

/** What a leaf costs beyond its words while a tree is built: a Map's entry, and a `Placed`. */
const LEAF_OVERHEAD = 160;
/** Longer runs are priced at once and painted last, so that a short, hostile file fails quickly. */
const LONG_RUN = 1024;

/** Throws unless there is memory to build a tree of this many leaves. */
export function expectLeaves(store: NodeStore, leaves: number): void {
  checkMemory(leaves * (store.leafWords * 4 + LEAF_OVERHEAD), store.limit);
}

/** Makes a tree from runs of cells, in any order. Coordinates are safe integers. */
export class TreeBuilder {
  readonly #store: NodeStore;
  readonly #sheet: { words: Int32Array; at: number; planes: number };
  /** Where each leaf is on the sheet, by row of leaves and then by column. */
  readonly #rows = new Map<number, Map<number, number>>();
  readonly #longRuns: [x: number, y: number, length: number, state: number][] = [];
  #leaves = 0;
  #promised = 0;
  #lastX = NaN;
  #lastY = NaN;

  constructor(store: NodeStore) {
    this.#store = store;
    this.#sheet = { words: new Int32Array(store.leafWords * 4), at: 0, planes: store.planes };
  }

  /** Gives a state to `length` cells, from (x, y) to the right. */
  run(x: number, y: number, length: number, state: number): void {
    if (length < LONG_RUN) return this.#paint(x, y, length, state);
    this.#promised += length / (LEAF_SIDE * LEAF_SIDE);
    expectLeaves(this.#store, Math.max(this.#promised, length / LEAF_SIDE));
    this.#longRuns.push([x, y, length, state]);
  }

  finish(): Tree {
    for (const run of this.#longRuns) this.#paint(...run);
    const store = this.#store;
    const placed: Placed[] = [];
    for (const [y, row] of this.#rows) {
      for (const [x, at] of row) {
        store.draft.words.set(this.#sheet.words.subarray(at, at + store.leafWords));
        placed.push({ x, y, node: store.addLeaf() });
      }
    }
    return assemble(store, LEAF_LEVEL, placed);
  }

  #paint(x: number, y: number, length: number, state: number): void {
    const leafY = Math.floor(y / LEAF_SIDE);
    for (const end = x + length; x < end;) {
      const leafX = Math.floor(x / LEAF_SIDE);
      const column = x - leafX * LEAF_SIDE;
      const count = Math.min(LEAF_SIDE - column, end - x);
      if (leafX !== this.#lastX || leafY !== this.#lastY) this.#turnTo(leafX, leafY);
      paintRow(this.#sheet, ((1 << count) - 1) << column, y - leafY * LEAF_SIDE, state);
      x += count;
    }
  }

  #turnTo(leafX: number, leafY: number): void {
    const sheet = this.#sheet;
    let row = this.#rows.get(leafY);
    if (!row) this.#rows.set(leafY, (row = new Map<number, number>()));
    let at = row.get(leafX);
    if (at === undefined) {
      at = this.#leaves++ * this.#store.leafWords;
      if (at === sheet.words.length) sheet.words = lengthened(sheet.words, at * 2);
      if (this.#leaves % 64 === 0) expectLeaves(this.#store, this.#leaves + 2 * this.#rows.size);
      row.set(leafX, at);
    }
    sheet.at = at;
    this.#lastX = leafX;
    this.#lastY = leafY;
  }
}
