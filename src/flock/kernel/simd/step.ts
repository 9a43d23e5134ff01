import { Grid, Plan } from '../layout';
import { avoid } from './avoidance';
import { lanesInContact, settle } from './contact';
import { pursueGoals } from './goals';
import { cellOf, findRuns } from './grid';
import { loadGroup, storeGroup } from './group';
import { Heap } from './memory';
import { move } from './motion';
import { flockTogether } from './neighbours';
import { linkScalars } from './scalar';

/** Steps the sorted boids from slot `from` up to `to`, and writes their new records at `output`. */
export function stepSlots(from: i32, to: i32, output: usize): void {
  const grid: i32 = Plan.Grid;
  const sorted = (Heap.int(grid + Grid.Sorted) as usize) << 2;
  const columns = Heap.int(grid + Grid.Size);
  const rows = Heap.int(grid + Grid.Size + 1);
  linkScalars();
  for (let slot = from; slot < to;) {
    const record = sorted + (slot << 5);
    const cell = cellOf(grid, v128.load(record));
    const row = i32x4.extract_lane(cell, 2) * rows + i32x4.extract_lane(cell, 1);
    const rowEnd = Heap.int(Heap.int(grid + Grid.Cells) + (row + 1) * columns);
    const size = max(1, min(4, min(to, rowEnd) - slot));
    const last = cellOf(grid, v128.load(record + ((size - 1) << 5)));
    inline.always(loadGroup(record, size));
    inline.always(avoid());
    inline.always(pursueGoals());
    // After the goals, whose own searches use the same runs.
    inline.always(findRuns(grid, cell, i32x4.extract_lane(last, 0)));
    inline.always(flockTogether());
    const lanes = inline.always(lanesInContact());
    inline.always(move());
    inline.always(settle((record >> 2) as i32, lanes));
    storeGroup(output + ((slot - from) << 5));
    slot += size;
  }
}

/** Where the new record of a slot belongs. */
export function homeOf(slot: i32): usize {
  return ((Heap.int(Plan.Grid + Grid.Source) as usize) << 2) + (slot << 5);
}

export function boidCount(): i32 {
  return Heap.int(Plan.Grid + Grid.Count);
}
