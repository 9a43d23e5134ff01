import { AstirError } from '../core/error.js';
import { checkLimit, type Limits } from '../core/options/limits.js';
import { Random } from '../core/math/random.js';
import { checkBehaviour, checkPoints, dimensionsIn } from './checks.js';
import { CustomRules } from './custom-rules.js';
import { Hunt, type CatchReport } from './hunt.js';
import { Engine } from './kernel/engine.js';
import { Boid } from './kernel/layout.js';
import type { Arrivals, FlockBehaviour, FlockOptions } from './options.js';
import type { Tick } from './part.js';
import { canRest, Poise, Pose } from './poise.js';
import { Population } from './population.js';
import { resolveSettings, type Settings } from './settings.js';
import { countOf, homeOf, spawn } from './spawn.js';
import { restoreBehaviour, saveBehaviour, type FlockState, type FlockScalars } from './state.js';
import type { Names } from './tracker.js';
import { World } from './world.js';

const USUAL_COUNT = 500;
const LAST_ID = 0x7fffffff;
/** Options whose change can leave a boid where no step may start. */
const DISPLACING = ['bounds', 'ground', 'preset'] as const;

/** A flock's whole state, and the changes that can be made to it. It takes checked options. */
export class FlockSimulation {
  readonly dimensions: 2 | 3;
  readonly engine: Engine;
  readonly population: Population;
  readonly names: Names;
  scalars: FlockScalars;
  world: World;
  /** From the time that its boids are first able to stop. */
  poise: Poise | undefined;
  readonly #random: Random;
  readonly #limits: Partial<Limits> | undefined;
  readonly #stepSeconds: number;
  readonly #tick: Tick = { age: 0, seconds: 0 };
  readonly #hunt = new Hunt();
  readonly #rules = new CustomRules();
  /** Whether the grid holds the boids as they are now. */
  #sorted = false;

