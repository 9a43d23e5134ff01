import { clamp } from '../../core/math/scalar.js';
import type { Point } from '../../core/options/schema.js';
import { onGround, type Path, type PathOptions, type Point2 } from '../navigator.js';
import type { Lattice, Surface, Walkers, WallListener } from '../surface.js';
import type { Work } from '../work.js';
import { SOLID } from './cells.js';
import { sizeFor } from './clearance-grid.js';
import type { Grid } from './grid.js';
import { sweepIsClear, workOfSweep } from './rays.js';
import { Search } from './search.js';

/** Lets a body that is exactly as wide as a door through it, in spite of rounding. */
const SQUEEZE = 1 - 1e-7;

/** A grid as ground to walk on. */
export class GridSurface implements Surface {
  readonly grid: Grid;
  readonly headroom: number = Infinity;
  #search: Search | undefined;

  constructor(grid: Grid) {
    this.grid = grid;
  }

  get version(): number {
    return this.grid.version;
  }

  findPath(from: Point, to: Point, options?: PathOptions): Path<Point2> {
    return this.grid.findPath(from, to, options);
  }

  searchPath(from: Point, to: Point, options: PathOptions): Work<Path<Point2>> {
    return this.grid.searchPath(from, to, options, (this.#search ??= new Search(this.grid.cells)));
  }

  workOfWalk(length: number, radius: number): number {
    return workOfSweep(length / this.grid.cellSize, 0, radius / this.grid.cellSize);
  }

  /** A place is a square of whole cells or, for small bodies, an equal part of one cell. */
  latticeAt(point: Point, radius: number): Lattice {
    const { cellSize, origin } = this.grid;
    const lanes = Math.floor(cellSize / (2.1 * radius));
    const pitch = lanes > 1 ? cellSize / lanes : cellSize * sizeFor(radius / cellSize);
    const [x, y] = onGround(point).map((at, axis) => {
      const corner = Math.round((at - origin[axis] - Math.max(cellSize, pitch) / 2) / cellSize);
      return origin[axis] + corner * cellSize + pitch / 2;
    });
    return { origin: [x, y], pitch, radius: pitch / 2 };
  }

  canWalk(from: Point, to: Point, radius?: number): boolean {
    return this.grid.canWalk(from, to, radius);
  }

  nearest(point: Point, radius?: number): Point2 | undefined {
    return this.grid.nearest(point, radius);
  }

  pointAt(x: number, y: number): Point2 {
    return [x, y];
  }

  canReach({ position }: Walkers, id: number, to: Point, radius: number): boolean {
    return this.grid.canWalk([position[2 * id], position[2 * id + 1]], to, radius);
  }

  /** A disc slides round a corner that it only clips. */
  hasRounded(): boolean {
    return true;
  }

  /** On weighted ground a turn may be there to keep to a road. */
  mayCut(distance: number, radius: number): boolean {
    return !this.grid.cells.weighted || distance < 2 * radius + this.grid.cellSize;
  }

  findWalls(walkers: Walkers, id: number, travel: number, listener: WallListener): void {
    const { position, radius } = walkers;
    const { cells, cellSize, origin } = this.grid;
    const x = (position[2 * id] - origin[0]) / cellSize;
    const y = (position[2 * id + 1] - origin[1]) / cellSize;
    const reach = (radius[id] + travel) / cellSize;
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
        listener.wall(awayX / distance, awayY / distance, gap);
      }
    }
  }

  hasRoomToward({ position, radius }: Walkers, id: number, dx: number, dy: number): boolean {
    const { cells, cellSize, origin } = this.grid;
    const x = (position[2 * id] - origin[0]) / cellSize;
    const y = (position[2 * id + 1] - origin[1]) / cellSize;
    const size = radius[id] / cellSize;
    return sweepIsClear(cells, x, y, x + 1.5 * size * dx, y + 1.5 * size * dy, size / 2);
  }

  settle({ height, patch }: Walkers, id: number): void {
    height[id] = patch[id] = 0;
  }

  move({ position }: Walkers, id: number, dx: number, dy: number): void {
    position[2 * id] += dx;
    position[2 * id + 1] += dy;
  }
}
