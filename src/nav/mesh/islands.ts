import type { Leap } from './links.js';
import type { Polygons } from './polygons.js';

/** Which polygons a way leads to from which: a mesh's connected components, and its links. */
export class Islands {
  readonly #island: Int32Array;
  readonly #leaps: readonly Leap[];
  readonly #reached = new Map<number, Set<number>>();

  constructor({ count, firstEdge, neighbour }: Polygons, leaps: readonly Leap[]) {
    const island = (this.#island = new Int32Array(count).fill(-1));
    this.#leaps = leaps;
    for (let first = 0; first < count; first++) {
      const pending = [first];
      for (let polygon = pending.pop(); polygon !== undefined; polygon = pending.pop()) {
        if (polygon < 0 || island[polygon] >= 0) continue;
        island[polygon] = first;
        pending.push(...neighbour.subarray(firstEdge[polygon], firstEdge[polygon + 1]));
      }
    }
  }

  /** An island goes by the number of its first polygon. */
  of(polygon: number): number {
    return this.#island[polygon];
  }

  leads(from: number, to: number): boolean {
    return this.reachedFrom(from).has(this.#island[to]);
  }

  /** The islands that a way leads to from a polygon, its own too. */
  reachedFrom(from: number): ReadonlySet<number> {
    const island = this.#island;
    let reached = this.#reached.get(island[from]);
    if (!reached) {
      this.#reached.set(island[from], (reached = new Set([island[from]])));
      for (const here of reached)
        for (const leap of this.#leaps)
          if (island[leap.from.polygon] === here) reached.add(island[leap.to.polygon]);
    }
    return reached;
  }
}