  constructor(options: FlockOptions) {
    const { count, place, positions, velocities, targets = {}, limits, ...rest } = options;
    const {
      seed = 1,
      stepsPerSecond = 60,
      kernel = 'auto',
      threads = 1,
      dimensions,
      ...given
    } = rest;
    const arrivals = { count, place, positions, velocities };
    this.dimensions = dimensions ?? dimensionsIn(options) ?? 3;
    this.#limits = limits;
    checkBehaviour(given, this.dimensions, targets);
    const total = this.#countArrivals(arrivals, USUAL_COUNT, 0);
    const settings = resolveSettings(given, this.dimensions);
    this.#random = new Random(seed, 'flock');
    this.#stepSeconds = 1 / stepsPerSecond;
    this.names = { targets, pointer: null };
    this.engine = new Engine(kernel, threads);
    this.population = new Population(this.engine.heap, this.engine.end);
    const key = this.#random.bits();
    this.population.reserve(total);
    spawn(this.population, arrivals, total, settings, this.#random);
    this.population.admit(total, 0);
    const home = homeOf(this.population, settings);
    this.scalars = { age: 0, intensity: 1, nextId: total, key, home, obstaclesSince: 0 };
    this.world = this.#build(settings);
    this.#place(0);
  }

  get settings(): Settings {
    return this.world.settings;
  }

  /** Seconds of its own life that one step takes. */
  get stepLength(): number {
    return this.#stepSeconds * this.scalars.intensity;
  }

  /** `clock.time` already counts this step. */
  step(clock: { readonly time: number }, report: CatchReport): void {
    const { population, world, engine } = this;
    const tick = this.#tickAhead(1);
    if (!tick.seconds) return population.changed(false);
    try {
      this.#sorted = false;
      world.watchTargets(tick);
      population.changed(false);
      world.prepare(tick);
      this.#sorted = true;
      const { rules } = world.settings.given;
      if (rules?.length) {
        this.#rules.ask(rules, population, world.settings, clock.time - this.#stepSeconds);
      }
    } catch (error) {
      world.unwatchTargets();
      this.#sorted = false;
      throw error;
    }
    for (let index = 0; index < world.targetGoals.length; index++) {
      this.#hunt.findCatches(world.targetGoals[index], engine, population, tick, report);
    }
    engine.step();
    population.changed(true);
    this.poise?.follow(world.settings, tick);
    world.finishStep();
    this.#sorted = false;
    this.scalars.age = tick.age;
  }

  /** For a boid at rest, what stands for its velocity: the least speed, the way that it faces. */
  restingVelocity(record: number, axis: number): number | undefined {
    const index = this.population.heap.ints[record + Boid.Index];
    if (!this.poise?.isResting(index)) return undefined;
    const facing = this.poise.now[index * Pose.Words + Pose.Facing + axis];
    return Math.fround(facing * this.settings.speed[0]) + 0;
  }

  /** Sorts the boids into their grid between steps, for a question. It changes no state. */
  survey(): void {
    if (this.#sorted) return;
    this.population.keepBefore();
    this.world.prepare(this.#tickAhead(1));
    this.#sorted = true;
  }

  behave(given: FlockBehaviour): void {
    const old = this.settings;
    const settings = resolveSettings(given, this.dimensions);
    if (given.obstacles !== old.given.obstacles) this.scalars.obstaclesSince = this.scalars.age;
    this.world = this.#build(settings, this.world);
    if (settings.depth !== old.depth) this.#deepen(old.depth, settings.depth);
    const displaces = DISPLACING.some((key) => given[key] !== old.given[key]);
    this.#place(displaces || settings.depth !== old.depth ? 0 : this.population.count);
  }

  /** What it returns adds them, and gives the first of the new ids and how many there are. */
  prepareAdd(arrivals: Arrivals): () => [first: number, count: number] {
    const { population, scalars } = this;
    const count = this.#countArrivals(arrivals, 1, population.count);
    if (scalars.nextId + count > LAST_ID)
      throw new AstirError('limit-exceeded', 'this flock has used up its ids');
    population.reserve(population.count + count);
    return () => {
      spawn(population, arrivals, count, this.settings, this.#random);
      population.admit(count, scalars.nextId);
      this.#place(population.count - count);
      this.poise?.admit(population.count - count, this.settings, scalars.age);
      scalars.nextId += count;
      return [scalars.nextId - count, count];
    };
  }

  remove(ids: Iterable<number>): number {
    this.#sorted = false;
    const before = this.poise && this.population.idList().slice();
    const removed = this.population.remove(ids);
    if (before) this.poise?.closeUp(before);
    return removed;
  }

  capture(): FlockState {
    return {
      dimensions: this.dimensions,
      ...saveBehaviour(this.settings.given),
      scalars: this.scalars,
      pointer: this.names.pointer,
      random: this.#random.state,
      records: this.population.recordList(),
      ids: this.population.idList(),
      tracked: [...this.world.trackers].map(([key, tracker]) => [key, tracker.state]),
      resting: [...this.#hunt.resting],
      ...(this.poise && { poise: this.poise.list() }),
      ...this.world.captureLeaders(),
    };
  }

  apply(state: FlockState): void {
    const { population, dimensions } = this;
    const given = restoreBehaviour(state, this.settings.given, dimensions);
    checkBehaviour(given, dimensions, this.names.targets);
    checkLimit('elements', state.ids.length, 'boids', this.#limits);
    Poise.checkSaved(state.poise, state.ids.length);
    population.reserve(state.ids.length);
    population.count = state.ids.length;
    population.recordList().set(state.records);
    population.idList().set(state.ids);
    population.changed(false);
    this.scalars = state.scalars;
    this.names.pointer = state.pointer;
    this.#random.state.set(state.random);
    this.#hunt.resting = new Map(state.resting);
    this.world = this.#build(resolveSettings(given, dimensions));
    for (const [key, records] of state.tracked) {
      const tracker = this.world.trackers.get(key);
      if (tracker) tracker.state = records;
    }
    this.world.restoreLeaders(state.leaders);
    this.poise = state.poise && new Poise(population, state.scalars.key);
    if (state.poise) this.poise?.restore(state.poise);
    this.#place(population.count);
  }

  #tickAhead(steps: 0 | 1): Tick {
    const tick = this.#tick;
    tick.seconds = this.#stepSeconds * this.scalars.intensity;
    tick.age = this.scalars.age + steps * tick.seconds;
    return tick;
  }

  #countArrivals(arrivals: Arrivals, usual: number, present: number): number {
    checkPoints(arrivals, this.dimensions);
    const count = countOf(arrivals, usual);
    checkLimit('elements', present + count, 'boids', this.#limits, { path: ['count'] });
    return count;
  }

  #deepen(from: number, to: number): void {
    const { heap, records, count } = this.population;
    for (let slot = 0; slot < count; slot++) {
      const z = records + slot * Boid.Words + 2;
      heap.floats[z] = to * (from ? heap.floats[z] / from : this.#random.between(-0.25, 0.25));
    }
  }

  #build(settings: Settings, earlier?: World): World {
    const { engine, population, names } = this;
    return new World(settings, { engine, population, names, ...this.scalars }, earlier);
  }

  /** Moves the boids from a slot on to the nearest places where they may be. */
  #place(from: number): void {
    const { population } = this;
    this.world.prepareSolids(this.#tickAhead(0));
    for (let slot = from; slot < population.count; slot++) {
      this.engine.twin.place(population.records + slot * Boid.Words);
    }
    population.forgetBefore(from);
    this.#sorted = false;
    if (!this.poise && canRest(this.settings)) {
      this.poise = new Poise(population, this.scalars.key);
      this.poise.admit(0, this.settings, this.scalars.age);
    }
    this.engine.hire();
  }
}
