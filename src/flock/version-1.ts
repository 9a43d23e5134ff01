/** Version 1 saved a flock's options whole, and its targets by their places in those. */
import { parseOptions } from '../core/options/parse.js';
import { changesBetween } from '../core/sim/option-changes.js';
import { unpack } from '../core/sim/packing.js';
import type { SavedParts } from '../core/sim/parts.js';
import type { Restoring } from '../core/sim/restoring.js';
import type { Snapshot } from '../core/sim/snapshot.js';
import { asData, LIVE } from './changes.js';
import type { FlockBehaviour } from './options.js';
import { trackerNames } from './reactions.js';
import { CHANGES_SCHEMA } from './schema.js';
import { resolveSettings } from './settings.js';
import type { FlockSimulation } from './simulation.js';
import { checkDimensions, surroundingsOf, type FlockScalars, type FlockState } from './state.js';

type Unchanged = 'dimensions' | 'pointer' | 'random' | 'records' | 'ids' | 'resting';

export interface FlockStateV1 extends Pick<FlockState, Unchanged> {
  readonly behaviour: FlockBehaviour;
  /** The options that held functions or live objects. */
  readonly live: readonly string[];
  readonly vitals: FlockScalars;
  readonly tracked: readonly (readonly [path: string, records: Float32Array | null])[];
}

/** A box to roam that a scene took from its stage is no change by `set`, though the stage differs. */
function onTodaysStage(saved: FlockBehaviour, { roam }: FlockBehaviour): FlockBehaviour {
  const old = typeof saved.roam === 'object' ? saved.roam : undefined;
  if (!old?.box || old.box[0].some(Boolean)) return saved;
  if (typeof roam === 'object') return { ...saved, roam: { ...old, box: roam.box } };
  return { ...saved, roam };
}

export function flockFromVersion1(
  { behaviour, live, vitals, tracked, ...unchanged }: FlockStateV1,
  { history, declared, dimensions, roamsStage, level }: FlockSimulation,
  restoring: Restoring,
): FlockState {
  checkDimensions(unchanged.dimensions, dimensions);
  const { age, intensity, nextId, key, obstaclesSince } = vitals;
  const data = parseOptions(CHANGES_SCHEMA, behaviour);
  const withLive = (valueOf: (option: string) => unknown): FlockBehaviour => ({
    ...(roamsStage ? onTodaysStage(data, history.first) : data),
    ...Object.fromEntries(live.map((option) => [option, valueOf(option)])),
  });
  const given = withLive((option) => history.live[option]);
  const differences = changesBetween(
    asData(history.first),
    withLive(() => LIVE),
  );
  // Fewer ids were ever given out than there are now boids to start with: `count` was edited.
  const isEdited = restoring.isEdited() || nextId < declared;
  for (const { path } of isEdited ? differences : [])
    restoring.note('adjusted', `${path.join('.')} is now as the options have it`);
  const names = trackerNames(given);
  const trackers = tracked.flatMap(([path, records]) => {
    const name = names.get(path);
    return name ? [[name, { records }] as const] : [];
  });
  return {
    ...unchanged,
    changes: isEdited ? [] : differences,
    surroundings: surroundingsOf(resolveSettings(given, dimensions, level)),
    scalars: { age, intensity, nextId, key, obstaclesSince },
    // It did not say which boids came from `add`, so after an edit `count` stands for them all.
    roster: [[0, isEdited ? nextId : declared]],
    trackers: Object.fromEntries(trackers),
  };
}

export function habitatFromVersion1(species: readonly [string, Snapshot][]): SavedParts {
  return Object.fromEntries(
    species.map(([name, { state }]) => [name, { version: 1, state: unpack(state) }]),
  );
}
