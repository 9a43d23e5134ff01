import { parseOptions } from '../core/options/parse.js';
import { isRecord } from '../core/records.js';
import type { Point } from '../core/options/schema.js';
import { invalidSave } from '../core/sim/snapshot.js';
import { holdsLive } from './checks.js';
import { Boid } from './kernel/layout.js';
import type { Corners, FlockBehaviour } from './options.js';
import { CHANGES_SCHEMA, DATA_SCHEMA, type Changes } from './schema.js';

/** The small part of a flock's state that is neither boids nor options. */
export interface FlockScalars {
  /** Seconds that the flock has lived. It lags the clock while intensity is below 1. */
  age: number;
  intensity: number;
  nextId: number;
  /** 32 bits from the seed. */
  key: number;
  /** The box to roam when no option gives one. */
  home: Corners;
  /** The age at which the obstacles were set. */
  obstaclesSince: number;
}

export interface FlockState {
  readonly dimensions: 2 | 3;
  /** The options that are plain data. */
  readonly behaviour: FlockBehaviour;
  /** The options that hold functions or live objects, which the restoring flock must have too. */
  readonly live: readonly string[];
  readonly scalars: FlockScalars;
  readonly pointer: Point | null;
  readonly random: Uint32Array;
  readonly records: Int32Array;
  readonly ids: Int32Array;
  readonly tracked: readonly (readonly [key: string, records: Float32Array | null])[];
  readonly resting: readonly (readonly [id: number, until: number])[];
  /** Only of a flock that can come to rest. Without it, each boid faces the way it is going. */
  readonly poise?: Float32Array;
  /** Where the targets that obstacles follow were. Without it, their next move is not swept. */
  readonly leaders?: readonly (readonly [key: string, at: readonly number[]])[];
}

export function saveBehaviour(given: FlockBehaviour): Pick<FlockState, 'behaviour' | 'live'> {
  const entries = Object.entries(given).filter(([, value]) => value !== undefined);
  const live = entries
    .filter(([key, value]) => holdsLive({ [key]: value as unknown }))
    .map(([key]) => key);
  return {
    behaviour: Object.fromEntries(entries.filter(([key]) => !live.includes(key))),
    live: live.sort(),
  };
}

/** Checks that a save fits this flock, and returns its options with the live ones put back. */
export function restoreBehaviour(
  state: FlockState,
  current: FlockBehaviour,
  dimensions: 2 | 3,
): FlockBehaviour {
  if (state.dimensions !== dimensions) {
    throw invalidSave(
      `the save is of a ${state.dimensions}D flock, and this one is ${dimensions}D`,
    );
  }
  if (state.records.length !== state.ids.length * Boid.Words) {
    throw invalidSave('the save has a different number of ids and boids');
  }
  const live = state.live.map((key) => {
    const value = current[key as keyof FlockBehaviour];
    if (holdsLive({ [key]: value })) return [key, value] as const;
    throw invalidSave(
      `the saved flock had a function or live object as its "${key}". Give this one the same first`,
    );
  });
  return { ...parseOptions(DATA_SCHEMA, state.behaviour), ...Object.fromEntries(live) };
}

const MERGED_KEYS = ['sight', 'avoidance', 'bounds'];

/** Undefined leaves a key as it is, and null takes it back to its default. */
function merge(old: object | undefined, changes: object): object {
  const stated = Object.entries(changes).filter(([, value]) => value !== undefined);
  const entries = stated.map(([key, value]): [string, unknown] => [key, value ?? undefined]);
  return { ...old, ...Object.fromEntries(entries) };
}

/** Checks what `set` was given. An option set to null comes back undefined, and three are merged. */
export function parseChanges(current: FlockBehaviour, changes: unknown): Changes {
  if (!isRecord(changes)) return parseOptions(CHANGES_SCHEMA, changes);
  const merged = Object.entries(changes).flatMap(([key, value]): [string, unknown][] => {
    const old = current[key as keyof FlockBehaviour];
    if (value === undefined) return [];
    if (value === null && key === 'intensity') return [[key, 1]];
    if (value === null && key !== 'pointer') return [[key, undefined]];
    const merges = MERGED_KEYS.includes(key) && isRecord(value);
    return [[key, merges ? merge(old as object | undefined, value) : value]];
  });
  return parseOptions(CHANGES_SCHEMA, Object.fromEntries(merged));
}
