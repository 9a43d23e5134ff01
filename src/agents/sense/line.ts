import { OPAQUE } from '../../nav/grid/cells.js';
import type { Grid } from '../../nav/grid/grid.js';
import { castRay } from '../../nav/grid/rays.js';

/** A grid's `canSee`, for numbers known to be sound: it neither checks them nor makes points. */
export function isClear(
  grid: Grid | undefined,
  x0: number,
  y0: number,
  x1: number,
  y1: number,
): boolean {
  if (!grid) return true;
  const { cells, origin, cellSize } = grid;
  const fromX = (x0 - origin[0]) / cellSize;
  const fromY = (y0 - origin[1]) / cellSize;
  const toX = (x1 - origin[0]) / cellSize;
  const toY = (y1 - origin[1]) / cellSize;
  const onMap = cells.contains(fromX, fromY) && cells.contains(toX, toY);
  return onMap && castRay(cells, OPAQUE, fromX, fromY, toX, toY) === 1;
}
