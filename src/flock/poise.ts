import { invalidSave } from '../core/sim/snapshot.js';
import { beatRate, steadyPhase } from './beat.js';
import { Boid } from './kernel/layout.js';
import type { Tick } from './part.js';
import type { Population } from './population.js';
import type { Settings } from './settings.js';

/** One boid's floats. The first `SHOWN_WORDS` are also kept from the step before, for interpolation. */
export enum Pose {
  Facing = 0,
  Phase = 3,
  /** Its velocity with the jostling of its neighbours smoothed out. */
  Drift = 4,
  /** 0 at rest, and 1 from `FULL_EFFORT` up. */
  Effort = 7,
  Words = 8,
}
export const SHOWN_WORDS = 4;
const { Phase, Drift, Effort, Words } = Pose;

// Shares of the top speed.
/** A flock whose least speed is above this never comes to rest. */
const RESTFUL = 0.15;
const STOP = 0.02;
/** Well above `STOP`, so that a boid does not flicker between rest and motion. */
const START = 0.045;
const FULL_EFFORT = 0.25;
/** How fast neighbours may shake a boid that is going nowhere, besides one step's kick. */
const JOSTLE = 0.05;

/** Effort lost each second below `STOP`, so that a moment's pause is not yet rest. */
const FADING = 0.25;
const SMOOTHING_SECONDS = 0.25;
/** Radians a second at full effort. The first fades with speed, as on a turning circle. */
const STEADY_TURN = 3;
const BRISK_TURN = 12;
/** Of the full rate: the beat of a boid that hardly moves. */
const SLOWEST_BEAT = 0.3;
/** The start of a stroke. A phase of exactly 0 tells a host that a figure has none. */
const RESTING_PHASE = 1 / 1_048_576;

export function canRest({ speed: [least, top] }: Settings): boolean {
  return least <= top * RESTFUL;
}

/**
 * How the boids of a flock that can stop carry themselves, in the order of the ids. Near rest a
 * velocity is mostly noise, so heading and beat cannot be read from it. Steering never reads this.
 */
export class Poise {
  now: Float32Array = new Float32Array(0);
  before: Float32Array = new Float32Array(0);
  readonly #population: Population;
  /** 32 bits from the seed. */
  readonly #key: number;
  /** The way that the boid at hand is going. */
  readonly #aim = new Float64Array(3);
  /** The share of the turn toward it to make now, and the tangent of the most that may be. */
  #turnShare = 0;
  #mostTurn = 0;

  constructor(population: Population, key: number) {
    this.#population = population;
    this.#key = key;
  }

  /** Refuses saved floats that are not those of this many boids. */
  static checkSaved(saved: Float32Array | undefined, count: number): void {
    if (!saved || saved.length === count * Words) return;
    throw invalidSave('the save has a different number of headings and boids');
  }

