import { AstirError, quote } from '../../core/error.js';
import { add, scaled, subtract, UP, type Vec3 } from '../../core/math/vec3.js';
import { unknownName } from '../../core/options/suggest.js';
import { rayToTriangle } from '../../core/space/triangle.js';
import type { Zone } from './carve.js';
import { distanceInPlan } from './geometry.js';
import type { DoorOptions, DoorState, MeshSizes } from './options.js';

export interface Door extends DoorOptions {
  readonly name: string;
  readonly state: DoorState;
  readonly height: number;
}

/** A mesh's doors, numbered in order of name, and how each stands. */
export class Doors {
  /** As the options have them. */
  readonly all: readonly Door[];
  readonly states: DoorState[];
  /** 1 for each that is not open. */
  readonly shut: Uint8Array;
  /** Seconds until each shuts by itself. */
  readonly shutsIn: number[];
  /** How many times one has been set. */
  changes = 0;
  readonly #sizes: MeshSizes;
  /** Two triangles for each. */
  readonly #leaves: Float64Array;

  constructor(doors: Readonly<Record<string, DoorOptions>>, sizes: MeshSizes) {
    this.#sizes = sizes;
    this.all = Object.keys(doors)
      .sort()
      .map((name) => {
        const { from, to, state = 'shut', height = 1.2 * sizes.height } = doors[name];
        if (distanceInPlan(from, to) > 0) return { ...doors[name], name, state, height };
        const reason = `found ${quote(to)}, expected the foot of the other post, beside the first`;
        throw new AstirError('invalid-option', reason, { path: ['doors', name, 'to'] });
      });
    this.states = this.all.map(({ state }) => state);
    this.shutsIn = this.all.map(() => Infinity);
    this.shut = Uint8Array.from(this.states, (state) => +(state !== 'open'));
    this.#leaves = Float64Array.from(
      this.all.flatMap(({ from, to, height }) => {
        const [first, second] = [from, to].map((foot) => add(foot, UP, height));
        return [from, to, second, from, second, first].flat();
      }),
    );
  }

  numberOf(name: string): number {
    const door = this.all.findIndex((each) => each.name === name);
    if (door >= 0) return door;
    throw unknownName(
      'door',
      name,
      this.all.map((each) => each.name),
    );
  }

  set(door: number, state: DoorState): void {
    this.changes++;
    this.states[door] = state;
    this.shutsIn[door] = Infinity;
    this.shut[door] = +(state !== 'open');
  }

  /** The ground from which a body would touch a door. A locked door takes it away. */
  zoneOf(door: number, isLocked: boolean = this.states[door] === 'locked'): Zone {
    const { from, to } = this.all[door];
    const { radius, height } = this.#sizes;
    const along = scaled(subtract(to, from), radius / distanceInPlan(from, to));
    const aside: Vec3 = [-along[2], 0, along[0]];
    const [start, end] = [subtract(from, along), add(to, along)];
    return {
      outline: [subtract(start, aside), subtract(end, aside), add(end, aside), add(start, aside)],
      low: Math.min(from[1], to[1]) - height / 2,
      high: Math.max(from[1], to[1]) + height / 2,
      door: isLocked ? undefined : door,
    };
  }

  /** How many times `direction` leads to the first door that is not open, or Infinity. */
  raycast(from: Vec3, direction: Vec3): number {
    let least = Infinity;
    for (let leaf = 0; leaf < 2 * this.shut.length; leaf++) {
      if (this.shut[leaf >> 1])
        least = Math.min(least, rayToTriangle(this.#leaves, 9 * leaf, from, direction));
    }
    return least;
  }
}
