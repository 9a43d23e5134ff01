import type { Point } from './options/schema.js';

/** Such as a three.js vector or a Phaser sprite. With no `z`, that is 0. */
export interface Coordinates {
  readonly x: number;
  readonly y: number;
  readonly z?: number;
}

/** A three.js object counts where it is in the world. Anything else is at its `position`. */
export type Placed = Coordinates | { readonly position: Coordinates | Point };

/** Something that is read afresh at every step. A function may return nothing, for "not now". */
export type Live<Thing = Placed> = Thing | (() => Point | Thing | null | undefined);

/** As much of a three.js object as says where it is. */
interface SceneNode {
  readonly matrixWorld: { readonly elements: ArrayLike<number> };
  updateWorldMatrix(parents: boolean, children: boolean): void;
}

export function isLive(value: unknown): value is Live {
  if (typeof value === 'function') return true;
  if (typeof value !== 'object' || !value || Array.isArray(value)) return false;
  return 'position' in value || ('x' in value && 'y' in value);
}

/** What holds a target's coordinates at this moment. It is not yet checked, and may be nothing. */
export function sourceOf(target: unknown): unknown {
  const given: unknown = typeof target === 'function' ? (target as () => unknown)() : target;
  if (typeof given !== 'object' || !given || !('position' in given)) return given;
  if (!('updateWorldMatrix' in given)) return given.position;
  const node = given as unknown as SceneNode;
  node.updateWorldMatrix(true, false);
  const { elements } = node.matrixWorld;
  return [elements[12], elements[13], elements[14]];
}

const numeric = (value: unknown): number => (typeof value === 'number' ? value : NaN);

/** Writes x, y and z. Any that is not a number becomes NaN. */
export function readCoordinates(source: Point | Coordinates, place: Float64Array | number[]): void {
  const isNamed = 'x' in source;
  place[0] = numeric(isNamed ? source.x : source[0]);
  place[1] = numeric(isNamed ? source.y : source[1]);
  place[2] = numeric((isNamed ? source.z : source[2]) ?? 0);
}
