import * as v from 'valibot';
import { checkLimit, limitOverrides } from '../core/limits.js';
import { parseOptions } from '../core/options.js';
import { deriveSeed } from '../core/random.js';
import { number, object, positive, simulationEntries, text, whole } from '../core/schema.js';
import { Simulation } from '../core/simulation.js';
import { invalidSave } from '../core/snapshot.js';
import { unknownName } from '../core/suggest.js';
import type { Channel } from '../core/system.js';
import { Character, type Order } from './character.js';
import { lookUp } from './clips.js';
import { BODY, type Plan } from './plan.js';
import { planBehaviour } from './planner.js';
import { poseAt, spanAt } from './pose.js';
import { behaviourSchema, paramsSchema } from './schema.js';
import { createCopy, type CopyState, type Span } from './state.js';
import type {
  IdleChanges,
  IdleEvent,
  IdleExplanation,
  IdleInterrupt,
  IdleOptions,
  IdleParams,
  IdlePose,
  IdleTarget,
} from './types.js';
import { explain } from './why.js';

interface State {
  /** The names and numbers that a save must share with the system that it is restored to. */
  readonly shape: string;
  readonly copies: CopyState[];
  /** When each copy next has something to do. */
  readonly dues: Float64Array;
  orders: Order[];
}

const CHANGES = object({ params: v.optional(paramsSchema()), intensity: v.optional(number(0, 1)) });
const ORDER = object({
  index: v.optional(whole()),
  layer: v.optional(text()),
  priority: v.optional(positive()),
});

/** Decides what a character plays and when, and says so through events. It draws nothing. */
export class Idle extends Simulation<unknown, IdleEvent> {
  readonly count: number;
  /** `body`, then the other layers in order. */
  readonly layers: readonly string[];
  /** The seconds of every clip that it can play. */
  readonly clips: ReadonlyMap<string, number>;
  /** @internal */
  protected readonly plan: Plan;
  readonly #params: ReadonlyMap<string, unknown>;
  #state: State;
  #soonest = 0;

