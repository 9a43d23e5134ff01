import { Raster, type Window } from '../../../life/raster.js';
import { spreadOf } from '../../../life/tree/measure.js';
import type { Tree } from '../../../life/tree/tree.js';

/** Leaves of past generations that are kept. A larger pattern gets shorter trails. */
const MAX_LEAVES = 100_000;

function sameWindow(a: Window | undefined, b: Window): boolean {
  return a?.left === b.left && a.top === b.top && a.columns === b.columns && a.rows === b.rows;
}

/**
 * How long each cell in a window has been alive (above 0) or dead (below 0), or 0 if it has been
 * dead for too long to show. It follows from the last few generations, which are kept as trees, so
 * it is the same wherever the view has been and however often it was drawn.
 */
export class Shades {
  /** Oldest first, without the present. */
  #past: readonly Tree[] = [];
  readonly #age: number;
  readonly #trail: number;
  /** The shades of `#window` as of the tree `#shadedTo`. */
  #shades = new Int8Array(0);
  #states = new Uint8Array(0);
  #window: Window | undefined;
  #shadedTo: Tree | undefined;

  constructor(age: number, trail: number) {
    this.#age = age;
    this.#trail = trail;
  }

  get past(): readonly Tree[] {
    return this.#past;
  }

  set past(trees: readonly Tree[]) {
    this.#past = trees.slice(-Math.max(this.#age, this.#trail));
    this.#window = undefined;
  }

  remember(tree: Tree): void {
    const past = [...this.#past, tree].slice(-Math.max(this.#age, this.#trail));
    // Leaves, not bytes, since what is kept must not depend on how the trees were made.
    const sizes = past.map(({ store, root }) => spreadOf(store, root));
    let total = sizes.reduce((sum, size) => sum + size, 0);
    let dropped = 0;
    while (total > MAX_LEAVES) total -= sizes[dropped++];
    this.#past = past.slice(dropped);
  }

  /** The shade that follows another, given the cell's state now. */
  next(shade: number, state: number): number {
    if (state === 1) return shade > 0 ? Math.min(shade + 1, this.#age) : 1;
    const faded = shade > 0 ? -1 : shade && shade - 1;
    return faded < -this.#trail ? 0 : faded;
  }

  /** The shades of the generation before the present. */
  before(window: Window): Int8Array {
    const known = this.#shadedTo ? this.#past.indexOf(this.#shadedTo) + 1 : 0;
    const from = sameWindow(this.#window, window) ? known : 0;
    const count = window.columns * window.rows;
    if (this.#shades.length !== count)
      [this.#shades, this.#states] = [new Int8Array(count), new Uint8Array(count)];
    const [shades, states] = [this.#shades, this.#states];
    if (!from) shades.fill(0);
    for (const tree of this.#past.slice(from)) {
      new Raster(window, states).addTree(tree);
      for (let at = 0; at < count; at++) {
        if (shades[at] | states[at]) shades[at] = this.next(shades[at], states[at]);
      }
    }
    this.#window = window;
    this.#shadedTo = this.#past.at(-1);
    return shades;
  }
}
