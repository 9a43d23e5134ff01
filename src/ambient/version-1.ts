/** Version 1 saved the whole field, with options and later changes as one. This parts them again. */
import { changesBetween } from '../core/sim/option-changes.js';
import type { Restoring } from '../core/sim/restoring.js';
import type { Ease } from '../core/math/ease.js';
import { identify, type Identities } from './elements.js';
import type { Field, FieldState } from './field.js';
import { entriesOf, followedBy, identitiesFrom, otherIds, rhythmHashes } from './save.js';
import type { AmbientState } from './save.js';

export interface AmbientStateV1 {
  readonly field: FieldState;
  readonly view: readonly Ease[];
}

/** The ids of the leading elements that a count made. With `placed`, they must stand as it says. */
function leadingIds(saved: FieldState, count: number, placed?: Identities): Uint32Array {
  const { keys, places } = saved.elements;
  const originals = identify(saved.seedKey, 0, count).keys;
  const ids: number[] = [];
  for (let id = 0; id < count && ids.length < keys.length; id++) {
    const index = ids.length;
    const isMoved = (axis: number): boolean =>
      !!placed && placed.places[3 * id + axis] !== places[3 * index + axis];
    if (keys[index] === originals[id] && ![0, 1, 2].some(isMoved)) ids.push(id);
  }
  return Uint32Array.from(ids);
}

/** Whether `set`, `add` and `remove` could have made the saved field from today's. */
function canDescend(saved: FieldState, { state, count }: Field): boolean {
  const added = saved.elements.keys.length - leadingIds(saved, count, state.elements).length;
  const isAlike = saved.seedKey === state.seedKey && saved.dimensions === state.dimensions;
  return isAlike && added <= saved.created - count;
}

/** `inScene` says that `restoring` knows whether the options were edited. */
export function fromVersion1(
  { field: saved, view }: AmbientStateV1,
  first: Field,
  inScene: boolean,
  restoring: Restoring,
): AmbientState {
  const { elements, settings, created, dial, intensity } = saved;
  const descends = canDescend(saved, first);
  const isEdited = restoring.isEdited() || (!inScene && !descends);
  const placed = !isEdited && descends ? first.state.elements : undefined;
  const ids = leadingIds(saved, isEdited ? created : first.count, placed);
  const added = identitiesFrom(elements, ids.length);
  const count = isEdited
    ? Math.max(created - added.keys.length, (ids.at(-1) ?? -1) + 1)
    : first.count;
  const differences = changesBetween(first.state.settings, settings);
  if (isEdited && differences.length)
    restoring.note('adjusted', 'the edited options replace the settings in the save');
  const rhythms = rhythmHashes(saved);
  const waves = entriesOf(elements.waves).map(
    ([name, words]) => [name, { rhythm: rhythms[name], words }] as const,
  );
  const field = {
    ...{ count, added, created, dial, intensity, checksums: {} },
    removed: otherIds(count, ids),
    waves: Object.fromEntries(waves),
    changes: isEdited ? [] : differences,
  };
  return { field, view, follows: followedBy(settings) };
}
