import type { Vec3 } from '../../core/math/vec3.js';

/**
 * A convex polygon of walkable ground, as it was built. Its inside is where `sideOf` each edge is
 * positive. Edge `n` runs from corner `n` to the next.
 */
export interface Face {
  readonly corners: readonly Vec3[];
  /** For each edge, the faces that lie along some part of it. The rest of it is a wall. */
  readonly across: readonly (readonly number[])[];
  /** The triangles that give it its heights. */
  readonly triangles: readonly (readonly Vec3[])[];
}

/** A face, or what a door or an obstacle has left of one. */
export interface Piece extends Face {
  readonly face: number;
  /** The door that it lies in, or −1. */
  readonly door: number;
}
