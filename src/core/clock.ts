import { AstirError, quote } from './error.js';

/** Seconds. A longer frame, as after a hidden tab, counts as this long. */
export const LONGEST_FRAME = 0.25;
/** In steps. Rounding in a sum of frame lengths must not cause an extra step. */
const SLACK = 1e-6;
const FASTEST_SCALE = 1000;

function checkRange(name: string, value: number, max: number): void {
  if (typeof value === 'number' && value >= 0 && value <= max) return;
  const expected = max === Infinity ? '0 or more' : `from 0 to ${max}`;
  throw new AstirError('invalid-call', `found ${quote(value)}, expected a number, ${expected}`, {
    path: [name],
  });
}

/**
 * Turns frames of any length into fixed steps. The steps run up to one ahead of the time on
 * display, so a host interpolates between the last two and never lags.
 */
export class Clock {
  readonly stepsPerSecond: number;
  /** Steps taken so far. */
  steps = 0;
  /** While true, frames count for nothing. */
  paused = false;
  /** How many steps the simulation is ahead of the display: below zero, it owes some. */
  #lead = 0;
  #scale = 1;

  constructor(stepsPerSecond: number) {
    this.stepsPerSecond = stepsPerSecond;
  }

  /** Simulated seconds for each real one. */
  get scale(): number {
    return this.#scale;
  }

  set scale(scale: number) {
    checkRange('timeScale', scale, FASTEST_SCALE);
    this.#scale = scale;
  }

  /** Seconds on display: within the last step. */
  get displayTime(): number {
    return (this.steps - Math.max(0, this.#lead)) / this.stepsPerSecond;
  }

  /** Takes in a frame, and returns the number of steps that are now due. */
  feed(seconds: number): number {
    checkRange('seconds', seconds, Infinity);
    if (this.paused) return 0;
    const owed = Math.min(seconds, LONGEST_FRAME) * this.#scale * this.stepsPerSecond - this.#lead;
    const due = Math.max(0, Math.ceil(owed - SLACK));
    this.#lead = due - owed;
    return due;
  }

  /** The step in which `time` falls. */
  stepAt(time: number): number {
    checkRange('time', time, 1e12);
    return Math.max(0, Math.ceil(time * this.stepsPerSecond - SLACK));
  }

  /** Puts `time`, which lies within the last step, on display. By default, that step's end. */
  show(time?: number): void {
    const lead = time === undefined ? 0 : this.steps - time * this.stepsPerSecond;
    this.#lead = lead < SLACK || lead > 1 ? 0 : lead;
  }
}
