import { AstirError, type OptionPath } from '../core/error.js';
import type { Point } from '../core/options/schema.js';
import type { OptionChange } from '../core/sim/option-changes.js';
import {
  checkDistance,
  type Navigator,
  type Path,
  type PathOptions,
  type Point2,
} from './navigator.js';
import type { Work } from './work.js';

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

/** A link that is crossed, or a door that is opened. */
export interface Passage {
  readonly type: 'link' | 'door';
  readonly name: string;
  /** What the walker plays meanwhile. */
  readonly clip: string;
  /** By default, as long as to walk as far. */
  readonly seconds?: number | undefined;
  /** World units by which a jump rises. */
  readonly arc?: number | undefined;
}

/** A surface's doors and links. */
export interface Passageways {
  readonly hasShutDoor: boolean;
  /** The link that a leg of a route stands for, if any. */
  linkBetween(from: Point, to: Point): Passage | undefined;
  /** The shut door that a body would walk into by a short step in plan. */
  doorAhead(walkers: Walkers, id: number, dx: number, dy: number): Passage | undefined;
  /** Does nothing to one that has been locked meanwhile. */
  openDoor(name: string): void;
  /** Shuts the doors whose time has come, unless a body is in the way. */
  swingDoors(walkers: Walkers, seconds: number): void;
}

/** Places in a square pattern, in plan, where bodies of up to `radius` stand clear of each other. */
export interface Lattice {
  readonly origin: Point2;
  readonly pitch: number;
  readonly radius: number;
}

/** A navigation mesh in a save. */
export interface SavedMesh {
  /** Hashes of the mesh as it was built, and of all that has been cut into it. */
  readonly map: string;
  readonly layout: string;
  readonly doors: readonly OptionChange[];
  /** By door: seconds until it shuts by itself. */
  readonly shutsIn: Readonly<Record<string, number>>;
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
  readonly passageways?: Passageways;
  /** As `findPath`, in slices. It ends any earlier one, and is void once the ground changes. */
  searchPath?(from: Point, to: Point, options: PathOptions): Work<Path>;
  /** The work of `canWalk` along lines of this length, if it grows with their length. */
  workOfWalk?(length: number, radius: number): number;
  /** The lattice that fits the walls near a point, if they keep to a pattern. */
  latticeAt?(point: Point, radius: number): Lattice;
  /** One of its points, from a place in plan and a height. */
  pointAt(x: number, y: number, height: number): Point;
  /** As `canWalk`, from where a body stands. */
  canReach(walkers: Walkers, id: number, to: Point, radius: number): boolean;
  /** Whether a body that is close to a turn can now head for the next. */
  hasRounded(walkers: Walkers, id: number, next: Point): boolean;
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

/** A mesh keeps one distance from its walls, and so serves no larger body. */
export function checkRadius(
  radius: number,
  mesh: { readonly radius: number } | undefined,
  path: OptionPath = ['radius'],
): void {
  checkDistance(radius, 'radius');
  if (!mesh || radius <= mesh.radius * (1 + 1e-12)) return;
  const reason = `found ${radius}, expected at most ${mesh.radius}, the radius for which the mesh was made`;
  throw new AstirError('invalid-option', reason, { path });
}
