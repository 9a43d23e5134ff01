/** A crowd's state in version 1: a whole snapshot of its grid, and no word of whose sizes are their own. */
import { unpack } from '../../core/sim/packing.js';
import type { Snapshot } from '../../core/sim/snapshot.js';
import type { SavedEdits } from '../grid/edits.js';
import type { Frame } from '../grid/saved-grid.js';
import { gridFromVersion1 } from '../grid/version-1.js';
import { FREE, mapColumns, OWN_RADIUS, OWN_SPEED, type SavedBodies } from './bodies.js';
import type { CrowdState } from './state.js';

export interface CrowdStateV1 {
  readonly bodies: SavedBodies;
  readonly grid: Snapshot | null;
  readonly stale: boolean;
  readonly unannounced?: readonly number[];
}

/** Of a grid that is gone, only the number of edits matters. */
const NO_FRAME: Frame = { columns: 1, rows: 1, cellSize: 1, origin: [0, 0] };

/** A radius or speed that differs from the `usual` one is taken to be the agent's own. */
export function crowdFromVersion1(
  { bodies, grid, stale, unannounced = [] }: CrowdStateV1,
  usual: { readonly radius: number; readonly speed: number },
  frame: Frame = NO_FRAME,
): CrowdState {
  const { status, traits, radius, speed } = bodies.columns;
  for (let id = 0; id < status.length; id++) {
    if (status[id] === FREE) continue;
    if (radius[id] !== usual.radius) traits[id] |= OWN_RADIUS;
    if (speed[id] !== usual.speed) traits[id] |= OWN_SPEED;
  }
  const edits = grid && gridFromVersion1(unpack(grid.state) as SavedEdits, frame);
  // Heights and the columns for jams came later, and start at 0.
  const { turns } = bodies;
  const columns = mapColumns(
    (name, width) => bodies.columns[name] ?? new Float64Array(turns.length * width),
  );
  return { bodies: { columns, turns }, grid: edits, stale, unannounced };
}
