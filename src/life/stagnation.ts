/** The longest period that is looked for. It covers all common debris: 2, 3, 15 and their mixes. */
const MAX_PERIOD = 60;

export interface StagnationState {
  readonly recent: Int32Array;
  readonly streaks: Int32Array;
  readonly samples: number;
}

/**
 * Notices when the population has fallen into a short cycle. Unlike a comparison of cells, this
 * also catches debris whose gliders fly on for ever.
 */
export class Stagnation {
  /** The latest populations, modulo 2^32, in a ring. */
  readonly #recent = new Int32Array(MAX_PERIOD);
  /** For each period less one, how many samples in a row have matched the one that far back. */
  readonly #streaks = new Int32Array(MAX_PERIOD);
  #samples = 0;

  get state(): StagnationState {
    return { recent: this.#recent, streaks: this.#streaks, samples: this.#samples };
  }

  set state({ recent, streaks, samples }: StagnationState) {
    this.#recent.set(recent);
    this.#streaks.set(streaks);
    this.#samples = samples;
  }

  reset(): void {
    if (!this.#samples) return;
    this.#recent.fill(0);
    this.#streaks.fill(0);
    this.#samples = 0;
  }

  record(population: bigint): void {
    const sample = Number(BigInt.asIntN(32, population));
    const now = this.#samples++;
    for (let back = 1; back <= Math.min(now, MAX_PERIOD); back++) {
      const same = this.#recent[(now - back) % MAX_PERIOD] === sample;
      this.#streaks[back - 1] = same ? Math.min(this.#streaks[back - 1] + 1, 0x7fffffff) : 0;
    }
    this.#recent[now % MAX_PERIOD] = sample;
  }

  /** The shortest cycle that has lasted for `patience` samples, with how many it has lasted. */
  cycle(patience: number): { period: number; samples: number } | undefined {
    const index = this.#streaks.findIndex((streak, at) => streak >= Math.max(patience, 2 * at + 2));
    return index < 0 ? undefined : { period: index + 1, samples: this.#streaks[index] + index + 1 };
  }
}
