/** A map as something to look at: shapes while it is small, and cells once it is large. */
import type { Cover } from '../../agents/world/objects.js';
import type { CellsDrawable, Drawable, Shape } from '../../core/draw/drawing.js';
import { hashUnit } from '../../core/math/hash.js';
import type { Grid } from '../../nav/grid/grid.js';
import type { NavMap } from '../../nav/maps/map.js';
import { SCENERY, SURFACES } from './map-scenery.js';
import { SHADOW, Sketch } from './sketch.js';

/** More cells than this would be too many shapes to paint at every frame. */
const MAX_SKETCHED = 4096;
/** Along a side. A larger map is shown by a sample of its cells. */
const MAX_PIXELS = 2048;
const GRASS = '#9ccb72';

/** What is on a cell: `wall`, `water`, `rough`, `ground`, or a type of scenery. */
type Reader = (column: number, row: number) => string;
type Chosen = (column: number, row: number) => boolean;
type Block = [column: number, row: number, width: number, height: number];

function readerOf({ grid, objects }: NavMap, covered: readonly Cover[]): Reader {
  const beneath = new Map(
    covered.map(([column, row, cell]) => [row * grid.columns + column, cell]),
  );
  const types = new Map<number, string>();
  for (const { type, at } of objects) {
    const [column, row] = grid.cellAt(at);
    if (SCENERY.has(type) || SURFACES.has(type)) types.set(row * grid.columns + column, type);
  }
  // Whatever else a mark puts on a cell stands on the surface that most of its neighbours have.
  for (const { at } of objects) {
    const [column, row] = grid.cellAt(at);
    const cell = row * grid.columns + column;
    if (types.has(cell) || !(beneath.has(cell) || grid.isOpen(at))) continue;
    const around = [-1, 1, -grid.columns, grid.columns].map((step) => types.get(cell + step));
    const surfaces = around.filter((type) => SURFACES.has(type ?? ''));
    const shared = surfaces.find((type, place) => surfaces.indexOf(type) < place);
    if (shared) types.set(cell, shared);
  }
  return (column, row) => {
    if (column < 0 || row < 0 || column >= grid.columns || row >= grid.rows) return '';
    const cell = row * grid.columns + column;
    const { solid, opaque, cost } = beneath.get(cell) ?? grid.terrainAt(column, row);
    const plain = solid ? (opaque ? 'wall' : 'water') : cost >= 2 ? 'rough' : 'ground';
    return types.get(cell) ?? plain;
  };
}

/** Covers the chosen cells with rectangles: runs along rows, each merged with its like below. */
function blocksOf(grid: Pick<Grid, 'columns' | 'rows'>, chosen: Chosen): Block[] {
  const blocks: Block[] = [];
  let above = new Map<string, Block>();
  for (let row = 0; row < grid.rows; row++) {
    const here = new Map<string, Block>();
    for (let column = 0; column < grid.columns; column++) {
      const start = column;
      while (column < grid.columns && chosen(column, row)) column++;
      if (column === start) continue;
      const key = `${start} ${column}`;
      const block = above.get(key) ?? [start, row, column - start, 0];
      if (block[3]++ === 0) blocks.push(block);
      here.set(key, block);
    }
    above = here;
  }
  return blocks;
}

/** Rectangles along both rows and columns, so that round corners leave no notch in a straight edge. */
function patchesOf({ columns, rows }: Grid, chosen: Chosen): Block[] {
  const turned = blocksOf({ columns: rows, rows: columns }, (row, column) => chosen(column, row));
  const upright = turned.map(([y, x, height, width]): Block => [x, y, width, height]);
  return [...blocksOf({ columns, rows }, chosen), ...upright];
}

function sketchGround(sketch: Sketch, grid: Grid, read: Reader): void {
  const spread = (types: readonly string[], fill: string, margin: number, round: number): void => {
    for (const [x, y, width, height] of patchesOf(grid, (...cell) =>
      types.includes(read(...cell)),
    )) {
      sketch.rectangle(
        fill,
        x - margin,
        y - margin,
        width + 2 * margin,
        height + 2 * margin,
        round,
      );
    }
  };
  sketch.rectangle(GRASS, 0, 0, grid.columns, grid.rows);
  for (let cell = 0; cell < grid.columns * grid.rows; cell++) {
    const [column, row] = [cell % grid.columns, Math.floor(cell / grid.columns)];
    if (hashUnit(1, cell) > 0.22 || read(column, row) !== 'ground') continue;
    const [x, y] = [column + 0.2 + 0.6 * hashUnit(2, cell), row + 0.3 + 0.6 * hashUnit(3, cell)];
    sketch.line('#86b863', 0.05, [x - 0.09, y - 0.13, x, y, x + 0.07, y - 0.16]);
  }
  spread(['rough'], '#7fb063', 0.05, 0.3);
  spread(['water', 'bridge'], '#d9d9a4', 0.3, 0.5);
  for (const [type, [, border]] of SURFACES) if (border) spread([type], border, 0.2, 0.45);
  spread(['road'], SURFACES.get('road')?.[0] ?? GRASS, 0.12, 0.38);
  spread(['water', 'bridge'], '#8fd0e0', 0.16, 0.42);
  spread(['water', 'bridge'], '#62b4d6', 0.04, 0.3);
  for (const [type, [fill, border]] of SURFACES) {
    if (type !== 'road') spread([type], fill, border ? 0.1 : 0.02, border ? 0.3 : 0);
  }
}

