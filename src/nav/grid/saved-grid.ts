/** A grid in a save, and how its cells and places carry over to one that has since been edited. */
import type { Point2 } from '../navigator.js';
import type { Edit, SavedEdits } from './edits.js';

/** Where a grid's cells lie in the world. */
export interface Frame {
  readonly columns: number;
  readonly rows: number;
  readonly cellSize: number;
  readonly origin: Point2;
}

export interface SavedGrid extends SavedEdits, Frame {}

/** A saved place becomes `place × scale + offset`. */
export interface Rescaling {
  readonly scale: number;
  readonly offset: Point2;
}

export const UNSCALED: Rescaling = { scale: 1, offset: [0, 0] };

export function rescale({ scale, offset }: Rescaling, x: number, y: number): Point2 {
  return [x * scale + offset[0], y * scale + offset[1]];
}

export function frameOf({ columns, rows, cellSize, origin }: Frame): Frame {
  return { columns, rows, cellSize, origin };
}

/** A map that only grew or shrank stays where it was in the world, whichever edge moved. */
function isRecut(from: Frame, to: Frame): boolean {
  return from.cellSize === to.cellSize && (from.columns !== to.columns || from.rows !== to.rows);
}

/** Keeps every place in its cell. */
export function rescalingBetween(from: Frame, to: Frame): Rescaling {
  const scale = to.cellSize / from.cellSize;
  const [x, y] = [0, 1].map((axis) => to.origin[axis] - from.origin[axis] * scale);
  return isRecut(from, to) || (scale === 1 && !x && !y) ? UNSCALED : { scale, offset: [x, y] };
}

/** By saved cell. */
export function editsOf({ cells, flags, costs }: SavedEdits): Map<number, Edit> {
  return new Map(Array.from(cells, (index, at) => [index, [flags[at], costs[at]]]));
}

/** By cell of `to`. Those that are off it are left out. */
export function moveEdits(
  edits: ReadonlyMap<number, Edit>,
  from: Frame,
  to: Frame,
): Map<number, Edit> {
  const [across, down] = [0, 1].map((axis) =>
    isRecut(from, to) ? Math.round((from.origin[axis] - to.origin[axis]) / to.cellSize) : 0,
  );
  const moved = new Map<number, Edit>();
  for (const [index, edit] of edits) {
    const column = (index % from.columns) + across;
    const row = Math.floor(index / from.columns) + down;
    if (column >= 0 && column < to.columns && row >= 0 && row < to.rows)
      moved.set(row * to.columns + column, edit);
  }
  return moved;
}
