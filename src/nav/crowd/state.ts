import type { SavedGrid } from '../grid/saved-grid.js';
import type { SavedMesh } from '../surface.js';
import type { SavedBodies } from './bodies.js';
import type { Manoeuvre } from './jams/manoeuvre.js';
import type { Crossing } from './passages.js';
import type { SavedRerouting } from './rerouting.js';

/** What a crowd saves. */
export interface CrowdState {
  readonly bodies: SavedBodies;
  readonly grid: SavedGrid | null;
  readonly mesh?: SavedMesh | undefined;
  readonly crossings?: readonly (readonly [id: number, crossing: Crossing])[];
  /** Whether the ground has changed since the last step. */
  readonly stale: boolean;
  readonly unannounced: readonly number[];
  readonly rerouting?: SavedRerouting | undefined;
  readonly manoeuvres?: Manoeuvre[] | undefined;
}