  /** The live floats. */
  list(): Float32Array {
    return this.now.subarray(0, this.#population.count * Words);
  }

  isResting(index: number): boolean {
    return this.now[index * Words + Effort] === 0;
  }

  /** Starts the boids from a slot on as their velocities have them. */
  admit(from: number, settings: Settings, age: number): void {
    const { heap, records, count } = this.#population;
    const now = this.#reserve();
    for (let slot = from; slot < count; slot++) {
      const record = records + slot * Boid.Words;
      const index = heap.ints[record + Boid.Index];
      const at = index * Words;
      const x = heap.floats[record + Boid.Velocity];
      const y = heap.floats[record + Boid.Velocity + 1];
      const z = settings.dimensions === 3 ? heap.floats[record + Boid.Velocity + 2] : 0;
      const speed = Math.sqrt(x * x + y * y + z * z);
      const share = speed / (settings.speed[1] || Infinity);
      const phase = steadyPhase(settings, this.#population.idAt(index) ^ this.#key, age);
      // However slow, it has yet to show that it is going nowhere.
      const effort = Math.min(1, Math.max(share, START) / FULL_EFFORT);
      const facing = speed ? [x / speed, y / speed, z / speed] : [1, 0, 0];
      now.set([...facing, phase, x, y, z, effort], at);
      this.#remember(index);
    }
  }

  restore(saved: Float32Array): void {
    this.#reserve().set(saved);
    for (let index = 0; index < this.#population.count; index++) this.#remember(index);
  }

  /** Closes the gaps that removed boids left. `ids` are those from before. */
  closeUp(ids: Int32Array): void {
    const population = this.#population;
    for (let from = 0, to = 0; to < population.count; from++) {
      if (ids[from] !== population.idAt(to)) continue;
      this.now.copyWithin(to * Words, from * Words, (from + 1) * Words);
      this.before.copyWithin(to * SHOWN_WORDS, from * SHOWN_WORDS, (from + 1) * SHOWN_WORDS);
      to++;
    }
  }

  /** After a step. */
  follow(settings: Settings, tick: Tick): void {
    const { heap, records, count } = this.#population;
    for (let slot = 0, record = records; slot < count; slot++, record += Boid.Words) {
      const index = heap.ints[record + Boid.Index];
      this.#remember(index);
      this.#gauge(index * Words, record + Boid.Velocity, settings, tick);
      if (!this.isResting(index)) this.#turn(index * Words, settings.dimensions);
      this.#beat(index, settings, tick);
    }
  }

  /** Works out a boid's effort and aim from the velocity at a word. */
  #gauge(at: number, velocity: number, settings: Settings, { seconds }: Tick): void {
    const { floats } = this.#population.heap;
    const { now } = this;
    const aim = this.#aim;
    const top = settings.speed[1];
    const easing = Math.min(0.2, seconds / (seconds + SMOOTHING_SECONDS));
    let speedSquared = 0;
    let driftSquared = 0;
    for (let axis = 0; axis < 3; axis++) {
      aim[axis] = axis < settings.dimensions ? floats[velocity + axis] : 0;
      now[at + Drift + axis] += (aim[axis] - now[at + Drift + axis]) * easing;
      speedSquared += aim[axis] * aim[axis];
      driftSquared += now[at + Drift + axis] * now[at + Drift + axis];
    }
    const kick = Math.min(top / 2, settings.acceleration * seconds);
    const noise = top * JOSTLE + kick + Math.min(settings.speed[0], top * RESTFUL);
    const pace = Math.max(Math.sqrt(driftSquared), Math.sqrt(speedSquared) - noise);
    const moving = top > 0 && pace > top * (now[at + Effort] ? STOP : START);
    const faded = Math.max(0, now[at + Effort] - FADING * seconds);
    const effort = moving ? Math.min(1, pace / (top * FULL_EFFORT)) : faded;
    now[at + Effort] = effort;
    // At full effort it faces straight along its velocity. The slower, the more is smoothed away.
    const trust = effort * effort * effort * effort;
    for (let axis = 0; axis < 3; axis++) {
      aim[axis] += (now[at + Drift + axis] - aim[axis]) * (1 - trust);
    }
    const briskest = Math.max(BRISK_TURN, 1 / (settings.stopping * FULL_EFFORT));
    this.#turnShare = easing + (1 - easing) * trust;
    this.#mostTurn = (STEADY_TURN * effort + briskest * trust) * seconds;
  }

  #turn(at: number, dimensions: 2 | 3): void {
    const { now } = this;
    const aim = this.#aim;
    const fx = now[at];
    const fy = now[at + 1];
    const fz = now[at + 2];
    const ahead = aim[0] * fx + aim[1] * fy + aim[2] * fz;
    let x = aim[0] - fx * ahead;
    let y = aim[1] - fy * ahead;
    let z = aim[2] - fz * ahead;
    let reach = 1 / ahead;
    if (ahead <= 0) {
      // It turns about on the level, rather than head over heels.
      const flat = dimensions === 2 || (!fx && !fz);
      const side = (flat ? fx * y - fy * x : fx * z - fz * x) < 0 ? -1 : 1;
      x = (flat ? -fy : -fz) * side;
      y = flat ? fx * side : 0;
      z = flat ? 0 : fx * side;
      reach = Infinity;
    }
    const aside = Math.sqrt(x * x + y * y + z * z);
    if (!aside) return;
    reach = Math.min(reach * this.#turnShare, this.#mostTurn / aside);
    x = fx + x * reach;
    y = fy + y * reach;
    z = fz + z * reach;
    const length = Math.sqrt(x * x + y * y + z * z);
    now[at] = x / length;
    now[at + 1] = y / length;
    now[at + 2] = z / length;
  }

  /** A boid at rest finishes its stroke, ever more slowly, and then holds still. */
  #beat(index: number, settings: Settings, { seconds }: Tick): void {
    const { now } = this;
    const at = index * Words;
    const effort = now[at + Effort];
    const phase = now[at + Phase];
    if (!effort && phase === RESTING_PHASE) return;
    const pace = effort
      ? SLOWEST_BEAT + (1 - SLOWEST_BEAT) * effort
      : SLOWEST_BEAT * Math.min(1, 2 * Math.sqrt(1 - phase));
    const rate = beatRate(settings, this.#population.idAt(index) ^ this.#key);
    const next = Math.fround(phase + rate * pace * seconds);
    now[at + Phase] = effort || next < 1 ? next - Math.floor(next) : RESTING_PHASE;
  }

  #remember(index: number): void {
    for (let word = 0; word < SHOWN_WORDS; word++) {
      this.before[index * SHOWN_WORDS + word] = this.now[index * Words + word];
    }
  }

  #reserve(): Float32Array {
    const { capacity } = this.#population;
    if (this.now.length >= capacity * Words) return this.now;
    const { now, before } = this;
    (this.now = new Float32Array(capacity * Words)).set(now);
    (this.before = new Float32Array(capacity * SHOWN_WORDS)).set(before);
    return this.now;
  }
}
