import * as v from 'valibot';
import { AstirError, type OptionPath } from '../core/error.js';
import { limitOf, limitOverrides, type Limits } from '../core/options/limits.js';
import { parseOptions } from '../core/options/parse.js';
import { placeSchema } from '../core/space/place.js';
import type { Seed } from '../core/math/random.js';
import { box, named, number, object, whole } from '../core/options/schema.js';
import { simulationEntries, type Point } from '../core/options/schema.js';
import { Grid } from '../nav/grid/grid.js';
import type { NavMap } from '../nav/maps/map.js';
import type { Action, Selector, Sense } from './extensions.js';
import { agentEntries, objectEntries } from './kinds-schema.js';
import type { AgentOptions, ObjectOptions, Placement } from './kinds.js';

export interface AgentsOptions {
  /** Kinds of agent, by name. */
  readonly agents: Readonly<Record<string, AgentOptions & Placement>>;
  /** Kinds of object, by name. With no `place`, one for each such object of the map. */
  readonly objects?: Readonly<Record<string, ObjectOptions & Placement>> | undefined;
  /** The walls. Solid objects change its cells. Without one, the ground is open. */
  readonly map?: NavMap | Grid | undefined;
  /** Where agents roam. By default the map, or else 6 cells beyond everything placed. */
  readonly bounds?: readonly [Point, Point] | undefined;
  /** The world units to which default lengths are scaled. By default the map's, or else 1. */
  readonly cellSize?: number | undefined;
  /** Senses of your own, which every agent has. */
  readonly senses?: Readonly<Record<string, Sense>> | undefined;
  /** Actions of your own, for behaviours to name. */
  readonly actions?: Readonly<Record<string, Action>> | undefined;
  /** Selectors of your own, for behaviours to name. */
  readonly selectors?: Readonly<Record<string, Selector>> | undefined;
  /** By default, 1. */
  readonly seed?: Seed | undefined;
  /** By default, 60. */
  readonly stepsPerSecond?: number | undefined;
  readonly limits?: Partial<Limits> | undefined;
}

export type Settings = AgentsOptions & { readonly seed: Seed; readonly stepsPerSecond: number };

const placement = {
  count: v.optional(whole(0)),
  place: v.optional(placeSchema()),
};
const functions = v.optional(named(v.function('a function')));
const isMap = (value: unknown): boolean =>
  value instanceof Grid || (Object(value) as Partial<NavMap>).grid instanceof Grid;

const schema = object({
  ...simulationEntries(),
  agents: named(object({ ...placement, ...agentEntries })),
  objects: v.optional(named(object({ ...placement, ...objectEntries }))),
  map: v.optional(v.custom(isMap, 'a map or a grid from astir/nav')),
  bounds: v.optional(box()),
  cellSize: v.optional(number(1e-3, 1e6)),
  senses: functions,
  actions: functions,
  selectors: functions,
  limits: v.optional(limitOverrides()),
});

/** Refuses data that is nested too deeply to check, as a behaviour that holds itself is. */
export function checkDepth(data: unknown, limits?: Partial<Limits>, path: OptionPath = []): void {
  if (typeof data !== 'object' || !data || ArrayBuffer.isView(data)) return;
  const limit = limitOf('sceneDepth', limits);
  if (path.length > limit) {
    const reason = `it is nested more than ${limit} deep, or holds itself. The limit is the option limits.sceneDepth`;
    throw new AstirError('limit-exceeded', reason, { path: path.slice(0, 4) });
  }
  for (const [key, value] of Object.entries(data)) checkDepth(value, limits, [...path, key]);
}

export function parseAgentsOptions(options: AgentsOptions): Settings {
  const { agents, limits } = Object(options) as Partial<AgentsOptions>;
  for (const [name, kind] of Object.entries(Object(agents) as AgentsOptions['agents'])) {
    checkDepth(kind?.behaviour, limits, ['agents', name, 'behaviour']);
  }
  return parseOptions(schema, options) as Settings;
}
