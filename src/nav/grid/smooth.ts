/** Turns a search's nodes into a route. Coordinates are in cells. */
import type { Point2 } from '../navigator.js';
import type { Work } from '../work.js';
import type { Cells } from './cells.js';
import { centreOfNode } from './nearest-node.js';
import type { ClearanceGrid } from './clearance-grid.js';
import { costOfLine, sweepIsClear, workOfSweep } from './rays.js';

/** The centres of the first node, the last, and each where the direction changes. */
export function turnsOf(clearance: ClearanceGrid, nodes: readonly number[]): Point2[] {
  const turns = [centreOfNode(clearance, nodes[0])];
  let heading = 0;
  const go = (dx: number, dy: number): void => {
    const way = 3 * Math.sign(dx) + Math.sign(dy);
    if (!way) return;
    const last = turns[turns.length - 1];
    turns[turns.length - (way === heading ? 1 : 0)] = [last[0] + dx, last[1] + dy];
    heading = way;
  };
  const { columns } = clearance.cells;
  for (let at = 1; at < nodes.length; at++) {
    const dx = (nodes[at] % columns) - (nodes[at - 1] % columns);
    const dy = (nodes[at] - nodes[at - 1] - dx) / columns;
    const diagonal = Math.min(Math.abs(dx), Math.abs(dy));
    go(diagonal * Math.sign(dx), diagonal * Math.sign(dy));
    go(dx - diagonal * Math.sign(dx), dy - diagonal * Math.sign(dy));
  }
  return turns;
}

export function costOfRoute(cells: Cells, points: readonly Point2[]): number {
  let cost = 0;
  for (let at = 1; at < points.length; at++) {
    cost += costOfLine(cells, points[at - 1][0], points[at - 1][1], points[at][0], points[at][1]);
  }
  return cost;
}

/** Drops each point that a straight line can skip, with room for the radius and at no more cost. */
function* pull(cells: Cells, points: readonly Point2[], radius: number): Work<Point2[]> {
  const kept = [points[0]];
  for (let at = 1; at < points.length - 1; at++) {
    const from = kept[kept.length - 1];
    const to = points[at + 1];
    const skips =
      sweepIsClear(cells, from[0], from[1], to[0], to[1], radius) &&
      (!cells.weighted ||
        costOfRoute(cells, [from, to]) <= costOfRoute(cells, [from, points[at], to]) + 1e-9);
    if (!skips) kept.push(points[at]);
    yield workOfSweep(to[0] - from[0], to[1] - from[1], radius);
  }
  kept.push(points[points.length - 1]);
  return kept;
}

/** Adds points along each leg, where a tighter turn may lie. */
function subdivide(points: readonly Point2[]): Point2[] {
  const finer = [points[0]];
  for (let at = 1; at < points.length; at++) {
    const [x, y] = points[at - 1];
    const dx = points[at][0] - x;
    const dy = points[at][1] - y;
    const parts = Math.min(8, Math.ceil(Math.max(Math.abs(dx), Math.abs(dy))));
    for (let part = 1; part < parts; part++) {
      finer.push([x + (dx * part) / parts, y + (dy * part) / parts]);
    }
    finer.push(points[at]);
  }
  return finer;
}

/** Pulls a route taut: through its own turns, then from each end through points along its legs. */
export function* smoothRoute(cells: Cells, points: Point2[], radius: number): Work<Point2[]> {
  let route = points.length > 2 ? yield* pull(cells, points, radius) : points;
  for (let pass = 0; pass < 2; pass++) {
    route = [...route].reverse();
    if (route.length > 2)
      route = yield* pull(cells, yield* pull(cells, subdivide(route), radius), radius);
  }
  return route;
}
