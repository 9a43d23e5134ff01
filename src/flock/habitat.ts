import * as v from 'valibot';
import { AstirError } from '../core/error.js';
import { parseOptions } from '../core/options/parse.js';
import { deriveSeed, type Seed } from '../core/math/random.js';
import { named, object, simulationEntries } from '../core/options/schema.js';
import {
  pairParts,
  restorePart,
  saveParts,
  undoOnFailure,
  type SavedParts,
} from '../core/sim/parts.js';
import type { Restoring } from '../core/sim/restoring.js';
import { Simulation, type Migration } from '../core/sim/simulation.js';
import { invalidSave } from '../core/sim/snapshot.js';
import type { Channel } from '../core/sim/system.js';
import { createFlock, type Flock, type FlockEvent } from './flock.js';
import type { FlockOptions, LiveTarget } from './options.js';
import { habitatFromVersion1 } from './version-1.js';

export interface HabitatOptions<Name extends string = string> {
  /** Each may name the others as targets. They step in this order. */
  readonly species: Readonly<Record<Name, Omit<FlockOptions, 'seed' | 'stepsPerSecond'>>>;
  /** Default 1. */
  readonly seed?: Seed | undefined;
  /** Default 60. */
  readonly stepsPerSecond?: number | undefined;
}

export type HabitatEvent<Name extends string = string> = FlockEvent & {
  /** The boid's. In a catch it is the hunter's, and `name` is the prey's. */
  readonly species: Name;
};

/** Flocks that know each other by name, and step and save as one. Made by `createHabitat`. */
export class Habitat<Name extends string = string> extends Simulation<unknown, HabitatEvent<Name>> {
  /** Draw, ask and change these, but let the habitat step them. */
  readonly species: Readonly<Record<Name, Flock>>;
  protected override readonly stateMigrations: readonly Migration[] = [habitatFromVersion1];
  readonly #flocks: readonly Flock[];

  /** @internal */
  constructor(species: Record<Name, Flock>, stepsPerSecond: number) {
    super('habitat', stepsPerSecond);
    this.species = species;
    this.#flocks = Object.values(species);
    for (const name of Object.keys(species) as Name[]) {
      species[name].on('*', (event) => this.emit({ ...event, species: name }));
    }
  }

  override advance(seconds: number): void {
    super.advance(seconds);
    this.#show();
  }

  override seek(time: number): void {
    super.seek(time);
    this.#show();
  }

  /** Those of each species, such as `hawks.x`. */
  channels(): readonly Channel[] {
    return Object.entries<Flock>(this.species).flatMap(([name, flock]) =>
      flock.channels().map((channel) => ({ ...channel, name: `${name}.${channel.name}` })),
    );
  }

  protected update(): void {
    // If a user's rule threw in the last try, those before it have had this step already.
    for (const flock of this.#flocks) if (!flock.disposed && flock.steps < this.steps) flock.step();
  }

  protected capture(): unknown {
    return saveParts(new Map(Object.entries<Flock>(this.species)));
  }

  protected apply(state: unknown, restoring: Restoring): void {
    const saves = state as SavedParts;
    const parts = pairParts(new Map(Object.entries<Flock>(this.species)), saves);
    undoOnFailure(this.#flocks, () => {
      const kept = parts.filter((part) => restorePart(part, restoring));
      const saved = Object.keys(saves).join(', ');
      if (kept.length || !saved) return;
      throw invalidSave(`nothing here goes on from the save's species, ${saved}`);
    });
  }

  protected override release(): void {
    for (const flock of this.#flocks) flock.dispose();
  }

  #show(): void {
    for (const flock of this.#flocks) {
      if (!flock.disposed && flock.steps === this.steps) flock.seek(this.displayTime);
    }
  }
}

/**
 * Makes several species that attract, chase or flee each other, with the same result at any frame
 * rate. Species that do not name each other ignore each other.
 *
 * @example
 * const sky = createHabitat({
 *   species: {
 *     starlings: { count: 5000, preset: 'starlings', evade: 'hawks' },
 *     hawks: { count: 1, speed: [5, 8], pursue: { target: 'starlings', catch: 0.2 } },
 *   },
 * });
 */
export function createHabitat<Name extends string>(options: HabitatOptions<Name>): Habitat<Name> {
  const schema = object({ species: named(named(v.unknown())), ...simulationEntries() });
  const { species, seed, stepsPerSecond } = parseOptions(schema, options);
  const flocks: Record<string, Flock> = {};
  for (const [name, own] of Object.entries(species) as [string, FlockOptions][]) {
    const others = Object.keys(species).filter((other) => other !== name);
    const targets = Object.fromEntries<LiveTarget>(
      others.map((other) => [other, () => flocks[other]]),
    );
    try {
      const shared = { seed: deriveSeed(seed, name), stepsPerSecond };
      flocks[name] = createFlock({ ...own, ...shared, targets: { ...targets, ...own.targets } });
    } catch (error) {
      for (const flock of Object.values(flocks)) flock.dispose();
      if (!(error instanceof AstirError)) throw error;
      const path = ['species', name, ...(error.place.path ?? [])];
      throw new AstirError(error.code, error.reason, { path });
    }
  }
  return new Habitat<Name>(flocks, stepsPerSecond);
}
