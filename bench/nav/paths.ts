import PF from 'pathfinding';
import { Random } from '../../src/core/math/random.js';
import { createGrid, type Grid, type Point2 } from '../../src/nav/index.js';
import { median, milliseconds, race, type Result } from '../measure.js';
import { MAPS, SIDE } from './maps.js';

const QUERIES = 40;
const ROUNDS = 5;
/** Other queries that come first, so that the code is compiled and the grid is one in use. */
const WARM_UPS = 300;

type Query = readonly [from: Point2, to: Point2];

/** Pairs of cells, drawn evenly from all that have a route. */
function drawQueries(grid: Grid, count = QUERIES, seed = 'queries'): Query[] {
  const random = new Random(seed);
  const cell = (): Point2 => [random.whole(0, SIDE - 1), random.whole(0, SIDE - 1)];
  const queries: Query[] = [];
  while (queries.length < count) {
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
  drawQueries(grid, WARM_UPS, 'warming');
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
      must: name === 'rooms' ? 40 : 10,
      aim: name === 'rooms' ? 100 : 50,
    };
  });
}

/** The same queries on rooms, with and without costs from 2 to 5 on scattered cells. */
export function compareWeights(): Result {
  const walls = MAPS.rooms(new Random('rooms'));
  const [even, weighted] = [0, 0.01].map((share) => {
    const random = new Random('costs');
    const grid = createGrid({
      columns: SIDE,
      rows: SIDE,
      cells: (x, y) => ({
        solid: walls[y * SIDE + x] > 0,
        cost: random.chance(share) ? random.whole(2, 5) : 1,
      }),
    });
    const queries = drawQueries(grid, WARM_UPS);
    return (): void => queries.forEach((query) => lengthByAstir(grid, query));
  });
  const times = race({ even, weighted }, ROUNDS);
  return {
    name: 'A search of rooms with 1% of cells weighted',
    measured: { weighted: times.weighted / WARM_UPS, even: times.even / WARM_UPS },
    unit: 'ms a query',
    figure: times.weighted / times.even,
    must: 5,
    aim: 2,
    lowerIsBetter: true,
  };
}
