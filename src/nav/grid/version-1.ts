import type { SavedEdits } from './edits.js';
import { frameOf, type Frame, type SavedGrid } from './saved-grid.js';

/** Version 1 did not say where its cells lay, so they are taken to lie as those of `frame` do. */
export function gridFromVersion1(edits: SavedEdits, frame: Frame): SavedGrid {
  return { ...edits, ...frameOf(frame) };
}
