/** Saves what `set` has changed about a kind of agent. */
import {
  changesBetween,
  reapplyChanges,
  type OptionChange,
} from '../../core/sim/option-changes.js';
import type { Restoring } from '../../core/sim/restoring.js';
import { facultiesIn, type Faculties, type Species } from '../species.js';

/** Those that the options state. The rest follow the size of a cell, and a change to that is no edit. */
export function statedOf({ options }: Species): Partial<Faculties> {
  return facultiesIn(options);
}

export function changesOf(species: Species): OptionChange[] {
  const stated = statedOf(species);
  return changesBetween(stated, { ...stated, ...species.changed });
}

export function restoreFaculties(
  species: Species,
  changes: readonly OptionChange[],
  restoring: Restoring,
): void {
  const stated = statedOf(species);
  const merged = Object.entries(reapplyChanges(stated, changes, restoring));
  const changed = merged.filter(([name, value]) => value !== stated[name as keyof Faculties]);
  species.changed = Object.fromEntries(changed);
  species.faculties = { ...species.authored, ...species.changed };
}
