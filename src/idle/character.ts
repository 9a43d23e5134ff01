import { Layer, type Moment } from './layer.js';
import { diceOf, Purpose, stageDue } from './state.js';

/** Something asked of a copy from outside. It waits for the next step. */
export interface Order {
  readonly type: 'interrupt' | 'hold' | 'wake' | 'intensity';
  /** The copy, or −1 for all. */
  readonly index: number;
  /** The layer, or −1 for all. */
  readonly layer: number;
  readonly clip: string;
  /** A priority or an intensity. */
  readonly amount: number;
}

/** The rules that join one copy's layers: claims, stages and orders. */
export class Character {
  readonly #now: Moment;
  readonly #layers: Layer[];

  constructor(now: Moment) {
    this.#now = now;
    this.#layers = now.plan.layers.map((_, index) => new Layer(now, index));
  }

  /** Tells of the rest clips that it starts in. */
  begin(): void {
    for (const layer of this.#layers) layer.announce('rest');
  }

  /** Plays out everything up to a time, and returns when the next thing is due. */
  runUntil(end: number): number {
    for (;;) {
      this.#settle();
      const dues = this.#layers.map((layer) => layer.due);
      const { plan, copy, time } = this.#now;
      const due = Math.max(time, Math.min(stageDue(plan, copy), ...dues));
      if (due > end) return due;
      this.#now.time = due;
      const layer = this.#layers[dues.indexOf(due)] as Layer | undefined;
      if (layer) layer.act();
      else this.#enter(copy.stage + 1);
    }
  }

  obey({ type, layer, clip, amount }: Order): void {
    const { copy, time } = this.#now;
    if (type === 'intensity') {
      for (const state of copy.layers) {
        state.rested += (time - state.restedAt) * copy.intensity;
        state.restedAt = time;
      }
      copy.intensity = amount;
      return;
    }
    const layers = layer < 0 ? this.#layers : [this.#layers[layer]];
    if (type === 'hold' && layers.every(({ state }) => state.held === clip)) return;
    copy.aloneSince = time;
    if (copy.stage) this.#enter(0);
    for (const each of layers) {
      if (type === 'hold') each.hold(clip);
      if (type === 'interrupt') each.interrupt(clip, amount);
    }
  }

  #enter(stage: number): void {
    const { plan, copy } = this.#now;
    const { name, enter = '', still } = plan.stages[stage];
    const [body] = copy.layers;
    copy.stage = stage;
    body.entering = copy.intensity ? enter : '';
    if (still) body.next = {};
    this.#layers[0].hurry();
    if (!stage) copy.patience = diceOf(body, Purpose.stage)();
    this.#now.emit({ type: 'stage', name });
  }

  /** From the body up and back down, since a change in one layer can free or claim any other. */
  #settle(): void {
    const layers = this.#layers;
    const top = layers.length - 1;
    for (let below = -top; below <= top; below++) {
      const layer = layers[top - Math.abs(below)];
      const claims = (other: Layer): boolean | undefined =>
        other !== layer &&
        this.#now.plan.clips.get(other.state.spans[0].clip)?.claims?.includes(layer.plan.name);
      layer.settle(layers.some(claims));
    }
  }
}
