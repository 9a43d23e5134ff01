import type { KernelChoice } from '../core/kernel.js';
import type { Limits } from '../core/options/limits.js';
import type { Coordinates, LiveTarget, Locatable, Target } from '../core/space/target.js';
import type { Corners, Place } from '../core/space/place.js';
import type { Seed } from '../core/math/random.js';
import type { Point, Range } from '../core/options/schema.js';
import type { Triangles } from '../core/space/triangle-tree.js';
import type { Wind } from '../core/space/wind.js';
import type { MeshObject } from './mesh.js';
import type { Perch, RestOptions } from './rest/options.js';

export type { MeshObject, Perch, RestOptions, Triangles };
export type { Coordinates, Corners, LiveTarget, Locatable, Target };
export type FlockPreset = 'starlings' | 'fish' | 'herd' | 'bats' | 'fireflies';
export type RuleName = 'avoidance' | 'separation' | 'alignment' | 'cohesion';

export interface TargetGoal {
  readonly target: Target;
  /** How much it matters, against other goals. Default 1. */
  readonly weight?: number | undefined;
  /** World units. Further off, the target is ignored. Default: no limit, or 4 sights to flee. */
  readonly radius?: number | undefined;
}

export interface ArriveGoal extends TargetGoal {
  /** World units from the target at which to start slowing. Default: six braking distances. */
  readonly slowing?: number | undefined;
}

export interface PursueGoal extends TargetGoal {
  /** World units. Coming this close is a `catch` event. Default: nothing is caught. */
  readonly catch?: number | undefined;
  /** Seconds after a catch before the same hunter can make another. Default 1. */
  readonly rest?: number | undefined;
}

export interface FollowGoal extends TargetGoal {
  /** World units to keep behind the leader. Default 2 sight radii. */
  readonly distance?: number | undefined;
}

/** A target, a target with settings, or a list of either. */
export type Goals<Goal> = Target | Goal | readonly (Target | Goal)[];

/** Heights at evenly spaced points. Past the rim, the rim's height goes on. */
export interface HeightField {
  /** The lowest and the highest corner, each as [x, z]. */
  readonly box: Corners;
  /** Rows from the lowest z, each from the lowest x. At least 2 by 2. */
  readonly heights: readonly (readonly number[])[];
}

/** Give one shape. With two coordinates, a sphere or cylinder is a disc and a plane a line. */
export interface Obstacle {
  readonly sphere?: { readonly at: Point; readonly radius: number } | undefined;
  /** By its corners, or by its centre and size. */
  readonly box?: Corners | { readonly at: Point; readonly size: Point } | undefined;
  /** Upright, and centred on `at`. */
  readonly cylinder?:
    { readonly at: Point; readonly radius: number; readonly height: number } | undefined;
  readonly capsule?:
    { readonly from: Point; readonly to: Point; readonly radius: number } | undefined;
  /** All that lies behind it is solid. `normal` points to the open side. */
  readonly plane?: { readonly at: Point; readonly normal: Point } | undefined;
  /** The corners of a 2D outline, which may be concave. */
  readonly polygon?: readonly Point[] | undefined;
  /** 3D. All that lies below it is solid. */
  readonly heightField?: HeightField | undefined;
  /** 3D. Triangles, solid from both sides, or those of a three.js object where it now is. */
  readonly mesh?: Triangles | MeshObject | undefined;
  /** The triangles of the flock's `level`, or the walls of its grid: in 3D, 2 cells tall by default. */
  readonly level?: true | { readonly height: number } | undefined;
  /** World units a second, from when the obstacle was set. */
  readonly velocity?: Point | undefined;
  /** Its coordinates count from this target, and it is absent while the target is. */
  readonly follow?: Target | undefined;
  /** The CSS colour in which a scene draws it, or `none` to leave it unseen. */
  readonly color?: string | undefined;
}

/** @internal An obstacle once it is checked. */
export type PlainObstacle = Omit<Obstacle, 'mesh'> & { readonly mesh?: Triangles | undefined };

/** Where a flock stays. Give one shape. */
export interface Bounds {
  readonly box?: Corners | undefined;
  readonly sphere?: { readonly at: Point; readonly radius: number } | undefined;
  /** An outline, or several, where one within another is an island. In 3D, corners are [x, z]. */
  readonly polygon?: readonly Point[] | readonly (readonly Point[])[] | undefined;
  /** The name of a region of the flock's `level`, such as `water`. */
  readonly region?: string | undefined;
  /** The lowest and the highest y of a polygon or region in 3D. Walkers need none. */
  readonly heights?: Range | undefined;
  /** Default `turn`. With `wrap`, which needs a box, neighbours are seen across the seam. */
  readonly edge?: 'turn' | 'wrap' | 'none' | undefined;
  /** World units over which a turn builds up. Default 0.4 sight radii. */
  readonly margin?: number | undefined;
}

