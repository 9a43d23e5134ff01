import type { Point } from '../core/options/schema.js';
import type { OptionChange } from '../core/sim/option-changes.js';
import { hashValue } from '../core/sim/packing.js';
import { invalidSave } from '../core/sim/snapshot.js';
import { Boid } from './kernel/layout.js';
import { POSE_WORDS } from './poise.js';
import { STAY_NUMBERS } from './rest/stay.js';
import type { Roster } from './roster.js';
import type { Settings } from './settings.js';
import type { TrackerState } from './tracker.js';

/** The small part of a flock's state that is neither boids nor options. */
export interface FlockScalars {
  /** Seconds that the flock has lived. It lags the clock while intensity is below 1. */
  age: number;
  intensity: number;
  nextId: number;
  /** 32 bits from the seed. */
  key: number;
  /** The age at which the obstacles were set. */
  obstaclesSince: number;
}

/** What the boids' places were right for. They are moved only if that has changed. */
export interface Surroundings {
  readonly depth: number;
  /** Hashes. */
  readonly bounds: string;
  readonly solids: string;
}

export interface FlockState {
  readonly dimensions: 2 | 3;
  readonly changes: readonly OptionChange[];
  readonly surroundings: Surroundings;
  readonly scalars: FlockScalars;
  readonly pointer: Point | null;
  readonly random: Uint32Array;
  readonly roster: Roster;
  readonly records: Int32Array;
  readonly ids: Int32Array;
  readonly trackers: Readonly<Record<string, TrackerState>>;
  /** Hunters that have just made a catch. */
  readonly resting: readonly (readonly [id: number, until: number])[];
  /** Only of a flock that can come to rest. Without it, each boid faces the way it is going. */
  readonly poise?: Float32Array | undefined;
  /** Only of a flock that rests: what each boid is doing about it. */
  readonly stays?: Float64Array | undefined;
}

/** A level has many triangles to hash, and a flock may be saved often. */
const known = new WeakMap<Settings, Surroundings>();

export function surroundingsOf(settings: Settings): Surroundings {
  const { given, depth, edge, ground } = settings;
  const { box, sphere, polygon, heights } = settings.bounds ?? {};
  const shapes =
    given.obstacles &&
    settings.obstacles.map((each) => ({ ...each, follow: undefined, color: undefined }));
  const surroundings = known.get(settings) ?? {
    depth,
    bounds: hashValue([edge, box ?? sphere ?? (polygon && [polygon, heights])]),
    solids: hashValue([ground, shapes]),
  };
  known.set(settings, surroundings);
  return surroundings;
}

export function checkDimensions(saved: 2 | 3, dimensions: 2 | 3): void {
  if (saved === dimensions) return;
  throw invalidSave(`the save is of a ${saved}D flock, and this one is ${dimensions}D`);
}

export function checkLengths({ ids, records, poise, stays }: FlockState): void {
  const hasPoses = !poise || poise.length === ids.length * POSE_WORDS;
  const hasStays = !stays || stays.length === ids.length * STAY_NUMBERS;
  if (hasPoses && hasStays && records.length === ids.length * Boid.Words) return;
  throw invalidSave('the save has a different number of ids and boids');
}
