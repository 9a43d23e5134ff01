import PF from 'pathfinding';
import { Random } from '../../src/core/math/random.js';
import { createGrid, type Grid, type Point2 } from '../../src/nav/index.js';
import { median, milliseconds, type Result } from '../measure.js';
import { MAPS, SIDE } from './maps.js';

const QUERIES = 40;
const ROUNDS = 3;

type Query = readonly [from: Point2, to: Point2];

/** Pairs of cells, drawn evenly from all that have a route. */
function drawQueries(grid: Grid): Query[] {
  const random = new Random('queries');
  const cell = (): Point2 => [random.whole(0, SIDE - 1), random.whole(0, SIDE - 1)];
  const queries: Query[] = [];
  while (queries.length < QUERIES) {
    const query = [cell(), cell()] as const;
    if (lengthByAstir(grid, query) > 0) queries.push(query);
  }
  return queries;
}

function lengthByAstir(grid: Grid, [from, to]: Query): number {
  return grid.findPath(grid.centreOf(...from), grid.centreOf(...to), { smooth: false }).length;
}

/** Milliseconds a query for each. Both must find the same lengths. */
function timeMap(walls: Uint8Array): { Astir: number; pathfinding: number } {
  const grid = createGrid({
    columns: SIDE,
    rows: SIDE,
    cells: (x, y) => ({ solid: walls[y * SIDE + x] > 0 }),
  });
  const queries = drawQueries(grid);
  const matrix = Array.from({ length: SIDE }, (_, y) => [
    ...walls.subarray(y * SIDE, (y + 1) * SIDE),
  ]);
  const theirs = new PF.Grid(matrix);
  const finder = PF.JumpPointFinder({
    diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles,
    heuristic: PF.Heuristic.octile,
  });
  // Wiping the nodes in place spares it the garbage that cloning would leave for its timed part.
  const nodes = (theirs as unknown as { nodes: object[][] }).nodes.flat() as Record<
    string,
    unknown
  >[];
  const reset = (): void => {
    for (const node of nodes) {
      if (node.opened)
        Object.assign(node, { g: 0, h: 0, f: 0, opened: false, closed: false, parent: null });
    }
  };
  const rounds = Array.from({ length: ROUNDS + 1 }, () => {
    let lengths: number[] = [];
    const own = milliseconds(() => (lengths = queries.map((query) => lengthByAstir(grid, query))));
    let other = 0;
    queries.forEach(([from, to], at) => {
      reset();
      let path: number[][] = [];
      other += milliseconds(() => (path = finder.findPath(...from, ...to, theirs)));
      const steps = path
        .slice(1)
        .map(([x, y], step) => Math.hypot(x - path[step][0], y - path[step][1]));
      const length = steps.reduce((sum, step) => sum + step, 0);
      if (Math.abs(length - lengths[at]) > 1e-3)
        throw new Error(`lengths differ: ${length}, ${lengths[at]}`);
    });
    return [own, other];
  }).slice(1);
  const each = (who: number): number => median(rounds.map((round) => round[who])) / QUERIES;
  return { Astir: each(0), pathfinding: each(1) };
}

export function comparePaths(): Result[] {
  return Object.entries(MAPS).map(([name, make]) => {
    const measured = timeMap(make(new Random(name)));
    const figure = measured.pathfinding / measured.Astir;
    return {
      name: `Grid queries, ${SIDE} × ${SIDE} ${name}`,
      measured,
      unit: 'ms a query',
      figure,
      must: 10,
      aim: 50,
    };
  });
}
