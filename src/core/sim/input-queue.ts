/** A click, a pointer move, an interrupt or a change of parameter. */
export interface Input {
  /** An actor, `cat`, or one copy, `lamps.3`. Without it, every actor that takes this type. */
  readonly to?: string | undefined;
  readonly type: string;
  /** Plain JSON data, such as a clip's name or a point. */
  readonly value?: unknown;
}

export interface StampedInput extends Input {
  /** It applies once this many steps are done, before the next. */
  readonly step: number;
}

/** The inputs that have applied and those that wait, each in the order of their stamps. */
export class InputQueue {
  readonly #recording: boolean;
  #log: StampedInput[] = [];
  /** Latest first, so that the next comes off the end. */
  #waiting: StampedInput[] = [];
  #lastStep = 0;
  #appliedInLastStep = 0;

  constructor(recording: boolean) {
    this.#recording = recording;
  }

  get log(): readonly StampedInput[] {
    return this.#log;
  }

  /** How many inputs with this stamp have applied. A save keeps it, to know its place in a log. */
  appliedAt(step: number): number {
    return step === this.#lastStep ? this.#appliedInLastStep : 0;
  }

  record(input: StampedInput): void {
    this.#appliedInLastStep = this.appliedAt(input.step) + 1;
    this.#lastStep = input.step;
    if (this.#recording) this.#log.push(input);
  }

  /** Makes the part of a whole run's log that is still to come wait, in place of what waited. */
  load(log: readonly StampedInput[], steps: number): void {
    const ordered = [...log].sort((a, b) => a.step - b.step);
    this.#waiting = ordered.slice(placeIn(ordered, steps, this.appliedAt(steps))).reverse();
  }

  /** Removes and returns the next input that is due once `steps` are done. */
  takeDue(steps: number): StampedInput | undefined {
    const next = this.#waiting.at(-1);
    return next && next.step <= steps ? this.#waiting.pop() : undefined;
  }

  /** Forgets everything after a save. */
  rewind(steps: number, applied: number): void {
    this.#log = this.#log.slice(0, placeIn(this.#log, steps, applied));
    this.#waiting = [];
    this.#lastStep = steps;
    this.#appliedInLastStep = applied;
  }
}

function placeIn(log: readonly StampedInput[], steps: number, applied: number): number {
  let place = 0;
  while (place < log.length && log[place].step < steps) place++;
  for (let left = applied; left > 0 && log[place]?.step === steps; left--) place++;
  return place;
}
