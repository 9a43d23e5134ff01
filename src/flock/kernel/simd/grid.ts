import { Grid, Plan } from '../layout';
import { Heap, Scratch, Thread } from './memory';

/** Two axes at once, in 64 bits, so that a boid far from the origin still finds its cell. */
function cellPair(grid: usize, pair: usize, coordinates: v128, size: v128): v128 {
  const offset = f64x2.sub(
    f64x2.promote_low_f32x4(coordinates),
    v128.load(grid + pair + (Grid.Origin << 2)),
  );
  const laps = f64x2.mul(offset, v128.load(grid + pair + (Grid.Frequency << 2)));
  const part = f64x2.mul(f64x2.sub(laps, f64x2.floor(laps)), f64x2.convert_low_i32x4_s(size));
  // Adding 2^52 leaves a whole number in the low bits.
  return f64x2.add(f64x2.floor(part), f64x2.splat(4503599627370496.0));
}

/** The column, row and layer of the point in the first three lanes. */
export function cellOf(grid: i32, point: v128): v128 {
  const at = (grid as usize) << 2;
  const size = v128.load(at + (Grid.Size << 2));
  const front = inline.always(cellPair(at, 0, point, size));
  const back = inline.always(
    cellPair(at, 16, v128.shuffle<f64>(point, point, 1, 1), v128.shuffle<f64>(size, size, 1, 1)),
  );
  return i32x4.min_u(v128.shuffle<i32>(front, back, 0, 2, 4, 4), i32x4.sub(size, i32x4.splat(1)));
}

/** A stable counting sort of a grid's records by cell. */
export function sort(grid: i32): void {
  const columns = Heap.int(grid + Grid.Size);
  const rows = Heap.int(grid + Grid.Size + 1);
  const cellBytes = ((columns * rows * Heap.int(grid + Grid.Size + 2)) as usize) << 2;
  const cells = (Heap.int(grid + Grid.Cells) as usize) << 2;
  const keys = (Heap.int(grid + Grid.Keys) as usize) << 2;
  const source = (Heap.int(grid + Grid.Source) as usize) << 2;
  const sorted = (Heap.int(grid + Grid.Sorted) as usize) << 2;
  const count = Heap.int(grid + Grid.Count) as usize;

  memory.fill(cells, 0, cellBytes + 4);
  for (let slot: usize = 0; slot < count; slot++) {
    const cell = inline.always(cellOf(grid, v128.load(source + (slot << 5))));
    const row = i32x4.extract_lane(cell, 2) * rows + i32x4.extract_lane(cell, 1);
    const entry = cells + ((row * columns + i32x4.extract_lane(cell, 0)) << 2);
    store<usize>(keys + (slot << 2), entry);
    store<i32>(entry, load<i32>(entry) + 1);
  }
  let total = 0;
  for (let entry = cells; entry <= cells + cellBytes; entry += 4) {
    total += load<i32>(entry);
    store<i32>(entry, total);
  }
  for (let slot = count; slot-- > 0;) {
    const entry = load<usize>(keys + (slot << 2));
    const place = load<usize>(entry) - 1;
    store<usize>(entry, place);
    v128.store(sorted + (place << 5), v128.load(source + (slot << 5)));
    v128.store(sorted + (place << 5), v128.load(source + (slot << 5), 16), 16);
  }
}

/** The stretches of sorted records that `findRuns` found: pairs of addresses in scratch. */
export class Runs {
  static end: usize = 0;
  /** Whether they cross an edge of the grid. */
  static crossSeam: bool = false;

  @inline static get start(): usize {
    return Thread.scratch + Scratch.Runs;
  }
}

function addRun(run: usize, sorted: usize, from: i32, to: i32): usize {
  store<usize>(run, sorted + (Heap.int(from) << 5));
  store<usize>(run, sorted + (Heap.int(to) << 5), 4);
  return run + 8;
}

function stepRound(index: i32, size: i32): i32 {
  return index < 0 ? index + size : index >= size ? index - size : index;
}

/** Finds every record that could be in reach of the cells from `cell` to `lastColumn`. */
export function findRuns(grid: i32, cell: v128, lastColumn: i32): void {
  const columns = Heap.int(grid + Grid.Size);
  const rows = Heap.int(grid + Grid.Size + 1);
  const layers = Heap.int(grid + Grid.Size + 2);
  const cells = Heap.int(grid + Grid.Cells);
  const sorted = (Heap.int(grid + Grid.Sorted) as usize) << 2;
  const y = i32x4.extract_lane(cell, 1);
  const z = i32x4.extract_lane(cell, 2);
  let from = i32x4.extract_lane(cell, 0) - Heap.int(grid + Grid.Span);
  let to = lastColumn + Heap.int(grid + Grid.Span) + 1;
  const flat = layers == 1 && Heap.float(Plan.Period + 2) == 0;
  const onRim = y == 0 || y == rows - 1 || (!flat && (z == 0 || z == layers - 1));
  Runs.crossSeam = onRim || from < 0 || to > columns;
  if (to - from >= columns) {
    from = 0;
    to = columns;
  }
  const split = from < 0 || to > columns;
  if (from < 0) from += columns;
  if (to > columns) to -= columns;

  let run = Runs.start;
  if (!Runs.crossSeam) {
    // Most boids are well inside the grid, where the nine rows lie at fixed steps.
    let row = cells + (max(0, z - 1) * rows + y - 1) * columns;
    for (let k = 0; k < min(3, layers); k++, row += rows * columns) {
      run = inline.always(addRun(run, sorted, row + from, row + to));
      run = inline.always(addRun(run, sorted, row + columns + from, row + columns + to));
      run = inline.always(addRun(run, sorted, row + 2 * columns + from, row + 2 * columns + to));
    }
    Runs.end = run;
    return;
  }
  for (let k = 0; k < min(3, layers); k++) {
    const layer = inline.always(stepRound(z + k - 1, layers)) * rows;
    for (let j = 0; j < min(3, rows); j++) {
      const row = cells + (layer + inline.always(stepRound(y + j - 1, rows))) * columns;
      if (split) run = inline.always(addRun(run, sorted, row, row + to));
      run = inline.always(addRun(run, sorted, row + from, row + (split ? columns : to)));
    }
  }
  Runs.end = run;
}
