const CLOSED = -1;
/** A route must be cheaper by this share to replace another, so that rounding breaks no tie. */
const BETTER = 1 - 1e-12;

export function doubled<A extends Int32Array | Float64Array>(array: A): A {
  const larger = new (array.constructor as new (length: number) => A)(array.length * 2);
  larger.set(array);
  return larger;
}

/**
 * The nodes that a search has reached, and a heap of those still open. Each reached node has an
 * entry, numbered in order. Starting afresh clears nothing, so a short search is cheap on any map.
 */
export class OpenList {
  count = 0;
  nodes: Int32Array = new Int32Array(256);
  /** The entry that each was reached from, or −1. */
  parents: Int32Array = new Int32Array(256);
  costs: Float64Array = new Float64Array(256);

  /** Each node's entry. Stale values are told by `nodes` not pointing back. */
  readonly #entries: Int32Array;
  #positions = new Int32Array(256);
  #heap = new Int32Array(256);
  #keys = new Float64Array(256);
  #open = 0;

  constructor(nodes: number) {
    this.#entries = new Int32Array(nodes);
  }

  clear(): void {
    this.count = this.#open = 0;
  }

  /** Notes a way to a node, unless one as cheap is known. `estimate` is of the cost still to come. */
  offer(node: number, parent: number, cost: number, estimate: number): void {
    let entry = this.#entries[node];
    let position: number;
    if (entry < this.count && this.nodes[entry] === node) {
      position = this.#positions[entry];
      if (position === CLOSED || cost >= this.costs[entry] * BETTER) return;
    } else {
      if (this.count === this.nodes.length) this.#grow();
      entry = this.#entries[node] = this.count++;
      this.nodes[entry] = node;
      position = this.#open++;
    }
    this.parents[entry] = parent;
    this.costs[entry] = cost;
    this.#raise(position, entry, cost + estimate);
  }

  /** Closes and returns the most promising entry, or −1 if none is open. */
  take(): number {
    if (!this.#open) return -1;
    const heap = this.#heap;
    const keys = this.#keys;
    const positions = this.#positions;
    const best = heap[0];
    const last = --this.#open;
    let hole = 0;
    for (let child = 1; child < last; child = 2 * hole + 1) {
      child += +(keys[child + 1] < keys[child]);
      if (child === last) break;
      keys[hole] = keys[child];
      positions[(heap[hole] = heap[child])] = hole;
      hole = child;
    }
    this.#raise(hole, heap[last], keys[last]);
    positions[best] = CLOSED;
    return best;
  }

  /** The nodes from the start to an entry. */
  trace(entry: number): number[] {
    const nodes: number[] = [];
    for (let at = entry; at >= 0; at = this.parents[at]) nodes.push(this.nodes[at]);
    return nodes.reverse();
  }

  #raise(from: number, entry: number, key: number): void {
    const heap = this.#heap;
    const keys = this.#keys;
    const positions = this.#positions;
    let hole = from;
    for (let above = (hole - 1) >> 1; hole > 0 && keys[above] > key; above = (hole - 1) >> 1) {
      keys[hole] = keys[above];
      positions[(heap[hole] = heap[above])] = hole;
      hole = above;
    }
    keys[hole] = key;
    heap[hole] = entry;
    positions[entry] = hole;
  }

  #grow(): void {
    this.nodes = doubled(this.nodes);
    this.parents = doubled(this.parents);
    this.costs = doubled(this.costs);
    this.#positions = doubled(this.#positions);
    this.#heap = doubled(this.#heap);
    this.#keys = doubled(this.#keys);
  }
}
