/** A flock's options, and what `set` has made of them. */
import { parseOptions } from '../core/options/parse.js';
import { isRecord } from '../core/records.js';
import { changesBetween, reapplyChanges, type OptionChange } from '../core/sim/option-changes.js';
import type { Restoring } from '../core/sim/restoring.js';
import { holdsLive } from './checks.js';
import type { FlockBehaviour } from './options.js';
import { CHANGES_SCHEMA, type Changes } from './schema.js';

type Fields = Record<string, unknown>;

/** Stands in a save for an option that holds a function or live object. No option takes it. */
export const LIVE = true;

function liveOptions(given: FlockBehaviour): Fields {
  const entries = Object.entries<unknown>({ ...given });
  return Object.fromEntries(entries.filter(([key, value]) => holdsLive({ [key]: value })));
}

export function asData(given: FlockBehaviour): Fields {
  const marks = Object.keys(liveOptions(given)).map((key) => [key, LIVE] as const);
  return { ...given, ...Object.fromEntries(marks) };
}

export class OptionHistory {
  /** As the program gave them. */
  readonly first: FlockBehaviour;
  /** The latest function or live object that the program has given for each option. */
  readonly live: Fields;

  constructor(first: FlockBehaviour) {
    this.first = first;
    this.live = liveOptions(first);
  }

  remember(given: FlockBehaviour): void {
    Object.assign(this.live, liveOptions(given));
  }

  changesTo(given: FlockBehaviour): OptionChange[] {
    return changesBetween(asData(this.first), asData(given));
  }

  /** `check` throws for options that do not hold together. */
  reapply(
    changes: readonly OptionChange[],
    restoring: Restoring,
    check: (given: FlockBehaviour) => void,
  ): FlockBehaviour {
    const possible = changes.filter(({ path: [key], to, path }) => {
      if (path.length > 1 || to !== LIVE || key in this.live) return true;
      restoring.note('dropped', `the change to ${key}, as no save holds a function or live object`);
      return false;
    });
    const revive = (data: Fields): FlockBehaviour =>
      Object.fromEntries(
        Object.entries(data).map(([key, value]) => [key, value === LIVE ? this.live[key] : value]),
      );
    const holds = (data: Fields): void => check(parseOptions(CHANGES_SCHEMA, revive(data)));
    return revive(reapplyChanges(asData(this.first), possible, restoring, holds));
  }
}

/** Bounds that are given a shape give up the one that they had. */
const SHAPELESS = { box: undefined, sphere: undefined, polygon: undefined, region: undefined };
const MERGED_KEYS = ['sight', 'avoidance', 'bounds'];

/** Undefined leaves a key as it is, and null takes it back to its default. */
function merge(old: object, changes: object): object {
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
    if (!merges) return [[key, value]];
    const isReshaped = key === 'bounds' && Object.keys(SHAPELESS).some((shape) => value[shape]);
    return [[key, merge({ ...(old as object), ...(isReshaped && SHAPELESS) }, value)]];
  });
  return parseOptions(CHANGES_SCHEMA, Object.fromEntries(merged));
}
