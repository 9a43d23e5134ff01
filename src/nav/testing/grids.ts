import { Random } from '../../core/math/random.js';
import { createGrid, type Grid } from '../grid/grid.js';
import type { Point2 } from '../navigator.js';

/** Scattered walls, and two open ends to search between. Wide enough to span several words of bits. */
export function randomGrid(seed: number, weighted = false, density = 0.35) {
  const random = new Random(seed);
  const [long, short] = [random.whole(2, 70), random.whole(2, 20)];
  const [columns, rows] = random.chance(0.5) ? [long, short] : [short, long];
  const share = random.between(0, density);
  const cell = () => ({
    solid: random.chance(share),
    cost: weighted ? random.whole(1, 8) / 2 : 1,
  });
  const grid = createGrid({ columns, rows, cells: cell });
  const [from, to] = [0, 1].map(() => {
    const [column, row] = [random.whole(0, columns - 1), random.whole(0, rows - 1)];
    grid.set(column, row, {});
    return grid.centreOf(column, row);
  });
  return { grid, from, to, random };
}

/** The cheapest cost to every cell by plain relaxation, sharing no code with the searches. */
export function referenceCosts(grid: Grid, from: Point2) {
  const open = (x: number, y: number) => grid.isOpen([x + 0.5, y + 0.5]);
  const costs = new Map([[String(grid.cellAt(from)), 0]]);
  const queue = [grid.cellAt(from)];
  for (const [x, y] of queue) {
    for (let way = 0; way < 9; way++) {
      const [a, b] = [x + (way % 3) - 1, y + Math.floor(way / 3) - 1];
      if (!open(a, b) || !open(a, y) || !open(x, b)) continue;
      const ground = (grid.terrainAt(x, y).cost + grid.terrainAt(a, b).cost) / 2;
      const cost = costs.get(`${x},${y}`)! + Math.hypot(a - x, b - y) * ground;
      if (cost >= (costs.get(`${a},${b}`) ?? Infinity) - 1e-9) continue;
      costs.set(`${a},${b}`, cost);
      queue.push([a, b]);
    }
  }
  return (to: Point2) => costs.get(String(grid.cellAt(to))) ?? Infinity;
}

/** The distance from a point to the nearest solid cell or edge, up to 1, on a grid of unit cells. */
export function clearanceAt(grid: Grid, x: number, y: number) {
  let least = 1;
  for (let row = Math.floor(y) - 1; row <= y + 1; row++) {
    for (let column = Math.floor(x) - 1; column <= x + 1; column++) {
      const dx = Math.max(column - x, 0, x - column - 1);
      const dy = Math.max(row - y, 0, y - row - 1);
      const distance = Math.sqrt(dx * dx + dy * dy);
      if (distance < least && !grid.isOpen([column + 0.5, row + 0.5])) least = distance;
    }
  }
  return least;
}
