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

/** Inputs in the order in which they apply: those that are past, then those that wait. */
export class InputQueue {
  #past: StampedInput[] = [];
  #waiting: StampedInput[] = [];

  get past(): readonly StampedInput[] {
    return this.#past;
  }

  get waiting(): readonly StampedInput[] {
    return this.#waiting;
  }

  record(input: StampedInput): void {
    this.#past.push(input);
  }

  /** Inputs with one stamp keep the order in which they came. */
  schedule(input: StampedInput): void {
    let place = this.#waiting.length;
    while (place > 0 && this.#waiting[place - 1].step > input.step) place--;
    this.#waiting.splice(place, 0, input);
  }

  /** Removes and returns the next input that is due once `steps` are done. */
  takeDue(steps: number): StampedInput | undefined {
    return this.#waiting.length && this.#waiting[0].step <= steps
      ? this.#waiting.shift()
      : undefined;
  }

  /** Forgets what came after a save, and takes over the inputs that were waiting in it. */
  rewind(steps: number, waiting: readonly StampedInput[]): void {
    this.#past = this.#past.filter((input) => input.step < steps);
    this.#waiting = [...waiting];
  }
}
