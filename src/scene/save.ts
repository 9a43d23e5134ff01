import { quote } from '../core/error.js';
import { PACKING } from '../core/packing.js';
import { invalidSave, openSnapshot, type Snapshot } from '../core/snapshot.js';
import type { System } from '../core/system.js';
import type { Actor } from './actor.js';

type Saves = Readonly<Record<string, Snapshot>>;

export interface SceneState {
  readonly seed: string;
  /** How many inputs stamped with the current step have applied. */
  readonly inputs: number;
  readonly shared: Saves;
  readonly actors: Readonly<
    Record<string, { readonly fingerprint: string; readonly systems: Saves }>
  >;
}

/** The parts of a scene that a save covers. */
export interface Saved {
  readonly seed: string;
  readonly shared: ReadonlyMap<string, System>;
  readonly actors: ReadonlyMap<string, Actor>;
}

function saveAll(systems: ReadonlyMap<string, System>): Saves {
  return Object.fromEntries([...systems].map(([name, system]) => [name, system.snapshot()]));
}

export function captureScene({ seed, shared, actors }: Saved, inputs: number): SceneState {
  const saves = [...actors].map(
    ([id, { fingerprint, systems }]) => [id, { fingerprint, systems: saveAll(systems) }] as const,
  );
  return { seed, inputs, shared: saveAll(shared), actors: Object.fromEntries(saves) };
}

export function seedOfSave(snapshot: unknown): string {
  const { stepsPerSecond } = Object(snapshot) as Snapshot;
  return (openSnapshot(PACKING, 'scene', snapshot, stepsPerSecond) as SceneState).seed;
}

function checkSameScene(scene: Saved, state: SceneState): void {
  const refuse = (difference: string): never => {
    throw invalidSave(`the save is of another scene: ${difference}`);
  };
  for (const id of Object.keys(state.actors)) {
    if (!scene.actors.has(id)) refuse(`it has an actor ${quote(id)}, which this scene lacks`);
  }
  for (const [id, { fingerprint }] of scene.actors) {
    if (!Object.hasOwn(state.actors, id)) refuse(`it lacks the actor ${quote(id)}`);
    if (state.actors[id].fingerprint !== fingerprint)
      refuse(`${quote(id)} is described differently`);
  }
  if (state.seed !== scene.seed) {
    const seeds = `the save has seed ${quote(state.seed)} and this scene ${quote(scene.seed)}`;
    throw invalidSave(`${seeds}. Create the scene with the option "resume" instead`);
  }
}

/** Restores every system, or none. */
export function applyScene(scene: Saved, state: SceneState): void {
  checkSameScene(scene, state);
  const groups = [
    [scene.shared, state.shared] as const,
    ...[...scene.actors].map(([id, actor]) => [actor.systems, state.actors[id].systems] as const),
  ];
  const undo: (readonly [System, Snapshot])[] = [];
  try {
    for (const [systems, saves] of groups) {
      for (const [name, system] of systems) {
        const before = system.snapshot();
        system.restore(saves[name]);
        undo.push([system, before]);
      }
    }
  } catch (error) {
    for (const [system, before] of undo) system.restore(before);
    throw error;
  }
}
