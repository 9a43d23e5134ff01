import { AstirError } from '../../core/error.js';
import { COST } from './costs.js';

/** Work in tiles before HashLife is first tried. */
const FIRST_TRIAL = 20_000;
/** How much the work in tiles grows from one trial to the next. */
const TRIAL_SPACING = 1.5;
/** A trial may waste this share of the work done so far. */
const TRIAL_SHARE = 1 / 6;
/** A trial is made only if the work left is this many times what it may waste. */
const TRIAL_STAKES = 32;

/** Doublings of the generation over which growth must be seen, and its least factor in each. */
const WATCHED_DOUBLINGS = 4;
const RUNAWAY_GROWTH = 3;
/** Growth is believed once it fills this share of memory, and foretells this many times all of it. */
const RUNAWAY_SHARE = 1 / 256;
const RUNAWAY_MARGIN = 64;

/**
 * Watches one run in tiles. It says when HashLife deserves a trial, and for how much work; and it
 * stops a chaotic explosion early, rather than after the many minutes that it takes to fill memory.
 */
export class Referee {
  /** What a generation of tiles has cost of late. */
  perGeneration = 0;
  #spent = 0;
  #nextTrial = FIRST_TRIAL;
  #trials = 0;
  #generations = 0;
  #nextLook = 64;
  /** `perGeneration` at each doubling of the generations. */
  readonly #growth: number[] = [];

  /** True when tiles should pause so that `trialCredit` can be asked. */
  get due(): boolean {
    return this.#spent >= this.#nextTrial;
  }

  /** Takes in a generation, and returns its cost. */
  record(awake: number): number {
    const cost = awake + COST.generation;
    this.#spent += cost;
    this.perGeneration = cost;
    if (++this.#generations === this.#nextLook) {
      this.#nextLook *= 2;
      this.#growth.push(cost);
    }
    return cost;
  }

  /** The work that HashLife may now waste on trying, or 0. */
  trialCredit(left: bigint, tiles: number): number {
    if (!this.due) return 0;
    this.#nextTrial = this.#spent * TRIAL_SPACING;
    const credit = this.#spent * TRIAL_SHARE;
    const conversion = 2 * tiles * COST.conversion;
    const stakes = Number(left) * this.perGeneration;
    if (credit < conversion || stakes < TRIAL_STAKES * (credit + conversion)) return 0;
    this.#trials++;
    return credit;
  }

  /** Throws if busy tiles multiply, HashLife has found no order in them, and far is still to go. */
  checkRunaway(left: bigint, tileBytes: number, limit: number): void {
    const recent = this.#growth.slice(-WATCHED_DOUBLINGS - 1);
    const bytes = this.perGeneration * tileBytes;
    if (recent.length <= WATCHED_DOUBLINGS || this.#trials < 3) return;
    if (bytes < limit * RUNAWAY_SHARE) return;
    if (recent.some((cost, at) => at > 0 && cost < recent[at - 1] * RUNAWAY_GROWTH)) return;
    const further = 1 + Number(left) / this.#generations;
    if (bytes * further * Math.sqrt(further) < limit * RUNAWAY_MARGIN) return;
    const full = Math.round(this.#generations * Math.sqrt(limit / bytes)).toPrecision(2);
    const reason =
      `the pattern is exploding, and would pass the limit of ${limit.toLocaleString('en')} bytes ` +
      `of memory after about ${Number(full).toLocaleString('en')} generations. Ask for fewer, ` +
      'name an engine to try anyway, or raise the option limits.lifeBytes, or --limit lifeBytes=N';
    throw new AstirError('limit-exceeded', reason);
  }
}
