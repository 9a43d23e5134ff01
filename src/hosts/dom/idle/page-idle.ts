import { clamp } from '../../../core/math/scalar.js';
import type { RestoreReport } from '../../../core/sim/restoring.js';
import type { Snapshot } from '../../../core/sim/snapshot.js';
import { Idle } from '../../../idle/idle.js';
import { spanAt } from '../../../idle/pose.js';
import type { Span } from '../../../idle/state.js';
import { watchIntensity, type CalmOptions } from '../calm.js';
import { runFrames } from '../frames.js';
import type { PageIdleOptions } from './types.js';

/** Seconds that the page's intensity takes to go from 0 to 1. */
const EASE = 0.8;

/** Shows one copy on the page. */
export interface Presenter {
  /** The element whose place on screen decides whether it runs. */
  readonly element?: Element | undefined;
  /** Called each frame. It should touch the page only when something has changed. */
  show(idle: PageIdle, index: number): void;
  /** Holds whatever the browser plays by itself, until the next `show`. */
  wait?(): void;
  /** Leaves the page as it was found. */
  remove(): void;
}

/** Idle that runs itself: it follows the page's frames, its intensity dial and its visibility. */
export class PageIdle extends Idle {
  readonly #presenters: readonly Presenter[];
  protected override readonly hasDial: boolean = true;
  #save: (() => void) | undefined;
  #stops: (() => void)[] = [];
  readonly #calm: CalmOptions;
  #level = 1;
  #wanted = 1;

  constructor(
    options: PageIdleOptions,
    presenters: readonly Presenter[],
    artwork?: ReadonlyMap<string, number>,
  ) {
    const { reducedMotion, seed = Math.random(), ...behaviour } = options;
    delete behaviour.persist;
    super({ ...behaviour, seed, count: presenters.length }, artwork);
    this.#presenters = presenters;
    this.#calm = { reducedMotion };
  }

  /** Puts it on the page. `save` is called whenever the page may be about to close. */
  begin(save?: () => void): this {
    this.#save = save;
    const elements = this.#presenters.flatMap(({ element }) => element ?? []);
    const frame = (seconds: number): void => this.#frame(seconds);
    const wait = (): void => this.#presenters.forEach((presenter) => presenter.wait?.());
    this.#stops = [
      watchIntensity((level) => (this.#wanted = level), this.#calm),
      runFrames(elements, frame, { leave: () => this.#save?.(), wait }),
    ];
    this.#level = this.#wanted;
    this.setDial(this.#level);
    try {
      this.#show();
      if (document.hidden) wait();
    } catch (error) {
      this.dispose();
      throw error;
    }
    return this;
  }

  /** A save holds the page's intensity of that moment, which gives way to the present one. */
  override restore(snapshot: Snapshot): RestoreReport {
    const report = super.restore(snapshot);
    this.setDial(this.#level);
    return report;
  }

  override dispose(): void {
    if (this.disposed) return;
    this.#save?.();
    super.dispose();
    for (const stop of this.#stops) stop();
    for (const presenter of this.#presenters) presenter.remove();
  }

  /** The clip or rest on display. It is the same object for as long as it lasts. */
  showing(layer: number, index: number): Span {
    return spanAt(this.copies[index].layers[layer], this.displayTime);
  }

  intensityOf(index: number): number {
    return this.copies[index].speed;
  }

  /** Whether a copy has sunk into a stage that is `still`. */
  isStill(index: number): boolean {
    return this.plan.layers[0].routines[this.copies[index].stage].still === true;
  }

  #frame(seconds: number): void {
    if (this.#level !== this.#wanted && !this.paused) {
      this.#level = clamp(this.#wanted, this.#level - seconds / EASE, this.#level + seconds / EASE);
      this.setDial(this.#level);
    }
    try {
      this.advance(seconds);
    } finally {
      this.#show();
    }
  }

  #show(): void {
    this.#presenters.forEach((presenter, index) => this.disposed || presenter.show(this, index));
  }
}
