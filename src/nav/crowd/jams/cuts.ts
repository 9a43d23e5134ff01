/** For each node of a connected graph, the sides into which the graph falls without it (Hopcroft and Tarjan). */
export class Cuts {
  /** Each node's place in a depth-first order, and how many nodes its subtree has. */
  readonly #order: Int32Array;
  readonly #span: Int32Array;
  /** Each node's children whose subtrees are sides of their own. Side 0 is all the rest. */
  readonly #branches: number[][];

  constructor(neighbours: readonly (readonly number[])[]) {
    const order = (this.#order = new Int32Array(neighbours.length).fill(-1));
    const span = (this.#span = new Int32Array(neighbours.length));
    const low = new Int32Array(neighbours.length);
    const tried = new Uint8Array(neighbours.length);
    this.#branches = neighbours.map(() => []);
    order[0] = 0;
    for (let trail = [0], count = 1; trail.length;) {
      const node = trail[trail.length - 1];
      const next = neighbours[node].at(tried[node]++);
      if (next === undefined) {
        span[node] = count - order[node];
        trail.pop();
        const parent = trail.at(-1);
        if (parent === undefined) break;
        low[parent] = Math.min(low[parent], low[node]);
        if (low[node] >= order[parent]) this.#branches[parent].push(node);
      } else if (order[next] < 0) {
        low[next] = order[next] = count++;
        trail.push(next);
      } else low[node] = Math.min(low[node], order[next]);
    }
  }

  /** On which side of `node` another lies. */
  sideOf(node: number, other: number): number {
    const place = this.#order[other];
    return (
      1 +
      this.#branches[node].findIndex(
        (child) => place >= this.#order[child] && place < this.#order[child] + this.#span[child],
      )
    );
  }

  /** The number of nodes on each side. */
  sizes(node: number): number[] {
    const spans = this.#branches[node].map((child) => this.#span[child]);
    return [spans.reduce((rest, span) => rest - span, this.#order.length - 1), ...spans];
  }

  /** How many of `others` are on each side. One on the node itself is on none. */
  tally(node: number, others: readonly number[]): number[] {
    const counts = this.sizes(node).fill(0);
    for (const other of others) if (other !== node) counts[this.sideOf(node, other)]++;
    return counts;
  }
}
