/** A scene's state in version 1: a whole snapshot for each system, and a hash of each actor's text. */
import { hashData, unpack } from '../../core/sim/packing.js';
import { mapValues } from '../../core/records.js';
import type { SavedState, Snapshot } from '../../core/sim/snapshot.js';
import type { Actor } from '../actor.js';
import type { SceneDescription } from '../description.js';
import type { SceneState } from './save.js';

type Snapshots = Readonly<Record<string, Snapshot>>;

export interface SceneStateV1 extends Pick<SceneState, 'seed' | 'inputs'> {
  readonly shared: Snapshots;
  readonly actors: Readonly<
    Record<string, { readonly fingerprint: string; readonly systems: Snapshots }>
  >;
}

function statesOf(snapshots: Snapshots): Record<string, SavedState> {
  return mapValues(snapshots, ({ state }) => ({ version: 1, state: unpack(state) }));
}

function fingerprintOf({ id, count, systems }: Actor, { actors }: SceneDescription): string {
  const blocks = [...systems.keys()].map((name) => [name, actors[id][name]]);
  return hashData([count, actors[id].place, blocks]);
}

export function fromVersion1(
  { seed, inputs, shared, actors: saved }: SceneStateV1,
  actors: readonly Actor[],
  description: SceneDescription,
): SceneState {
  const unedited = actors.filter(
    (actor) =>
      Object.hasOwn(saved, actor.id) &&
      saved[actor.id].fingerprint === fingerprintOf(actor, description),
  );
  return {
    ...{ seed, inputs, shared: statesOf(shared) },
    actors: mapValues(saved, ({ systems }) => statesOf(systems)),
    unedited: new Set(unedited.map(({ id }) => id)),
  };
}
