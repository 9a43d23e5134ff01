export type Neighbours = readonly (readonly number[])[];

/** A breadth-first search, which may be left at any point. */
export class Spread {
  readonly #neighbours: Neighbours;
  readonly #parents: Map<number, number>;

  constructor(neighbours: Neighbours, start: number) {
    this.#neighbours = neighbours;
    this.#parents = new Map([[start, -1]]);
  }

  /** The nodes that can be reached without entering `shut`, nearest first. */
  *nodes(shut = -1): Generator<number> {
    for (const node of this.#parents.keys()) {
      yield node;
      for (const next of this.#neighbours[node]) {
        if (next !== shut && !this.#parents.has(next)) this.#parents.set(next, node);
      }
    }
  }

  /** The nearest node that is wanted, or −1. */
  find(isWanted: (node: number) => boolean, shut?: number): number {
    for (const node of this.nodes(shut)) if (isWanted(node)) return node;
    return -1;
  }

  /** The nodes from the start to one that has been reached. */
  pathTo(end: number): number[] {
    const path: number[] = [];
    for (let node = end; node >= 0; node = this.#parents.get(node) ?? -1) path.push(node);
    return path.reverse();
  }
}