export interface RuleOptions {
  /** A multiple of the usual strength; 0 turns the rule off. Default 1. */
  readonly weight?: number | undefined;
  /** World units. Default: that of `sight`. */
  readonly radius?: number | undefined;
  /** The whole angle seen. Default: that of `sight`. */
  readonly degrees?: number | undefined;
}

export interface BoidState {
  readonly id: number;
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly vx: number;
  readonly vy: number;
  readonly vz: number;
}

/**
 * A rule of your own, called for each boid at each step. Add to `force`, in world units a second
 * squared; it counts among the goals. Both objects are reused, so keep neither.
 */
export type CustomRule = (
  boid: BoidState,
  force: { x: number; y: number; z: number },
  time: number,
) => void;

/** How a flock behaves. `set` changes any of it while the flock runs. */
export interface FlockBehaviour {
  /** Supplies defaults for everything else. */
  readonly preset?: FlockPreset | undefined;
  readonly sight?:
    | {
        /** World units. Default: a quarter of the top speed; or else 24 in 2D and 1 in 3D. */
        readonly radius?: number | undefined;
        /** The whole angle seen, up to 360. Default 270. */
        readonly degrees?: number | undefined;
        /** Heed only this many of the nearest, up to 64, and any that tie. Default 0: all. */
        readonly nearest?: number | undefined;
      }
    | undefined;
  /** World units a second. Default: 2 to 4 sight radii. */
  readonly speed?: number | Range | undefined;
  /** The budget that rules share, in world units a second squared. Default 0.75 speed² / sight. */
  readonly acceleration?: number | undefined;
  /** The direction in which new boids start. Default: each its own. */
  readonly heading?: Point | undefined;
  /** Keep apart. A number is the weight. */
  readonly separation?: number | RuleOptions | undefined;
  /** Match velocity. A number is the weight. */
  readonly alignment?: number | RuleOptions | undefined;
  /** Keep together. A number is the weight. */
  readonly cohesion?: number | RuleOptions | undefined;
  readonly avoidance?:
    | {
        /** How far ahead to look for obstacles. Default: 2 × top speed / acceleration. */
        readonly seconds?: number | undefined;
        /** World units by which to miss them. Default: half the sight radius. */
        readonly clearance?: number | undefined;
      }
    | undefined;
  /** The order in which rules draw on the budget. Any left out follow, in the usual order. */
  readonly priority?: readonly RuleName[] | undefined;
  /** Share the budget in order (the default), give it all to one rule, or add up all requests. */
  readonly blend?: 'budget' | 'winner' | 'sum' | undefined;
  readonly bounds?: Bounds | undefined;
  /** A three.js object stands for `{ mesh: object }`. */
  readonly obstacles?: readonly (Obstacle | MeshObject)[] | undefined;
  /** Where boids land. A three.js object stands for `{ mesh: object }`. */
  readonly perches?: readonly (Perch | MeshObject)[] | undefined;
  /** How boids rest: on their perches or, with none, where they are. Default: only on perches. */
  readonly rest?: boolean | RestOptions | undefined;
  /** 3D: boids walk on this height, or on these. */
  readonly ground?: number | HeightField | undefined;
  /** 2D: world units of unseen depth, so that boids pass in front of each other. Default 0. */
  readonly depth?: number | undefined;
  /** Make for a target at full speed. */
  readonly seek?: Goals<TargetGoal> | undefined;
  /** Make for a target, and slow down on reaching it. */
  readonly arrive?: Goals<ArriveGoal> | undefined;
  /** Make for where a target is going to be. */
  readonly pursue?: Goals<PursueGoal> | undefined;
  /** Get away from a target. */
  readonly flee?: Goals<TargetGoal> | undefined;
  /** Get away from where a target is going to be. */
  readonly evade?: Goals<TargetGoal> | undefined;
  /** Keep behind a leader, and out of its way. */
  readonly follow?: Goals<FollowGoal> | undefined;
  readonly path?:
    | {
        readonly points: readonly Point[];
        /** Whether the last point leads to the first. Default false. */
        readonly loop?: boolean | undefined;
        /** World units: how loosely to hold the line. Default 2 sight radii. */
        readonly radius?: number | undefined;
        readonly weight?: number | undefined;
      }
    | undefined;
  /** Directions at evenly spaced points of a box. One shorter than 1 pulls less. */
  readonly flow?:
    | {
        readonly box: Corners;
        /** Points along each axis. */
        readonly size: Point;
        /** x fastest, then y, then z. */
        readonly vectors: readonly Point[];
        readonly weight?: number | undefined;
      }
    | undefined;
  /** Each boid drifts on its own. A number is the weight. */
  readonly wander?: number | WanderOptions | undefined;
  /** Slow eddies stretch and fold the flock. `size` is an eddy's, in world units. */
  readonly swirl?: number | (WanderOptions & { readonly size?: number | undefined }) | undefined;
  /** The flock follows a point that roams a box: by default its bounds, or where it started. */
  readonly roam?: number | (WanderOptions & { readonly box?: Corners | undefined }) | undefined;
  /** How strongly wind pushes. Default 1; 0 for `fish` and for walkers. */
  readonly windage?: number | undefined;
  /** Degrees of lean in the hardest turn. Default 60. */
  readonly bank?: number | undefined;
  /** Wing beats or tail strokes a second. Each boid has its own rate in the range. */
  readonly beat?: number | Range | undefined;
  readonly rules?: readonly CustomRule[] | undefined;
}

