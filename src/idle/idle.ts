import {
  accept,
  either,
  flag,
  FORMS,
  lookUp,
  number,
  object,
  text,
  verify,
  type Form,
} from '../core/forms.js';
import { MAX_AGENTS, pastLimit } from '../core/options/limits.js';
import { mapValues } from '../core/records.js';
import { MAX_NUMBER } from '../core/options/schema.js';
import { Simulation } from '../core/sim/simulation.js';
import { invalidSave } from '../core/sim/snapshot.js';
import { unknownName } from '../core/options/suggest.js';
import type { Channel, Commit } from '../core/sim/system.js';
import { withoutUnseen } from './backlog.js';
import { createCharacter, type Character } from './character.js';
import { MIN_PRIORITY, MAX_WAITING_EVENTS } from './constants.js';
import { behaviourKeys, type Mention } from './options.js';
import { BODY, type Plan } from './plan.js';
import { planBehaviour } from './planner.js';
import { poseAt, spanAt } from './pose.js';
import { createCopy, setSpeed, type CopyState } from './state.js';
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

/** `shape` has the names and numbers that a save must share with the system that it is restored to. */
type State = [shape: string, copies: CopyState[], events: IdleEvent[]];

const ORDER = object({ index: number(), layer: text, priority: number(MIN_PRIORITY) });

/** Decides what a character plays and when, and says so through events. It draws nothing. */
export class Idle extends Simulation<unknown, IdleEvent> {
  declare readonly count: number;
  /** `body`, then the other layers in order. */
  declare readonly layers: readonly string[];
  /** The seconds of every clip that it can play. */
  declare readonly clips: ReadonlyMap<string, number>;
  /** @internal */
  declare protected readonly plan: Plan;
  /** @internal */
  declare protected copies: CopyState[];
  readonly #character: Character;
  readonly #shape: string;
  readonly #changes: Form;
  /** Those not yet delivered. They are saved, since an order takes effect before the next step. */
  #events: IdleEvent[] = [];

