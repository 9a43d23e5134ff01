import { AstirError } from '../../core/error.js';

/** Looks at the size are this many to a doubling of the generations. */
const LOOKS = 4;
const LOOK_SPACING = Math.sqrt(Math.SQRT2);
/** Doublings over which growth must be seen, and its least factor in each. Area grows by 4. */
const DOUBLINGS = 3;
const LEAST_GROWTH = 3;
/** Work before growth is believed. HashLife has then had several good tries at it. */
const LEAST_WORK = 5_000_000;
/** Bytes of tree for each tile, below which a pattern is too orderly to judge. */
const DISORDERED_BYTES = 48;
/** A cautious forecast must be this many times the limit. */
const MARGIN = 16;

/** Foresees a chaotic explosion filling memory, which would otherwise take minutes or hours. */
export class Runaway {
  #nextLook = 32;
  #isFresh = false;
  readonly #sizes: number[] = [];

  record(generations: number, tiles: number): void {
    if (generations < this.#nextLook) return;
    this.#nextLook *= LOOK_SPACING;
    this.#sizes.push(tiles);
    this.#isFresh = true;
  }

  /**
   * Throws if the pattern spreads like an area, and at that rate would be far past the limit at the
   * end. `measure` gives its bytes as a tree, so whatever repeats in it is not held against it.
   */
  check(
    generations: number,
    left: bigint,
    work: number,
    limit: number,
    measure: () => number,
  ): void {
    if (!this.#isFresh || work < LEAST_WORK) return;
    this.#isFresh = false;
    const sizeAgo = (doublings: number): number =>
      this.#sizes.at(-1 - doublings * LOOKS) ?? Infinity;
    for (let ago = 0; ago < DOUBLINGS; ago++)
      if (sizeAgo(ago) < LEAST_GROWTH * sizeAgo(ago + 1)) return;
    const bytes = measure();
    const further = 1 + Number(left) / generations;
    if (
      bytes < sizeAgo(0) * DISORDERED_BYTES ||
      bytes * further * Math.sqrt(further) < limit * MARGIN
    )
      return;
    const full = Number((generations * Math.sqrt(limit / bytes)).toPrecision(1));
    const reason =
      `the pattern is exploding, and would pass the limit of ${limit.toLocaleString('en')} bytes ` +
      `of memory after about ${full.toLocaleString('en')} generations. Ask for fewer, name an ` +
      'engine to try anyway, or raise the option limits.lifeBytes, or --limit lifeBytes=N';
    throw new AstirError('limit-exceeded', reason);
  }
}