/** Walls are seen a little from the front, so each shows a face below its top. */
function sketchWalls(sketch: Sketch, grid: Grid, read: Reader): void {
  const isWall = (column: number, row: number): boolean => read(column, row) === 'wall';
  const fronts = blocksOf(grid, (column, row) => isWall(column, row) && !isWall(column, row + 1));
  for (const [x, y, width] of fronts) sketch.rectangle(SHADOW, x + 0.08, y + 1, width, 0.16);
  for (const [x, y, width, height] of blocksOf(grid, isWall)) {
    sketch.rectangle('#c4775a', x - 0.01, y - 0.01, width + 0.02, height + 0.02);
    for (let course = 0; course < 3 * height; course++) {
      const scallops = Array.from({ length: 6 * width + 1 }, (_, at) => [
        x + at / 6,
        y + (course + ((at + course) % 2 ? 0.85 : 0.6)) / 3,
      ]);
      sketch.line('#b3654c', 0.035, scallops.flat());
    }
  }
  for (const [x, y, width] of fronts) {
    sketch.rectangle('#f4e7cd', x, y + 0.45, width, 0.55);
    sketch.line('#8f4a3a', 0.08, [x + 0.03, y + 0.45, x + width - 0.03, y + 0.45]);
    for (let post = 1; post < width; post++) {
      sketch.line('#b08a5e', 0.06, [x + post, y + 0.54, x + post, y + 0.96]);
    }
    for (let pane = 1; pane < width - 0.5; pane += 2) {
      sketch.rectangle('#8fc3dc', x + pane + 0.3, y + 0.58, 0.4, 0.26, 0.04);
    }
  }
}

function sketched({ grid }: NavMap, read: Reader): Shape[] {
  const { origin, cellSize, columns, rows } = grid;
  const sketch = new Sketch().at(...origin, cellSize);
  sketchGround(sketch, grid, read);
  const each = (standing: boolean): void => {
    for (let cell = 0; cell < columns * rows; cell++) {
      const [column, row] = [cell % columns, Math.floor(cell / columns)];
      const type = read(column, row);
      if (SURFACES.has(type) === standing) continue;
      sketch.at(...grid.centreOf(column, row), cellSize);
      const chance = (draw: number): number => hashUnit(cell, Math.round(draw));
      SCENERY.get(type)?.(sketch, chance, (x, y) => read(column + x, row + y) === type);
      if (type === 'water' && chance(0) < 0.3) {
        sketch.line('#a5dbe8', 0.05, [-0.2, 0, -0.07, 0.06, 0.07, 0, 0.2, 0.06]);
      }
    }
  };
  each(false);
  sketchWalls(sketch.at(...origin, cellSize), grid, read);
  each(true);
  return sketch.shapes;
}

const FLAT_COLORS: Readonly<Record<string, string>> = {
  ...Object.fromEntries([...SURFACES].map(([type, [fill]]) => [type, fill])),
  wall: '#b9654c',
  water: '#62b4d6',
  rough: '#7fb063',
  tree: '#3f7d4e',
  rock: '#8f949c',
  fence: '#96693f',
};

function cellsOf({ grid }: NavMap, read: Reader): CellsDrawable {
  const every = Math.ceil(Math.max(grid.columns, grid.rows) / MAX_PIXELS);
  const [columns, rows] = [grid.columns, grid.rows].map((side) => Math.ceil(side / every));
  const colors = new Uint8ClampedArray(4 * columns * rows).fill(255);
  const packed = new Map<string, number>();
  for (let cell = 0; cell < columns * rows; cell++) {
    const type = read(every * (cell % columns), every * Math.floor(cell / columns));
    const color = packed.get(type) ?? parseInt((FLAT_COLORS[type] ?? GRASS).slice(1), 16);
    packed.set(type, color);
    const grain = 6 * hashUnit(1, cell) - 3;
    for (let part = 0; part < 3; part++) {
      colors[4 * cell + part] = ((color >> (16 - 8 * part)) & 255) + grain;
    }
  }
  return {
    kind: 'cells',
    columns,
    rows,
    colors,
    origin: grid.origin,
    cellSize: every * grid.cellSize,
  };
}

/** In cells. */
const HEIGHTS: Readonly<Record<string, number>> = { wall: 2, tree: 2.5, rock: 0.5, fence: 0.7 };

function solids({ grid }: NavMap, read: Reader): Shape[] {
  const { origin, cellSize } = grid;
  const slab = (fill: string, [x, z, width, depth]: Block, top: number): Shape => ({
    type: 'box',
    at: [
      origin[0] + (x + width / 2) * cellSize,
      ((top - 0.1) / 2) * cellSize,
      origin[1] + (z + depth / 2) * cellSize,
    ],
    size: [width * cellSize, (top + 0.1) * cellSize, depth * cellSize],
    fill,
  });
  return [
    slab(GRASS, [0, 0, grid.columns, grid.rows], 0.002),
    ...Object.entries(FLAT_COLORS).flatMap(([type, fill]) =>
      blocksOf(grid, (...cell) => read(...cell) === type).map((block) =>
        slab(fill, block, HEIGHTS[type] ?? 0.01),
      ),
    ),
  ];
}

/** Solid objects draw themselves, so the cells that they cover are shown as they were. */
export function pictureOf(map: NavMap, covered: readonly Cover[], dimensions: 2 | 3): Drawable {
  const read = readerOf(map, covered);
  if (dimensions === 3) return { kind: 'shapes', shapes: solids(map, read) };
  const small = map.grid.columns * map.grid.rows <= MAX_SKETCHED;
  return small ? { kind: 'shapes', shapes: sketched(map, read) } : cellsOf(map, read);
}
