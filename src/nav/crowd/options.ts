import * as v from 'valibot';
import { AstirError } from '../../core/error.js';
import { limitOverrides, type Limits } from '../../core/options/limits.js';
import { parseOptions } from '../../core/options/parse.js';
import {
  flag,
  number,
  object,
  point,
  simulationEntries,
  type Point,
} from '../../core/options/schema.js';
import type { Seed } from '../../core/math/random.js';
import { Grid } from '../grid/grid.js';
import type { NavMesh } from '../mesh/mesh.js';
import { checkRadius } from '../surface.js';

export interface CrowdOptions {
  /** The walls to keep out of and find routes round. Without one, the ground is open and endless. */
  readonly grid?: Grid | undefined;
  /** A 3D level, in place of a grid. The crowd's points then have x, y and z. */
  readonly mesh?: NavMesh | undefined;
  /** World units, for agents that state none. By default the mesh's, or else 0.3. */
  readonly radius?: number;
  /** Top speed in world units a second, for agents that state none. Default 1.4. */
  readonly speed?: number;
  /** World units a second each second, at the crowd's `speed`. Default: five times that speed. */
  readonly acceleration?: number;
  /** Taken as by every system, though a crowd draws no random numbers. */
  readonly seed?: Seed;
  /** Default 60. */
  readonly stepsPerSecond?: number;
  readonly limits?: Partial<Limits>;
}

/** What can be changed about an agent. */
export interface CrowdAgentChanges {
  /** Where it stands. A place with no room for it becomes the nearest that has. */
  readonly at?: Point;
  /** World units. */
  readonly radius?: number;
  /** Top speed, in world units a second. */
  readonly speed?: number;
  /** It never gives way, so others go round it. Default false. */
  readonly fixed?: boolean;
  /** It passes through other agents, and on a grid may be put inside a wall. Default false. */
  readonly ghost?: boolean;
}

export interface CrowdAgentOptions extends CrowdAgentChanges {
  readonly at: Point;
  /** Where to go at once. */
  readonly goal?: Point;
}

export interface GoToOptions {
  /** World units. Stop this near to the goal, which may then be solid. Default 0. */
  readonly within?: number;
}

export type CrowdSettings = CrowdOptions &
  Required<Pick<CrowdOptions, 'radius' | 'speed' | 'stepsPerSecond'>>;

/** Told by its shape, so that a crowd on a grid loads none of a mesh's code. */
export function isNavMesh(value: unknown): value is NavMesh {
  return 'moveAlong' in Object(value);
}

const CHANGES = {
  at: v.optional(point()),
  radius: v.optional(number(1e-6, 1e9)),
  speed: v.optional(number(0, 1e9)),
  fixed: v.optional(flag()),
  ghost: v.optional(flag()),
};
const SCHEMAS = {
  crowd: object({
    ...simulationEntries(),
    grid: v.optional(v.custom<Grid>((value) => value instanceof Grid, "a grid, such as a map's")),
    mesh: v.optional(v.custom<NavMesh>(isNavMesh, 'a mesh that createNavMesh has resolved to')),
    radius: v.optional(number(1e-6, 1e9)),
    speed: v.optional(number(1e-6, 1e9), 1.4),
    acceleration: v.optional(number(1e-6)),
    limits: v.optional(limitOverrides()),
  }),
  agent: object({ ...CHANGES, at: point(), goal: v.optional(point()) }),
  changes: object(CHANGES),
  goTo: object({ goal: point(), within: v.optional(number(0), 0) }),
};

export function parseCrowdOptions(options: CrowdOptions): CrowdSettings {
  const settings = parseOptions(SCHEMAS.crowd, options);
  const { grid, mesh, radius = mesh?.radius ?? 0.3 } = settings;
  if (grid && mesh)
    throw new AstirError('invalid-option', 'found both grid and mesh, expected one');
  checkRadius(radius, mesh);
  return { ...settings, radius };
}

export function parseAgent(options: CrowdAgentOptions): CrowdAgentOptions {
  return parseOptions(SCHEMAS.agent, options);
}

export function parseChanges(changes: CrowdAgentChanges): CrowdAgentChanges {
  return parseOptions(SCHEMAS.changes, changes);
}

export function parseGoTo(goal: Point, options: GoToOptions): { goal: Point; within: number } {
  return parseOptions(SCHEMAS.goTo, { ...options, goal });
}
