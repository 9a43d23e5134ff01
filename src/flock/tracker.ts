import { AstirError, quote } from '../core/error.js';
import { readSource } from '../core/space/target.js';
import type { Locatable, Sighting, Source, Target, Targets } from '../core/space/target.js';
import { Boid } from './kernel/layout.js';
import type { Tick } from './part.js';
import { Population } from './population.js';

export interface TrackerState {
  /** A flock saves its own records, so for one this is null. */
  readonly records: Float32Array | null;
  /** Where the last step left an obstacle that follows it, if one does. */
  readonly led?: readonly number[] | undefined;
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
  readonly #targets: Targets;
  /** The target, less the number of a copy. */
  readonly #whole: Target;
  readonly #copy: number | undefined;
  /** Where the last step left an obstacle that follows it, as a shift; NaN if nowhere. */
  readonly led: Float32Array = new Float32Array(3).fill(NaN);
  readonly #place = new Float64Array(3);

  constructor(target: Target, targets: Targets) {
    this.target = target;
    this.#targets = targets;
    [this.#whole, this.#copy] = typeof target === 'string' ? targets.split(target) : [target];
    // Live targets are first read in a step, by when whatever they refer to exists.
    if (Array.isArray(target)) this.update();
  }

  get state(): TrackerState {
    const records = this.flock ? null : this.#records.subarray(0, this.count * Boid.Words);
    return Number.isNaN(this.led[0]) ? { records } : { records, led: [...this.led] };
  }

  set state({ records, led }: TrackerState) {
    this.flock = undefined;
    this.count = (records?.length ?? 0) / Boid.Words;
    if (led) this.led.set(led);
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
      const word = index * Boid.Words;
      const sighting = this.#read(source, this.#copy ?? index);
      const stays = sighting === 'unsure' && index < known;
      for (let axis = 0; stays && axis < 3; axis++)
        this.#place[axis] = earlier.records[word + axis];
      if (stays || sighting === 'seen') this.#record(word, index < known ? tick : undefined);
      else this.count = index;
    }
  }

  /** Takes back the last reading, finished or not. */
  undo(): void {
    const { records, count, flock } = this.#earlier;
    this.#earlier.records = this.#records;
    [this.#records, this.count, this.flock] = [records, count, flock];
  }

  #source(): Source | undefined {
    const source = this.#targets.sourceOf(this.#whole);
    if (!source || !('locate' in source) || isLocatable(source)) return source;
    const who = typeof this.target === 'string' ? `the target ${quote(this.target)}` : 'a target';
    throw new AstirError('invalid-call', `${who} is at ${quote(source)}, expected a point`);
  }

  #read(source: Source, index: number): Sighting {
    // A flock's members go by id, which may be past its count.
    const isGone = 'locate' in source && index >= source.count && !('population' in source);
    return isGone ? 'absent' : readSource(source, index, this.#place);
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
}
