import { clamp } from '../../core/math/scalar.js';
import { SOLID } from '../grid/cells.js';
import type { Grid } from '../grid/grid.js';
import { sweepIsClear } from '../grid/rays.js';
import type { Columns } from './bodies.js';
import type { HalfPlanes } from './linear-program.js';

/** Seconds. An agent closes on a wall no faster than would take it there in this long. */
const HORIZON = 0.1;
/** Lets a body that is exactly as wide as a door through it, in spite of rounding. */
const SQUEEZE = 1 - 1e-7;

/** Forbids every velocity that would take an agent into a wall. Standing still is always allowed. */
export function avoidWalls(
  planes: HalfPlanes,
  grid: Grid,
  { position, radius, speed }: Columns,
  id: number,
  seconds: number,
): void {
  const { cells, cellSize, origin } = grid;
  const horizon = Math.max(HORIZON, seconds);
  const x = (position[2 * id] - origin[0]) / cellSize;
  const y = (position[2 * id + 1] - origin[1]) / cellSize;
  const reach = (radius[id] + speed[id] * horizon) / cellSize;
  const homeX = Math.floor(x);
  const homeY = Math.floor(y);
  const right = Math.min(cells.columns, Math.floor(x + reach));
  const bottom = Math.min(cells.rows, Math.floor(y + reach));
  for (let row = Math.max(-1, Math.floor(y - reach)); row <= bottom; row++) {
    for (let column = Math.max(-1, Math.floor(x - reach)); column <= right; column++) {
      if (!cells.has(SOLID, column, row)) continue;
      // A cell behind a nearer one adds nothing, and its hidden corner would snag a sliding agent.
      const towardX = Math.sign(homeX - column);
      const towardY = Math.sign(homeY - row);
      if (towardX && cells.has(SOLID, column + towardX, row)) continue;
      if (towardY && cells.has(SOLID, column, row + towardY)) continue;
      const awayX = x - clamp(x, column, column + 1);
      const awayY = y - clamp(y, row, row + 1);
      const distance = Math.sqrt(awayX * awayX + awayY * awayY);
      if (distance === 0 || distance > reach) continue;
      const gap = Math.max(0, distance * cellSize - radius[id] * SQUEEZE);
      planes.add(awayX / distance, awayY / distance, -gap / horizon);
    }
  }
}

/** Whether an agent could go about its own width in a direction, sliding a little if need be. */
export function hasRoomToward(
  grid: Grid,
  { position, radius }: Columns,
  id: number,
  dx: number,
  dy: number,
): boolean {
  const { cells, cellSize, origin } = grid;
  const x = (position[2 * id] - origin[0]) / cellSize;
  const y = (position[2 * id + 1] - origin[1]) / cellSize;
  const size = radius[id] / cellSize;
  return sweepIsClear(cells, x, y, x + 1.5 * size * dx, y + 1.5 * size * dy, size / 2);
}