  /** @internal */
  constructor(given: IdleOptions, artwork?: ReadonlyMap<string, number>) {
    const mentions: Parameters<Mention>[] = [];
    const keys = {
      ...behaviourKeys(FORMS, (...mention) => void mentions.push(mention)),
      seed: either(text, number(-1e308, 1e308)),
      stepsPerSecond: number(1, 1000),
      count: number(0, MAX_NUMBER, true),
      limits: object({ agents: number(1) }),
    };
    const options = accept(object(keys), given);
    const { count = 1, seed = 1, stepsPerSecond = 60, params = {}, intensity = 1 } = options;
    const most = options.limits?.agents ?? MAX_AGENTS;
    if (count > most) throw pastLimit('agents', most, count, 'idle copies', { path: ['count'] });
    super('idle', stepsPerSecond);
    const plan = (this.plan = planBehaviour(options, mentions, artwork));
    this.count = count;
    this.layers = plan.layers.map(({ name }) => name);
    this.clips = new Map(Object.entries(mapValues(plan.clips, ({ seconds }) => seconds)));
    this.#shape = JSON.stringify([
      count,
      plan.stages.length,
      Object.keys({ ...plan.clips, ...params }).sort(),
      plan.layers.map(({ name, turns, seconds }) => [
        name,
        turns.slots.length,
        seconds.slots.length,
      ]),
    ]);
    const signed = either(number(-MAX_NUMBER), flag);
    this.#changes = object({
      // Text in place of a number would quietly rule out every clip that is weighted by it.
      params: object(
        mapValues(params, (first) => (typeof first === 'number' ? signed : either(text, signed))),
      ),
      intensity: number(0, 1),
    });
    this.#character = createCharacter(plan, (event) => this.#events.push(event));
    const first = { ...params, stage: 'alert' };
    this.copies = Array.from({ length: count }, (_, index) =>
      createCopy(plan, seed, index, first, intensity),
    );
    // Starts the clocks and the rest clips.
    this.#order(undefined, (character) => character.runUntil(-1));
  }

  /** Plays a clip now, unless the one playing resists. Idling then resumes. */
  interrupt(clip: string, options: IdleInterrupt = {}): void {
    const layer = this.layerFor(clip, options);
    this.#order(options.index, (character) => {
      character.wake();
      character.layers[layer].interrupt(clip, options.priority ?? 1);
    });
  }

  /** Plays a clip over and over in place of idling, until given `null`. Interrupts play over it. */
  hold(clip: string | null, options: IdleTarget = {}): void {
    const layer = this.layerFor(clip, options, clip === null);
    this.#order(options.index, (character, copy) => {
      character.layers.forEach((each, index) => {
        if ((layer >= 0 && index !== layer) || copy.layers[index].hold === (clip ?? '')) return;
        character.wake();
        each.hold(clip ?? '');
      });
    });
  }

  /** Ends its time alone, as an interrupt does, without playing anything. */
  wake(index?: number): void {
    this.#order(index, (character) => character.wake());
  }

  /** Changes one copy, or all. */
  set(changes: IdleChanges, index?: number): void {
    this.prepareSet(changes, index)();
  }

  /** @internal */
  protected prepareSet(changes: IdleChanges, index?: number): Commit {
    const { params, intensity } = accept(this.#changes, changes);
    return () =>
      this.#order(index, (_, copy) => {
        copy.params = { ...copy.params, ...params };
        setSpeed(copy, copy.time, intensity ?? copy.speed);
      });
  }

  /** A copy's live parameters. */
  params(index = 0): IdleParams {
    const params = { ...this.#copy(index).params };
    delete params.stage;
    return params;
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
      read: (index, time) => spanAt(this.#copy(index).layers[layer], time).clip,
    }));
  }

  protected update(): void {
    const { time } = this;
    for (const copy of this.copies) {
      if (copy.due > time) continue;
      this.#character.select(copy);
      this.#character.runUntil(time);
    }
    for (const event of this.#events.splice(0)) this.emit(event);
  }

  protected capture(): unknown {
    return JSON.stringify([this.#shape, this.copies, this.#events]);
  }

  protected apply(text: unknown): void {
    const state: unknown = JSON.parse(text as string, (_, value: unknown) => value ?? Infinity);
    if ((state as State)[0] !== this.#shape) {
      throw invalidSave('the save has other copies, clips, layers, breaks, stages or params');
    }
    [, this.copies, this.#events] = state as State;
  }

  #copy(index: number): CopyState {
    verify(number(0, this.count - 1, true), index, ['index']);
    return this.copies[index];
  }

  #layer(name: string): number {
    const place = this.layers.indexOf(name);
    if (place < 0) throw unknownName('layer', name, this.layers);
    return place;
  }

  /** The layer named, or the first that plays the clip, or the body. For no clip, −1 is all. @internal */
  protected layerFor(clip: string | null, options: IdleInterrupt, none?: boolean): number {
    verify(ORDER, options);
    if (!none) lookUp('clip', this.plan.clips, clip as string);
    if (options.layer !== undefined) return this.#layer(options.layer);
    return Math.max(
      none ? -1 : 0,
      this.plan.layers.findIndex(({ plays }) => plays.has(clip as string)),
    );
  }

  /** Does something to one copy, or to all, at the end of the last step. */
  #order(index: number | undefined, obey: (character: Character, copy: CopyState) => void): void {
    this.checkLive();
    for (const copy of index === undefined ? this.copies : [this.#copy(index)]) {
      copy.time = this.time;
      this.#character.select(copy);
      obey(this.#character, copy);
      copy.due = 0;
    }
    // A crowd may be called one copy at a time, which should not cost a pass over them all for each.
    const most = this.paused
      ? 4 * (this.count - 1) * this.layers.length
      : MAX_WAITING_EVENTS * this.count;
    if (this.#events.length > most) this.#events = withoutUnseen(this.#events);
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
