/** Signs of life as functions of time and a seed, so that they need no state and never repeat. */
import { hashText, hashUnit } from '../../core/math/hash.js';
import { deriveSeed, type Seed } from '../../core/math/random.js';
import { smoothstep, TAU } from '../../core/math/scalar.js';
import { VITAL_SIGNS } from '../../core/vital-signs.js';
import { bearing, sinesAndCosines, type Bearing } from '../face/bearing.js';
import { Moments } from './moments.js';

const BLINK = VITAL_SIGNS.blink;
/** Seconds. The geometric mean of a log-normal range is its median. */
const BLINK_GAP = Math.sqrt(BLINK.apart[0] * BLINK.apart[1]);

const keyOf = (seed: Seed, name: string): number => hashText(deriveSeed(seed, name));

/** Breaths, which vary in pace and depth. */
export class Breath {
  /** From 0 to 1: how full the lungs are. */
  fullness = 0.5;
  readonly #spells: Moments;
  readonly #period: number;
  readonly #phase: number;
  readonly #angles = bearing();
  readonly #sines = bearing();
  readonly #cosines = bearing();

  constructor(seed: Seed) {
    const key = keyOf(seed, 'breathe');
    this.#spells = new Moments(key, 17);
    this.#period = VITAL_SIGNS.breathe.seconds * (0.9 + hashUnit(key, -2) * 0.225);
    this.#phase = hashUnit(key, -3);
  }

  moveTo(time: number): void {
    const angles = this.#angles;
    this.#spells.moveTo(time);
    const spell = this.#spells.held(5);
    const turns = time / this.#period + this.#phase + 0.3 * spell[0];
    angles[0] = TAU * (turns - Math.round(turns));
    sinesAndCosines(angles, this.#sines, this.#cosines);
    this.fullness = ((1 - this.#cosines[0]) / 2) * (0.85 + 0.15 * spell[1]);
  }
}

/** The weight, as it moves from leg to leg. */
export class Stance {
  /** From −1 to 1: the leg that takes the weight, the left being 1. */
  lean = 0.5;
  readonly #shifts: Moments;

  constructor(seed: Seed) {
    this.#shifts = new Moments(keyOf(seed, 'shift'), 6);
  }

  moveTo(time: number): void {
    this.#shifts.moveTo(time);
    this.lean = this.#shifts.held(1.7)[0];
  }
}

/** How shut the eyes are, some seconds into a blink. Lids fall faster than they rise. */
export function lids(seconds: number): number {
  const share = seconds / BLINK.seconds;
  return smoothstep(share / 0.28) - smoothstep((share - 0.4) / 0.6);
}

export class Blinks {
  /** From 0 to 1. */
  shut = 0.5;
  readonly #blinks: Moments;

  constructor(seed: Seed) {
    this.#blinks = new Moments(keyOf(seed, 'blink'), BLINK_GAP);
  }

  moveTo(time: number): void {
    this.#blinks.moveTo(time);
    const { since, draws } = this.#blinks;
    const isSecond = since > BLINK.seconds && draws[0] < BLINK.doubled;
    const into = isSecond ? since - 1.2 * BLINK.seconds : since;
    this.shut = into < BLINK.seconds ? lids(into) : 0;
  }
}

/** Seconds that the eyes take to jump. */
const SACCADE = 0.05;

/** Where the head and the eyes go by themselves. */
export class Glances {
  /** Scales them all. */
  amount = 0.5;
  /** With no target: the eyes jump to each new point, and the head follows part way. */
  readonly head: Bearing = bearing();
  readonly eyes: Bearing = bearing();
  /** With one: the small jumps of eyes that study a face. */
  readonly dart: Bearing = bearing();
  /** And a look to one side, mostly downward, with the seconds since it began. */
  readonly away: Bearing = bearing();
  awaySince = 0.5;
  readonly #glances: Moments;
  readonly #darts: Moments;
  readonly #breaks: Moments;

  constructor(seed: Seed) {
    this.#glances = new Moments(keyOf(seed, 'glance'), 2.8);
    this.#darts = new Moments(keyOf(seed, 'dart'), 0.8);
    this.#breaks = new Moments(keyOf(seed, 'away'), 6.5);
  }

  moveTo(time: number): void {
    this.#glances.moveTo(time);
    this.#darts.moveTo(time);
    this.#breaks.moveTo(time);
    this.#stray(0);
    this.#stray(1);
    this.#lookAway();
  }

  #stray(axis: 0 | 1): void {
    const reach = (axis ? 0.1 : 0.35) * this.amount;
    this.head[axis] = this.#glances.held(0.7)[axis] * 0.65 * reach;
    this.eyes[axis] = this.#glances.held(0.06)[axis] * reach;
    this.dart[axis] = this.#darts.held(SACCADE)[axis] * (axis ? 0.02 : 0.03) * this.amount;
  }

  #lookAway(): void {
    const { since, draws } = this.#breaks;
    const lasts = 0.6 + draws[2];
    const share =
      Math.max(0, Math.min(1, since / SACCADE, (lasts - since) / SACCADE)) * this.amount;
    this.away[0] = (draws[0] < 0.5 ? -0.2 - 0.4 * draws[0] : 0.4 * draws[0]) * share;
    this.away[1] = (0.1 - 0.3 * draws[1]) * share;
    this.awaySince = since;
  }
}
