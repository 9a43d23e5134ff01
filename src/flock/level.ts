/** A map as a flock's world: its walls or triangles as obstacles and perches, its regions as bounds. */
import * as v from 'valibot';
import { AstirError, quote, type OptionPath } from '../core/error.js';
import type { Point, Schema } from '../core/options/schema.js';
import type { Bounds, Corners, FlockBehaviour, Level, LevelGrid } from './options.js';
import type { Perch, PlainObstacle } from './options.js';

/** In cells: how tall a grid's walls are in 3D, by default. */
const WALL_HEIGHT = 2;

export function levelSchema(): Schema<Level> {
  const isLevel = (value: unknown): boolean =>
    ['grid', 'triangles'].some((key) => key in Object(value));
  return v.custom<Level>(isLevel, 'a map from astir/nav, or { grid }');
}

/** Boxes over the cells that are solid and opaque, each as wide and then as deep as it can be. */
function wallsOf(
  grid: LevelGrid,
  dimensions: 2 | 3,
  height = WALL_HEIGHT * grid.cellSize,
): Corners[] {
  const { columns, rows, cellSize, origin } = grid;
  const left = new Uint8Array(columns * rows).map((_, cell) => {
    const { solid, opaque } = grid.terrainAt(cell % columns, Math.floor(cell / columns));
    return Number(solid && opaque);
  });
  const corner = (column: number, row: number, y: number): Point => {
    const [x, z] = [origin[0] + column * cellSize, origin[1] + row * cellSize];
    return dimensions === 2 ? [x, z] : [x, y, z];
  };
  const walls: Corners[] = [];
  for (let cell = left.indexOf(1); cell >= 0; cell = left.indexOf(1, cell)) {
    const [column, row] = [cell % columns, Math.floor(cell / columns)];
    let [width, depth] = [1, 0];
    while (column + width < columns && left[cell + width]) width++;
    for (
      let at = cell;
      row + depth < rows && !left.subarray(at, at + width).includes(0);
      at += columns, depth++
    )
      left.fill(0, at, at + width);
    walls.push([corner(column, row, 0), corner(column + width, row + depth, height)]);
  }
  return walls;
}

function need(level: Level | undefined, dimensions: 2 | 3, path: OptionPath): Level {
  if (level?.grid ?? (level?.triangles && dimensions === 3)) return level;
  const reason = level
    ? 'the level is 3D, and the flock is 2D'
    : 'there is no level: give the scene a map, or in code the option `level`';
  throw new AstirError('invalid-option', reason, { path });
}

/** Throws for options that ask more of the level than it has. */
export function checkLevel(
  given: FlockBehaviour,
  dimensions: 2 | 3,
  level: Level | undefined,
): void {
  for (const key of ['obstacles', 'perches'] as const) {
    given[key]?.forEach((each, index) => {
      if ('level' in each && each.level) need(level, dimensions, [key, index, 'level']);
    });
  }
  const [name, path] = [given.bounds?.region, ['bounds', 'region']];
  if (name === undefined) return;
  const map = need(level, dimensions, path);
  try {
    if (map.region?.(name).outlines.length) return;
  } catch (error) {
    throw error instanceof AstirError ? new AstirError(error.code, error.reason, { path }) : error;
  }
  throw new AstirError('invalid-option', `the level has nothing in a region ${quote(name)}`, {
    path,
  });
}

/** Options with the level put in for each mention of it. */
export interface Expanded {
  /** Each that was given keeps its place in the list. */
  readonly obstacles: readonly PlainObstacle[];
  readonly perches: readonly Perch[];
  readonly bounds: Bounds | undefined;
}

export function expandLevel(given: FlockBehaviour, dimensions: 2 | 3, level: Level = {}): Expanded {
  const { grid, triangles } = level;
  // The schema has read any three.js object into triangles.
  const obstacles = (given.obstacles ?? []) as readonly PlainObstacle[];
  const mesh = { positions: triangles?.corners ?? [] };
  const wanted = obstacles.find((each) => each.level)?.level;
  const walls = (): { box: Corners }[] =>
    (grid
      ? wallsOf(grid, dimensions, typeof wanted === 'object' ? wanted.height : undefined)
      : []
    ).map((box) => ({ box }));
  // The map draws itself.
  const unseen = { color: 'none' };
  const region = given.bounds?.region;
  const polygon = region === undefined ? undefined : level.region?.(region).outlines;
  return {
    obstacles: [
      ...obstacles.map((each) => (each.level ? { mesh, ...unseen } : each)),
      ...(wanted ? walls().map((wall) => ({ ...wall, ...unseen })) : []),
    ],
    perches: ((given.perches ?? []) as readonly Perch[]).flatMap((perch, index) => {
      const name = perch.name ?? `perches.${index}`;
      return (perch.level ? [{ mesh }, ...walls()] : [perch]).map((each) => ({ ...each, name }));
    }),
    bounds: polygon ? { ...given.bounds, polygon } : given.bounds,
  };
}
