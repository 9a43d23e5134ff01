import { AstirError, quote } from '../core/error.js';
import { readCoordinates, sourceOf } from '../core/live-target.js';
import { MAX_NUMBER, type Point } from '../core/options/schema.js';
import { splitName } from './checks.js';
import { Boid } from './kernel/layout.js';
import type { Coordinates, Locatable, LiveTarget, Target } from './options.js';
import type { Tick } from './part.js';
import { Population } from './population.js';

/** What names stand for. */
export interface Names {
  readonly targets: Readonly<Record<string, LiveTarget>>;
  pointer: Point | null;
}

/** Seconds over which a measured velocity settles: targets that move once a frame move in jerks. */
const SMOOTHING = 0.1;

function isLocatable({ locate, count }: Record<keyof Locatable, unknown>): boolean {
  return typeof locate === 'function' && Number.isInteger(count) && (count as number) >= 0;
}

/** Follows one target, as records like those of boids. It measures the velocity of what has none. */
export class Tracker {
  readonly target: Target;
  count = 0;
  /** Set while the target is a flock, whose own records serve. */
  flock: Population | undefined;
  #records = new Float32Array(Boid.Words);
  /** What it held before the last reading. */
  #earlier = { records: new Float32Array(0), count: 0, flock: undefined as Population | undefined };
  readonly #names: Names;
  readonly #name: string | undefined;
  readonly #copy: number | undefined;
  /** Where the last step left an obstacle that follows it, as a shift; NaN if nowhere. */
  readonly led: Float32Array = new Float32Array(3).fill(NaN);
  readonly #place = new Float64Array(3);

  constructor(target: Target, names: Names) {
    this.target = target;
    this.#names = names;
    if (typeof target === 'string') [this.#name, this.#copy] = splitName(target, names.targets);
    // Live targets are first read in a step, by when whatever they refer to exists.
    if (Array.isArray(target)) this.update();
  }

  /** What a save must hold. A flock saves its own records, so for one this is null. */
  get state(): Float32Array | null {
    return this.flock ? null : this.#records.subarray(0, this.count * Boid.Words);
  }

  set state(records: Float32Array | null) {
    this.flock = undefined;
    this.count = (records?.length ?? 0) / Boid.Words;
    if (records) this.#records = records.slice();
    else this.update();
  }

  /** Holds its records, from word `start`. */
  get floats(): Float32Array {
    return this.flock?.heap.floats ?? this.#records;
  }

  get start(): number {
    return this.flock?.records ?? 0;
  }

  /** What its owner calls the member with this index. */
  idAt(index: number): number {
    return this.flock?.idAt(index) ?? this.#copy ?? index;
  }

  /** Reads the target, one step after it last did. With no step, it is taken to be at rest. */
  update(tick?: Tick): void {
    const earlier = this.#earlier;
    const spare = earlier.records;
    earlier.records = this.#records;
    earlier.count = this.count;
    earlier.flock = this.flock;
    this.#records = spare;

    const source = this.#source();
    const crowd = source && this.#copy === undefined && 'locate' in source ? source : undefined;
    const population = (crowd as { population?: unknown } | undefined)?.population;
    this.flock = population instanceof Population ? population : undefined;
    this.count = crowd?.count ?? Number(Boolean(source));
    if (this.flock || !source) return;
    if (this.count * Boid.Words > spare.length) {
      this.#records = new Float32Array(this.count * Boid.Words);
    }
    const known = earlier.flock ? 0 : earlier.count;
    for (let index = 0; index < this.count; index++) {
      if (!this.#read(source, this.#copy ?? index)) this.count = index;
      else this.#record(index * Boid.Words, index < known ? tick : undefined);
    }
  }

  /** Takes back the last reading, finished or not. */
  undo(): void {
    const { records, count, flock } = this.#earlier;
    this.#earlier.records = this.#records;
    [this.#records, this.count, this.flock] = [records, count, flock];
  }

  #source(): Point | Coordinates | Locatable | null | undefined {
    const { targets, pointer } = this.#names;
    if (this.#name === 'pointer' && !Object.hasOwn(targets, 'pointer')) return pointer;
    const target = this.#name === undefined ? this.target : targets[this.#name];
    const source = sourceOf(target) as Point | Coordinates | Locatable | null | undefined;
    if (!source) return undefined;
    if (typeof source !== 'object' || ('locate' in source && !isLocatable(source))) {
      throw this.#notAPlace(source);
    }
    return source;
  }

  /** Returns false for a copy that is not there. */
  #read(source: Point | Coordinates | Locatable, index: number): boolean {
    const place = this.#place;
    if ('locate' in source) {
      place.fill(Infinity);
      if (index < source.count || 'population' in source) source.locate(index, place);
      if (place[0] === Infinity) return false;
    } else readCoordinates(source, place);
    const size = Math.max(Math.abs(place[0]), Math.abs(place[1]), Math.abs(place[2]));
    if (size <= MAX_NUMBER) return true;
    throw this.#notAPlace([...place]);
  }

  #record(word: number, tick: Tick | undefined): void {
    const seconds = tick ? tick.seconds : 0;
    const records = this.#records;
    const earlier = this.#earlier.records;
    for (let axis = 0; axis < 3; axis++) {
      const moved = Math.fround(this.#place[axis]) - earlier[word + axis];
      const rate = word + Boid.Velocity + axis;
      records[rate] = seconds ? (earlier[rate] * SMOOTHING + moved) / (SMOOTHING + seconds) : 0;
      records[word + axis] = this.#place[axis];
    }
  }

  #notAPlace(found: unknown): AstirError {
    const who = this.#name ? `the target ${quote(this.#name)}` : 'a target';
    return new AstirError(
      'invalid-call',
      `${who} is at ${quote(found)}, expected a point within ±1e15`,
    );
  }
}
