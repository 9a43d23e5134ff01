import type { Surface, WallListener } from '../surface.js';
import type { Columns } from './bodies.js';
import type { HalfPlanes } from './linear-program.js';

/** Seconds. An agent closes on a wall no faster than would take it there in this long. */
const HORIZON = 0.1;

/** Forbids every velocity that would take an agent into a wall. Standing still is always allowed. */
export class WallAvoidance implements WallListener {
  readonly #planes: HalfPlanes;
  #horizon = HORIZON;

  constructor(planes: HalfPlanes) {
    this.#planes = planes;
  }

  addPlanes(surface: Surface, columns: Columns, id: number, seconds: number): void {
    this.#horizon = Math.max(HORIZON, seconds);
    surface.findWalls(columns, id, columns.speed[id] * this.#horizon, this);
  }

  wall(awayX: number, awayY: number, gap: number): void {
    this.#planes.add(awayX, awayY, -gap / this.#horizon);
  }
}
