import type { Seed } from '../core/math/random.js';
import { MAX_AGENTS, pastLimit } from '../core/options/past-limit.js';
import { parseOptions } from '../core/options/parse.js';
import { whole } from '../core/options/schema.js';
import { unknownName } from '../core/options/suggest.js';
import { hashData } from '../core/sim/packing.js';
import type { Restoring } from '../core/sim/restoring.js';
import { Simulation, type Migration } from '../core/sim/simulation.js';
import type { Channel, Commit } from '../core/sim/system.js';
import { withoutUnseen } from './backlog.js';
import { createCharacter, type Character } from './character.js';
import { MAX_WAITING_EVENTS } from './constants.js';
import { lookUp } from './names.js';
import { BODY, type Plan } from './plan.js';
import { planBehaviour } from './planner.js';
import { poseAt, spanAt } from './pose.js';
import { createSave, openSave, type IdleSave, type Setting } from './save/save.js';
import { fromVersion1 } from './save/version-1.js';
import { checkOrder, parseChanges, parseIdleOptions } from './schema.js';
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

/** Decides what a character plays and when, and says so through events. It draws nothing. */
export class Idle extends Simulation<unknown, IdleEvent> {
  /** `body`, then the other layers in order. */
  readonly layers: readonly string[];
  /** The seconds of every clip that it can play. */
  readonly clips: ReadonlyMap<string, number>;
  /** @internal */
  protected readonly plan: Plan;
  /** @internal */
  protected copies: CopyState[] = [];
  /** Whether a page or a scene turns its dial. @internal */
  protected readonly hasDial: boolean = false;
  /** @internal */
  protected override readonly stateMigrations: readonly Migration[] = [
    (text: string, restoring: Restoring): unknown =>
      fromVersion1(text, this.#setting(), this.hasDial, restoring),
  ];
  readonly #character: Character;
  readonly #seed: Seed;
  readonly #rules: string;
  /** Of each copy, which seeds it and names it in events. */
  #ids: readonly number[];
  /** Those not yet delivered. */
  #events: IdleEvent[] = [];

  /** @internal */
  constructor(given: IdleOptions, artwork?: ReadonlyMap<string, number>) {
    const { count, seed, stepsPerSecond, limits, ...behaviour } = parseIdleOptions(given);
    const most = limits?.agents ?? MAX_AGENTS;
    if (count > most) throw pastLimit('agents', most, count, 'idle copies', { path: ['count'] });
    super('idle', stepsPerSecond);
    const plan = planBehaviour(behaviour, artwork);
    this.plan = plan;
    this.#ids = [...new Array<number>(count).keys()];
    this.layers = plan.layers.map(({ name }) => name);
    this.clips = new Map(Object.entries(plan.clips).map(([name, { seconds }]) => [name, seconds]));
    this.#seed = seed;
    this.#rules = hashData([behaviour, plan.clips]);
    this.#character = createCharacter(plan, (event) => this.#events.push(event));
    this.startAfresh();
  }

  get count(): number {
    return this.#ids.length;
  }

  /** @internal */
  regroup(from: readonly number[], ids: readonly number[]): void {
    this.#ids = ids;
    this.copies = ids.map(
      (id, place) => this.copies[from[place]] ?? createCopy(this.plan, this.#seed, id, this.time),
    );
    const present = new Set(ids);
    this.#events = this.#events.filter(({ index }) => present.has(index));
    this.#settle(this.copies.filter((_, place) => from[place] < 0));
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
    const layers = this.layersToHold(clip, options);
    this.#order(options.index, (character, copy) => {
      for (const layer of layers) {
        if (copy.layers[layer].hold === (clip ?? '')) continue;
        character.wake();
        character.layers[layer].hold(clip ?? '');
      }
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
    const { params, intensity } = parseChanges(changes, this.plan.params);
    return () =>
      this.#order(index, (_, copy) => {
        copy.params = { ...copy.params, ...params };
        copy.intensity = intensity ?? copy.intensity;
        setSpeed(copy, copy.time, copy.intensity * copy.dial);
      });
  }

  /** Scales the intensity of one copy, or of all. @internal */
  protected setDial(dial: number, index?: number): void {
    this.#order(index, (_, copy) => {
      copy.dial = dial;
      setSpeed(copy, copy.time, copy.intensity * dial);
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
    const contents = { copies: this.copies, events: this.#events };
    return createSave(this.#setting(), contents, (this.steps - 1) / this.stepsPerSecond);
  }

  protected apply(state: unknown, restoring: Restoring): void {
    const save = state as IdleSave;
    const { copies, events } = openSave(save, this.#setting(), restoring);
    this.copies = copies;
    this.#events = events;
    this.#settle(save.rules === this.#rules ? copies.slice(save.count) : copies);
  }

  protected override startAfresh(): void {
    this.#events = [];
    this.copies = this.#ids.map((id) => createCopy(this.plan, this.#seed, id, this.time));
    this.#settle(this.copies);
  }

  #setting(): Setting {
    const { plan, count, time } = this;
    return { plan, count, time, ids: this.#ids, seed: this.#seed, rules: this.#rules };
  }

  /** Starts the clocks and the rest clips, and plays nothing. */
  #settle(copies: readonly CopyState[]): void {
    for (const copy of copies) {
      this.#character.select(copy);
      this.#character.runUntil(-Infinity);
    }
  }

  #copy(index: number): CopyState {
    // It runs every frame, so it builds a schema only to word the error.
    if (!Number.isInteger(index) || index < 0 || index >= this.count) {
      parseOptions(whole(0, this.count - 1), index, ['index']);
    }
    return this.copies[index];
  }

  #layer(name: string): number {
    const place = this.layers.indexOf(name);
    if (place < 0) throw unknownName('layer', name, this.layers);
    return place;
  }

  /** The layer named, or the first that plays the clip, or the body. @internal */
  protected layerFor(clip: string, options: IdleInterrupt): number {
    checkOrder(options);
    lookUp('clip', this.plan.clips, clip);
    if (options.layer !== undefined) return this.#layer(options.layer);
    return Math.max(
      0,
      this.plan.layers.findIndex(({ plays }) => plays.has(clip)),
    );
  }

  /** Letting go applies to every layer, unless one is named. @internal */
  protected layersToHold(clip: string | null, options: IdleTarget): number[] {
    if (clip !== null) return [this.layerFor(clip, options)];
    checkOrder(options);
    return options.layer === undefined ? [...this.layers.keys()] : [this.#layer(options.layer)];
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
