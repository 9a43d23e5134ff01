/** The one idea of a target: something to go to, flee, reach for or look at. */
import * as v from 'valibot';
import { AstirError, quote, type OptionPath } from '../error.js';
import { MAX_NUMBER, named, point, text, type Point, type Schema } from '../options/schema.js';
import { unknownName } from '../options/suggest.js';

/** Such as a three.js vector or a Phaser sprite. With no `z`, that is 0. */
export interface Coordinates {
  readonly x: number;
  readonly y: number;
  readonly z?: number;
}

/** A three.js object counts where it is in the world. Anything else is at its `position`. */
export type Placed = Coordinates | { readonly position: Coordinates | Point };

/** Several things, such as a flock or a scene's actor. */
export interface Locatable {
  readonly count: number;
  /** Writes x, y and z, or leaves them alone if there is no such member. */
  locate(index: number, position: Float64Array): void;
}

/** Something that is read afresh at every step. A function may return nothing, for "not now". */
export type LiveTarget = Placed | Locatable | (() => Point | Placed | Locatable | null | undefined);

/** A fixed point, something live, or a name: `pointer`, one of `targets`, or a copy, `hawks.2`. */
export type Target = Point | string | LiveTarget;

/** What holds a target's coordinates at one moment. */
export type Source = Point | Coordinates | Locatable;

/**
 * `unsure` is a place whose numbers make no sense, such as the NaN of one bad frame of physics.
 * Every system then keeps the target where it was last seen.
 */
export type Sighting = 'seen' | 'absent' | 'unsure';

/** As much of a three.js object as says where it is. */
interface SceneNode {
  readonly matrixWorld: { readonly elements: ArrayLike<number> };
  updateWorldMatrix(parents: boolean, children: boolean): void;
}

const POINTER = 'pointer';

export function isLive(value: unknown): value is LiveTarget {
  if (typeof value === 'function') return true;
  if (typeof value !== 'object' || !value || Array.isArray(value)) return false;
  return 'position' in value || 'locate' in value || ('x' in value && 'y' in value);
}

export function liveTargetSchema(): Schema<LiveTarget> {
  return v.custom(isLive, 'an object with x and y or with a position, a flock, or a function');
}

/** The option `targets`. */
export function namedTargetsSchema(): Schema<Record<string, LiveTarget>> {
  return named(liveTargetSchema());
}

/** A scene is data, so only code may give a live target. */
export function targetSchema(inCode: boolean): Schema<Target> {
  return v.union([point(), text(), ...(inCode ? [liveTargetSchema()] : [])], 'a point or a name');
}

const numeric = (value: unknown): number => (typeof value === 'number' ? value : NaN);

/** Writes x, y and z of a source, or of one of its members. Only a place that is `seen` is of use. */
export function readSource(source: Source | undefined, index: number, out: Float64Array): Sighting {
  if (!source) return 'absent';
  if ('locate' in source) {
    out.fill(Infinity);
    source.locate(index, out);
    if (out[0] === Infinity) return 'absent';
  } else {
    const isNamed = 'x' in source;
    out[0] = numeric(isNamed ? source.x : source[0]);
    out[1] = numeric(isNamed ? source.y : source[1]);
    out[2] = numeric((isNamed ? source.z : source[2]) ?? 0);
  }
  const size = Math.max(Math.abs(out[0]), Math.abs(out[1]), Math.abs(out[2]));
  return size <= MAX_NUMBER ? 'seen' : 'unsure';
}

/** What names stand for in one system, and where its pointer is. A save holds names, so they survive it. */
export class Targets {
  pointer: Point | null = null;
  readonly #named: Readonly<Record<string, LiveTarget>>;
  readonly #world: [number, number, number] = [0, 0, 0];

  constructor(named: Readonly<Record<string, LiveTarget>> = {}) {
    this.#named = named;
  }

  /** Splits `hawks.2` into the name and the copy, unless that is itself a name. */
  split(name: string): [name: string, copy?: number] {
    const match = Object.hasOwn(this.#named, name) ? null : /^(.*)\.(\d+)$/s.exec(name);
    return match ? [match[1], Number(match[2])] : [name];
  }

  has(name: string): boolean {
    return name === POINTER || Object.hasOwn(this.#named, this.split(name)[0]);
  }

  /** Throws for a name that stands for nothing. */
  check(target: Target, path: OptionPath = []): void {
    if (typeof target !== 'string' || this.has(target)) return;
    const valid = [POINTER, ...Object.keys(this.#named)];
    throw unknownName('target', this.split(target)[0], valid, { path });
  }

  /** Takes a name without its copy. What it gives may be reused by the next call. */
  sourceOf(target: Target): Source | undefined {
    let given: unknown = target;
    if (typeof target === 'string')
      given = Object.hasOwn(this.#named, target) ? this.#named[target] : this.pointer;
    if (typeof given === 'function') given = (given as () => unknown)();
    if (typeof given === 'object' && given && 'position' in given && !('locate' in given))
      given = 'updateWorldMatrix' in given ? this.#inWorld(given as never) : given.position;
    if (given === null || given === undefined) return undefined;
    if (typeof given === 'object') return given as Source;
    const who = typeof target === 'string' ? `the target ${quote(target)}` : 'a target';
    throw new AstirError('invalid-call', `${who} is at ${quote(given)}, expected a point`);
  }

  #inWorld(node: SceneNode): Point {
    node.updateWorldMatrix(true, false);
    for (let axis = 0; axis < 3; axis++) this.#world[axis] = node.matrixWorld.elements[12 + axis];
    return this.#world;
  }
}
