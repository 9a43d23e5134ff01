import type { Point } from '../core/options/schema.js';
import type { Navigator } from './navigator.js';

/** Bodies on a surface, as a column for each property. "In plan" means seen from above. */
export interface Walkers {
  /** Two numbers each, in plan. */
  readonly position: Float64Array;
  /** 0 on flat ground. */
  readonly height: Float64Array;
  /** The surface's own note of which part of it each stands on. */
  readonly patch: Float64Array;
  readonly radius: Float64Array;
}

export interface WallListener {
  /** A unit vector in plan, away from a wall, and how far the body can go before it touches. */
  wall(awayX: number, awayY: number, gap: number): void;
}

/**
 * The ground that crowds and agents walk on. A grid and a navigation mesh each provide one. Its
 * points have two numbers on a grid and three on a mesh, where floors may lie above floors.
 */
export interface Surface extends Navigator {
  /** Changes whenever the ground does. */
  readonly version: number;
  /** World units. Bodies whose heights differ by more pass over each other. */
  readonly headroom: number;
  /** One of its points, from a place in plan and a height. */
  pointAt(x: number, y: number, height: number): Point;
  /** Whether a body this far from a turn may cut it, if no wall is in the way. */
  mayCut(distance: number, radius: number): boolean;
  /** Tells of each wall that a body could touch by going `reach` world units. */
  findWalls(walkers: Walkers, id: number, reach: number, listener: WallListener): void;
  /** Whether a body could go about its own width along a unit vector, sliding a little if need be. */
  hasRoomToward(walkers: Walkers, id: number, dx: number, dy: number): boolean;
  /** Finds the ground under a body that has been put somewhere. */
  settle(walkers: Walkers, id: number): void;
  /** Moves a body by a short step in plan, which `findWalls` has allowed. */
  move(walkers: Walkers, id: number, dx: number, dy: number): void;
}