export interface WanderOptions {
  /** Default 1. */
  readonly weight?: number | undefined;
  /** About how long it takes to change its mind. */
  readonly seconds?: number | undefined;
}

/** Boids to put into a flock. */
export interface Arrivals {
  /** Default: one for each position or point; or else 1 to `add`, and 500 for a new flock. */
  readonly count?: number | undefined;
  /** Default: within the bounds, or in a ball at the origin. */
  readonly place?: Place | undefined;
  /** x, y, z for each boid, instead of `place`. */
  readonly positions?: ArrayLike<number> | undefined;
  /** x, y, z for each boid, in world units a second. */
  readonly velocities?: ArrayLike<number> | undefined;
  readonly heading?: Point | undefined;
}

export interface FlockOptions extends FlockBehaviour, Arrivals {
  /** Default: as many as its points have, or else 3. */
  readonly dimensions?: 2 | 3 | undefined;
  /** Live targets by name. A goal that `set` gives one of these names survives a save. */
  readonly targets?: Readonly<Record<string, LiveTarget>> | undefined;
  /** The map that obstacles, perches and bounds refer to. A scene gives its own. */
  readonly level?: Level | undefined;
  /** From `createWind`. A scene gives its own. */
  readonly wind?: Wind | undefined;
  /** Default 1. */
  readonly seed?: Seed | undefined;
  /** Default 60. */
  readonly stepsPerSecond?: number | undefined;
  /** Default `auto`. */
  readonly kernel?: KernelChoice | undefined;
  /** Threads to use where the platform allows, up to 64. Default 1. */
  readonly threads?: number | undefined;
  readonly limits?: Partial<Limits> | undefined;
}

/** What `set` takes. `null` takes an option back to its default. */
export type FlockChanges = {
  readonly [Key in Exclude<keyof FlockBehaviour, 'sight' | 'avoidance' | 'bounds'>]?:
    FlockBehaviour[Key] | null;
} & {
  readonly [Key in 'sight' | 'avoidance' | 'bounds']?:
    | {
        readonly [Inner in keyof NonNullable<FlockBehaviour[Key]>]?:
          NonNullable<FlockBehaviour[Key]>[Inner] | null;
      }
    | null
    | undefined;
} & {
  /** Where the target named `pointer` is, or null while there is none. */
  readonly pointer?: Point | null | undefined;
  /** From 0 to 1. Below 1 the flock lives more slowly, and at 0 it holds still. */
  readonly intensity?: number | null | undefined;
};

/** As much of a grid from `astir/nav` as a flock reads. */
export interface LevelGrid {
  readonly columns: number;
  readonly rows: number;
  readonly cellSize: number;
  readonly origin: Point;
  /** Rises whenever a cell changes. */
  readonly version: number;
  terrainAt(column: number, row: number): { readonly solid: boolean; readonly opaque: boolean };
}

/** Such as a map from `astir/nav`. */
export interface Level {
  readonly grid?: LevelGrid | undefined;
  /** x, y and z of each corner of each triangle. */
  readonly triangles?: { readonly corners: ArrayLike<number> } | undefined;
  /** Throws for a name that it does not know. */
  region?(name: string): { readonly outlines: readonly (readonly Point[])[] };
}
