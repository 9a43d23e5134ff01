/** Joins places, in cells, to the nodes of a clearance grid. */
import type { Point2 } from '../navigator.js';
import { SOLID } from './cells.js';
import type { ClearanceGrid } from './clearance-grid.js';
import { castRay } from './rays.js';

export function centreOfNode({ cells, size }: ClearanceGrid, node: number): Point2 {
  const x = node % cells.columns;
  return [x + size / 2, (node - x) / cells.columns + size / 2];
}

/** The nearest open node within `rings` nodes that `accept` takes, or −1. */
export function nearestNode(
  clearance: ClearanceGrid,
  [x, y]: Point2,
  rings: number,
  accept: (centreX: number, centreY: number) => boolean = () => true,
): number {
  const { columns, rows } = clearance.cells;
  const half = clearance.size / 2;
  const homeX = Math.max(0, Math.min(columns - 1, Math.floor(x - half + 0.5)));
  const homeY = Math.max(0, Math.min(rows - 1, Math.floor(y - half + 0.5)));
  let nearest = -1;
  let least = Infinity;
  for (let ring = 0; ring <= rings && (ring - 0.5) * Math.abs(ring - 0.5) < least; ring++) {
    for (let row = Math.max(0, homeY - ring); row <= Math.min(rows - 1, homeY + ring); row++) {
      const stride = Math.abs(row - homeY) === ring ? 1 : 2 * ring;
      for (let column = homeX - ring; column <= homeX + ring; column += stride) {
        const dx = column + half - x;
        const dy = row + half - y;
        if (dx * dx + dy * dy >= least || !clearance.isOpen(column, row)) continue;
        if (!accept(column + half, row + half)) continue;
        least = dx * dx + dy * dy;
        nearest = row * columns + column;
      }
    }
  }
  return nearest;
}

/** The node that a body at this place steps to first, or −1 if it has no room there. */
export function footingAt(clearance: ClearanceGrid, place: Point2): number {
  const { cells, size } = clearance;
  const x = Math.floor(place[0]);
  const y = Math.floor(place[1]);
  if (cells.has(SOLID, x, y)) return -1;
  if (size === 1) return y * cells.columns + x;
  const rings = Math.min(size, cells.columns, cells.rows);
  return nearestNode(
    clearance,
    place,
    rings,
    (a, b) => castRay(cells, SOLID, ...place, a, b) === 1,
  );
}

/**
 * The open nodes within `range` of a place. Those with no wall between are preferred; the rest
 * serve only for a place that is deep inside something solid.
 */
export function nodesAround(clearance: ClearanceGrid, [x, y]: Point2, range: number): number[] {
  const { cells } = clearance;
  const half = clearance.size / 2;
  const inRange: number[] = [];
  const inView: number[] = [];
  const right = Math.min(cells.columns - 1, x - half + range);
  const bottom = Math.min(cells.rows - 1, y - half + range);
  for (let row = Math.max(0, Math.ceil(y - half - range)); row <= bottom; row++) {
    for (let column = Math.max(0, Math.ceil(x - half - range)); column <= right; column++) {
      const dx = column + half - x;
      const dy = row + half - y;
      if (dx * dx + dy * dy > range * range || !clearance.isOpen(column, row)) continue;
      const clear = castRay(cells, SOLID, x, y, column + half, row + half) === 1;
      (clear ? inView : inRange).push(row * cells.columns + column);
    }
  }
  return inView.length || !cells.has(SOLID, Math.floor(x), Math.floor(y)) ? inView : inRange;
}