  /** @internal */
  constructor(given: IdleOptions, artwork?: ReadonlyMap<string, number>) {
    const schema = behaviourSchema((_, entry) => entry, {
      ...simulationEntries(),
      count: v.optional(whole()),
      limits: v.optional(limitOverrides()),
    });
    const options: IdleOptions = parseOptions(schema, given);
    const { count = 1, seed = 1, params = {}, intensity = 1 } = options;
    checkLimit('agents', count, 'idle copies', options.limits, { path: ['count'] });
    super('idle', options.stepsPerSecond);
    const plan = (this.plan = planBehaviour(options, artwork));
    this.count = count;
    this.layers = plan.layers.map(({ name }) => name);
    this.clips = new Map([...plan.clips].map(([name, { seconds }]) => [name, seconds]));
    this.#params = new Map(Object.entries(params));
    const shape = JSON.stringify([
      count,
      plan.stages.length,
      [...plan.clips.keys(), ...this.#params.keys()].sort(),
      plan.layers.map(({ name, turns, seconds }) => [name, turns.cues.length, seconds.cues.length]),
    ]);
    const copies = Array.from({ length: count }, (_, index) =>
      createCopy(plan, deriveSeed(seed, index), params, intensity),
    );
    this.#state = { shape, copies, dues: new Float64Array(count), orders: [] };
    // Starts the clocks, and lets rest clips make their claims.
    copies.forEach((_, index) => this.#character(index, 0).runUntil(-1));
  }

  /** Plays a clip from the next step, unless the one playing resists. Idling then resumes. */
  interrupt(clip: string, options: IdleInterrupt = {}): void {
    this.#order('interrupt', clip, options);
  }

  /** Plays a clip over and over in place of idling, until given `null`. Interrupts play over it. */
  hold(clip: string | null, options: IdleTarget = {}): void {
    this.#order('hold', clip, options);
  }

  /** Ends its time alone, as an interrupt does, without playing anything. */
  wake(index?: number): void {
    this.#order('wake', null, { index });
  }

  /** Changes one copy, or all. */
  set(changes: IdleChanges, index?: number): void {
    this.checkLive();
    const { params, intensity } = parseOptions(CHANGES, changes);
    const copies = index === undefined ? this.#state.copies : [this.#copy(index)];
    for (const name in params) {
      const first = lookUp('parameter', this.#params, name, ['params', name]);
      // Text in place of a number would quietly rule out every clip that is weighted by it.
      if (typeof first === 'number' && typeof params[name] === 'string') {
        parseOptions(number(), params[name], ['params', name]);
      }
    }
    if (params) for (const copy of copies) copy.params = { ...copy.params, ...params };
    if (intensity === undefined) return;
    const order = { index: index ?? -1, layer: -1, clip: '', amount: intensity };
    this.#state.orders.push({ type: 'intensity', ...order });
  }

  /** A copy's live parameters. */
  params(index = 0): IdleParams {
    return { ...this.#copy(index).params };
  }

  /** What a layer shows, or nothing for one that is over the body and at rest. */
  pose(layer: string = BODY, index = 0, time: number = this.displayTime): IdlePose | undefined {
    return poseAt(this.plan, this.#copy(index), this.#layer(layer), time);
  }

  /** Says what is playing, what is due next, and why. */
  why(index = 0): IdleExplanation {
    return explain(this.plan, this.#copy(index), this.time);
  }

  /** `clip` and `<layer>.clip`: the clip that is playing or resting, or else empty text. */
  channels(): readonly Channel[] {
    return this.plan.layers.map(({ name, plays }, layer) => ({
      name: layer ? `${name}.clip` : 'clip',
      behaviours: [...plays],
      read: (index, time) => this.span(layer, index, time).clip,
    }));
  }

  /** @internal */
  protected span(layer: number, index: number, time: number): Span {
    return spanAt(this.#copy(index).layers[layer], time);
  }

  /** @internal */
  protected get copies(): readonly CopyState[] {
    return this.#state.copies;
  }

  protected update(): void {
    const { time } = this;
    const { dues, orders } = this.#state;
    if (time < this.#soonest && !orders.length) return;
    const start = (this.steps - 1) / this.stepsPerSecond;
    if (!start) for (let index = 0; index < this.count; index++) this.#character(index, 0).begin();
    for (const order of orders.splice(0)) {
      const end = order.index < 0 ? this.count : order.index + 1;
      for (let index = Math.max(0, order.index); index < end; index++) {
        this.#character(index, start).obey(order);
        dues[index] = start;
      }
    }
    let soonest = Infinity;
    for (let index = 0; index < dues.length; index++) {
      if (dues[index] <= time) dues[index] = this.#character(index, start).runUntil(time);
      if (dues[index] < soonest) soonest = dues[index];
    }
    this.#soonest = soonest;
  }

  protected capture(): unknown {
    return this.#state;
  }

  protected apply(state: unknown): void {
    if ((state as State).shape !== this.#state.shape) {
      throw invalidSave('the save has other copies, clips, layers, breaks, stages or params');
    }
    this.#state = state as State;
    this.#soonest = 0;
  }

  #character(index: number, start: number): Character {
    const now = {
      plan: this.plan,
      copy: this.#state.copies[index],
      stepStart: start,
      time: start,
      emit: (event: Omit<IdleEvent, 'time' | 'index'>): void =>
        this.emit({ time: now.time, index, ...event }),
    };
    return new Character(now);
  }

  #copy(index: number): CopyState {
    const { copies } = this.#state;
    const copy = typeof index === 'number' && copies[index];
    return copy || copies[parseOptions(whole(0, this.count - 1), index, ['index'])];
  }

  #layer(name: string): number {
    const index = this.layers.indexOf(name);
    if (index < 0) throw unknownName('layer', name, this.layers);
    return index;
  }

  #order(type: Order['type'], clip: string | null, options: IdleInterrupt): void {
    this.checkLive();
    const { index = -1, layer: name, priority = 1 } = parseOptions(ORDER, options);
    if (index >= 0) this.#copy(index);
    let layer = -1;
    if (clip !== null || type === 'interrupt') {
      lookUp('clip', this.clips, clip as string);
      layer = Math.max(
        0,
        this.plan.layers.findIndex(({ plays }) => plays.has(clip as string)),
      );
    }
    if (name !== undefined) layer = this.#layer(name);
    this.#state.orders.push({ type, index, layer, clip: clip ?? '', amount: priority });
  }
}

/**
 * Makes a character that idles. `artwork` gives the seconds of each clip in a sprite sheet or a
 * model, so that `clips` need not.
 *
 * @example
 * const cat = createIdle({ clips: { swish: 1.2 }, loop: 'swish', interval: [2, 4] });
 * cat.on('start', ({ name }) => player.play(name));
 * cat.advance(secondsSinceLastFrame);
 */
export function createIdle(options: IdleOptions, artwork?: ReadonlyMap<string, number>): Idle {
  return new Idle(options, artwork);
}
