/**
 * Where everything lies in a flock's memory, counted in 32-bit words. The SIMD kernel and its twin
 * both read this file, so it must stay valid AssemblyScript. A vector takes three words. Fields
 * are floats unless they count or point to something.
 */

/** One boid's record. `Index` is its place among the ids, which sorting leaves alone. */
export enum Boid {
  Position = 0,
  Bank = 3,
  Velocity = 4,
  Index = 7,
  Words = 8,
}

/**
 * Records sorted into cells, x fastest. The grid repeats on every axis, so any point has a cell,
 * and far-apart boids that share one are told apart by distance.
 */
export enum Grid {
  /** Three 64-bit floats. */
  Origin = 0,
  /** Three 64-bit floats: repeats for each world unit. */
  Frequency = 8,
  Size = 16,
  /** Cells along x that cover the distance sensed. On y and z, one does. */
  Span = 20,
  Count,
  Source,
  Sorted,
  /** The first slot of each cell, then the count. */
  Cells,
  Keys,
  Words = 28,
}

/** What asks for a share of the acceleration. Requests are measured in budgets. */
export enum Request {
  Separation,
  Alignment,
  Cohesion,
  Avoidance,
  Escape,
  Goals,
  Cruise,
  Count,
}

/** How one of the three flocking rules sees. */
export enum Sight {
  RadiusSquared,
  /** The signed square of the cosine of half the angle. */
  Cone,
  Gain,
  Words,
}

/** One request's turn at the budget. */
export enum Turn {
  Request,
  /** Of what is left. */
  Share,
  /** Above zero, a smaller request gets nothing and a larger one shuts out the rest. */
  Threshold,
  Words,
}

export enum Edge {
  None,
  Turn,
  Wrap,
}

export enum GoalKind {
  Approach,
  Escape,
  Path,
  Flow,
  Swirl,
  Wander,
}

export enum Goal {
  Kind,
  Weight,
  /** The grid of the targets, of which the nearest counts, or 0. */
  Targets,
  /** How far off targets are sensed; a path's half width. */
  Range,
  /** Whether `At` stands in for a target when none is in range. */
  HasPoint,
  /** A point, a flow field's corner, or the phases of a swirl or wander. */
  At,
  /** That point's velocity, or the flow's or swirl's cells for each world unit. */
  Rate = 8,
  /** Most seconds by which a target's motion is foreseen. */
  Lead = 11,
  /** Inverse of the distance within which to slow down. */
  Braking,
  /** Inverse of the distance within which the pull fades. */
  Fading,
  /** How much of the target's velocity to take on. */
  Matching,
  /** A path's segments, a flow's vectors, or the record of the flow that an approach detours by. */
  Data,
  /** A flow field's size, a path's segments, or a wander's key and whole turns. */
  Size,
  Words = 20,
}

export enum Segment {
  From = 0,
  Direction = 3,
  Length = 6,
  Words = 7,
}

export enum SolidKind {
  Capsule,
  Box,
  Cylinder,
  Plane,
  Polygon,
  Terrain,
  Cluster,
}

export enum Solid {
  Kind,
  /** The box outside which it can matter to no boid. */
  Low = 1,
  High = 4,
  At = 7,
  /** A capsule's axis, a box's half size, a plane's normal or a terrain's cell. */
  Extent = 10,
  Velocity = 13,
  /** How far it moves in the step, which it ends at `At`. */
  Drift = 16,
  Radius = 19,
  Data,
  /** Of a cluster: the even steps in which its field is felt, or 0 to trace it as other solids are. */
  Columns,
  Rows,
  /** 1 if it has a velocity or follows a target. */
  Moves,
  /** 1 for bounds: all that lies outside the shape is solid. */
  Hollow,
  Words,
}

/** The start of a cluster's data, from which its pointers count. Its nodes come next. */
export enum Cluster {
  NodesEnd,
  Samples,
  /** Of the first sample. */
  Origin,
  Size = 5,
  Spacing = 8,
  /** Samples for each world unit. */
  Frequency,
  Words = 16,
}

/** A box of a cluster's hierarchy. The first of its two children comes straight after it. */
export enum Node {
  Low = 0,
  High = 3,
  /** The next node that is not within it. */
  Skip = 6,
  /** A leaf's solid, or its triangle negated. 0 in a branch. */
  Item,
  Words,
}

/** A point of a cluster's distance field. One far from everything has a lower bound, and no normal. */
export enum Sample {
  Normal = 0,
  Distance = 3,
  Words,
}

/** Everything that one step needs, at a fixed place. */
export enum Plan {
  Grid = 256,
  Seconds = 284,
  /** Speed that a whole budget adds in one step. */
  Kick,
  MinSpeed,
  MaxSpeed,
  /** Budgets asked for each unit of speed that is wanted. */
  Response,
  CruiseSpeed,
  CruiseGain,
  ReachSquared,
  /** Keeps separation finite between boids that touch. */
  Softening,
  Nearest,
  Budget,
  Turns,
  Edge,
  EdgeSeconds,
  EdgeGain,
  BankAboutY,
  BankAboutZ,
  BankEasing,
  AvoidSeconds,
  Clearance,
  Goals,
  GoalCount,
  Solids,
  SolidCount,
  Ground,
  Ids,
  /** The requests of users' rules and of perching, three words a boid, or 0. */
  Extra,
  /** 1 on each axis along which boids steer. */
  Free = 312,
  /** 1 on each axis that targets have. */
  Aim = 315,
  Low = 318,
  High = 321,
  InnerLow = 324,
  InnerHigh = 327,
  Period = 330,
  Frequency = 333,
  Sights = 336,
  TurnList = 346,
  /** 0 in a 2D flock, whose obstacles reach through all of its depth. */
  SolidDepth = 378,
  /** A boid that slows below this speed comes to rest, unless pulled by more than `Stiction`. */
  StopSpeed,
  /** In budgets. */
  Stiction,
  End = 384,
}

/** Words that only threads use, after the plan. */
export enum WorkerSync {
  /** Changes when there is a step to take. */
  Epoch = 384,
  Dismissed,
  /** Chunks that workers, rather than the first thread, have finished. */
  Helped,
  NextChunk = 416,
  Chunks = 448,
  End = 65_984,
}

/** Boids that a thread takes at a time. */
export const CHUNK = 512;
export const MAX_NEAREST = 64;
/** Each thread's own working space. */
export const SCRATCH_WORDS = 9472;
/** Stands in for a length of zero as a divisor. A 32-bit float holds it exactly. */
export const TINY = 8.673617379884035e-19;
/** In budgets: parts boids that share a place and a velocity. */
export const JITTER = 0.00390625;
/** Of the least speed: all that a boid at rest keeps, so that it still looks one way. 2^−16. */
export const TRACE = 0.0000152587890625;
/** Of `Stiction`, for a boid that nobody jostles: it heeds even a small move of its target. */
export const ALONE = 0.0625;
/** The sine of the angle below which a boid only grazes a surface, and may have another ahead. */
export const GRAZING = 0.15625;
/** The cosine of 2.5°, exact in 32 bits. */
export const DEAD_ASTERN = 0.9990234375;
