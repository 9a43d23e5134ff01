/** Saves several systems by name, and matches a save to systems that may since have been edited. */
import { AstirError } from '../error.js';
import { pack, unpack } from './packing.js';
import { Restoring } from './restoring.js';
import { NewerSaveError, type SavedState } from './snapshot.js';
import type { System } from './system.js';

export type SavedParts = Readonly<Record<string, SavedState>>;

/** A system, its saved state, or both. */
export interface Part {
  readonly name: string;
  readonly system: System | undefined;
  readonly saved: SavedState | undefined;
  readonly isEdited?: Restoring['isEdited'];
}

export function saveParts(systems: ReadonlyMap<string, System>): SavedParts {
  return Object.fromEntries([...systems].map(([name, system]) => [name, system.saveState()]));
}

export function pairParts(systems: ReadonlyMap<string, System>, saves: SavedParts): Part[] {
  const saved = new Map(Object.entries(saves));
  return [...new Set([...systems.keys(), ...saved.keys()])].map((name) => ({
    name,
    system: systems.get(name),
    saved: saved.get(name),
  }));
}

/** Returns whether the part went on from its save. One that no longer fits starts afresh. */
export function restorePart({ name, system, saved, isEdited }: Part, whole: Restoring): boolean {
  if (system && saved) {
    try {
      const part = whole.forPart(isEdited);
      system.loadState(saved, part);
      whole.note('kept', name);
      whole.include(name, part);
      return true;
    } catch (error) {
      const isMisfit = error instanceof AstirError && error.code === 'invalid-save';
      if (!isMisfit || error instanceof NewerSaveError) throw error;
      whole.note('dropped', `${name}: ${error.reason}`);
    }
  } else if (saved) whole.note('dropped', name);
  if (system) {
    system.loadState(undefined, whole.forPart());
    whole.note('fresh', name);
  }
  return false;
}

/** Puts the systems back as they were if `change` throws. */
export function undoOnFailure(systems: readonly System[], change: () => void): void {
  const before = systems.map((system) => [system, system.steps, pack(system.saveState())] as const);
  try {
    change();
  } catch (error) {
    for (const [system, steps, saved] of before)
      system.loadState(unpack(saved) as SavedState, new Restoring(steps));
    throw error;
  }
}
