import type { NodeStore } from '../tree/store.js';
import { COST } from './costs.js';
import { Runaway } from './runaway.js';

/** Work in tiles before HashLife is first tried. */
const FIRST_TRIAL = 20_000;
/** How much the work in tiles grows from one trial to the next. */
const TRIAL_SPACING = 1.5;
/** A trial may waste this share of the work done so far. */
const TRIAL_SHARE = 1 / 6;
/** A trial is made only if the work left is this many times what it may waste. */
const TRIAL_STAKES = 32;

/** Watches one run in tiles, and says when HashLife deserves a trial and for how much work. */
export class Referee {
  /** What a generation of tiles has cost of late. */
  perGeneration = 0;
  #spent = 0;
  #nextTrial = FIRST_TRIAL;
  #generations = 0;
  readonly #runaway = new Runaway();

  /** True when tiles should pause so that `trialCredit` can be asked. */
  get due(): boolean {
    return this.#spent >= this.#nextTrial;
  }

  /** Takes in a generation, and returns its cost. */
  record(awake: number, tiles: number): number {
    const cost = awake + COST.generation;
    this.#spent += cost;
    this.perGeneration = cost;
    this.#runaway.record(++this.#generations, tiles);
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
    return credit;
  }

  /** See `Runaway.check`. */
  checkRunaway(left: bigint, limit: number, measure: () => NodeStore): void {
    this.#runaway.check(this.#generations, left, this.#spent, limit, measure);
  }
}
