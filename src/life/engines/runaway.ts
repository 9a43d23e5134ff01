import { AstirError } from '../../core/error.js';
import type { NodeStore } from '../tree/store.js';

/** Looks at the size are this many to a doubling of the generations. */
const LOOKS = 4;
const LOOK_SPACING = Math.sqrt(Math.SQRT2);
/** Growth must be seen over three doublings. These count back from now. */
const DOUBLINGS_AGO = [0, 1, 2, 3];

/**
 * Solid chaos is told by its distinct leaves for each tile, of which there can be 4. Nothing that
 * is built comes near this, so it is judged early.
 */
const CHAOS = {
  leaves: 2,
  tiles: 500,
  work: 500_000,
  /** The least factor from one doubling's gain to the next: 2 for a line, up to 4 for an area. */
  quickening: 2.4,
  /** The forecast must be this many times the limit. */
  margin: 2,
} as const;

/** Anything more orderly might be a breeder, on which HashLife would yet catch up. */
const DISORDER = {
  /** Of tree, for each tile. */
  bytes: 48,
  /** HashLife has had several good tries by then. */
  work: 5_000_000,
  /** The least factor in each doubling. Area grows by 4. */
  growth: 3,
  margin: 16,
} as const;

/** `sizes` go back in time from now, a doubling apart. */
function quickens(sizes: readonly number[]): boolean {
  const gains = sizes.slice(1).map((earlier, at) => sizes[at] - earlier);
  return gains.slice(1).every((gain, at) => gain > 0 && gains[at] >= CHAOS.quickening * gain);
}

function multiplies(sizes: readonly number[]): boolean {
  return sizes.slice(1).every((earlier, at) => sizes[at] >= DISORDER.growth * earlier);
}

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
   * Throws if the pattern spreads like an area, and at that rate would be well past the limit at
   * the end. `measure` gives it as a tree, so whatever repeats in it is not held against it.
   */
  check(
    generations: number,
    left: bigint,
    work: number,
    limit: number,
    measure: () => NodeStore,
  ): void {
    if (!this.#isFresh || work < CHAOS.work) return;
    this.#isFresh = false;
    const sizes = DOUBLINGS_AGO.map((ago) => this.#sizes.at(-1 - ago * LOOKS) ?? Infinity);
    const [tiles, before] = sizes;
    const mayBeChaos = tiles >= CHAOS.tiles && tiles >= 2 * before && quickens(sizes);
    const mayBeDisorder = work >= DISORDER.work && multiplies(sizes);
    if (!mayBeChaos && !mayBeDisorder) return;
    const { bytes, leafCount } = measure();
    /** What each generation adds to the pattern's width, as a fraction of that. */
    const speed = (2 * (1 - Math.sqrt(before / tiles))) / generations;
    const wider = 1 + speed * Number(left);
    const isChaos = mayBeChaos && leafCount >= tiles * CHAOS.leaves;
    const isDisorder = mayBeDisorder && bytes >= tiles * DISORDER.bytes;
    if (
      (isChaos && bytes * wider * wider >= limit * CHAOS.margin) ||
      (isDisorder && bytes * wider * Math.sqrt(wider) >= limit * DISORDER.margin)
    )
      throw exploding(limit, generations + (Math.sqrt(limit / bytes) - 1) / speed);
  }
}

function exploding(limit: number, generations: number): AstirError {
  const about = Number(generations.toPrecision(1)).toLocaleString('en');
  const reason =
    `the pattern is exploding, and would pass the limit of ${limit.toLocaleString('en')} bytes ` +
    `of memory after about ${about} generations. Ask for fewer, name an ` +
    'engine to try anyway, or raise the option limits.lifeBytes, or --limit lifeBytes=N';
  return new AstirError('limit-exceeded', reason);
}
