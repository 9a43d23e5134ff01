/** The checks that a schema cannot make, because they span several options. */
import { AstirError, quote, type OptionPath } from '../core/error.js';
import { isLive, type Targets } from '../core/space/target.js';
import { ringsOf } from './fence.js';
import { checkLevel } from './level.js';
import { checkMesh } from './mesh.js';
import type { FlockBehaviour, FlockOptions, PlainObstacle, Level } from './options.js';
import { PRESETS } from './presets.js';

export const TARGET_KEYS = ['seek', 'arrive', 'pursue', 'flee', 'evade', 'follow'] as const;
/** Keys whose lists of numbers are not points of the world. */
const NOT_POINTS = [
  'speed',
  'beat',
  'ground',
  'heightField',
  'positions',
  'velocities',
  'mesh',
  'heights',
  'rest',
  'level',
  'wind',
];

type Visitor = (leaf: unknown, path: OptionPath) => void;

/** Visits each point, text and live thing. */
function walk(value: unknown, path: OptionPath, visit: Visitor): void {
  const isPoint = Array.isArray(value) && typeof value[0] === 'number';
  if (isPoint || typeof value === 'string' || isLive(value)) return visit(value, path);
  if (typeof value !== 'object' || !value) return;
  for (const [key, inner] of Object.entries(value)) {
    if (!NOT_POINTS.includes(key)) walk(inner, [...path, Array.isArray(value) ? +key : key], visit);
  }
}

/** As many as its first point has. */
export function dimensionsIn(options: FlockOptions): 2 | 3 | undefined {
  let found: 2 | 3 | undefined;
  const { place, bounds, ...rest } = options;
  const solids = [...(options.obstacles ?? []), ...(options.perches ?? [])];
  if (bounds?.heights || solids.some((each) => 'mesh' in each && each.mesh)) return 3;
  const isLevelUsed = solids.some((each) => 'level' in each);
  if (isLevelUsed && options.level?.triangles) return 3;
  const flat =
    (bounds?.polygon ?? bounds?.region ?? (isLevelUsed && options.level?.grid)) &&
    options.ground === undefined
      ? 2
      : undefined;
  walk(
    { place, bounds: { ...bounds, polygon: undefined }, ...rest, targets: undefined },
    [],
    (leaf) => {
      if (Array.isArray(leaf)) found ??= leaf.length as 2 | 3;
    },
  );
  return found ?? flat ?? (options.ground === undefined ? (options.depth ? 2 : undefined) : 3);
}

/** Whether an option holds something that no save can. */
export function holdsLive(value: unknown): boolean {
  let found = false;
  walk(value, [], (leaf) => void (found ||= isLive(leaf)));
  return found;
}

function refuse(reason: string, path: OptionPath): never {
  throw new AstirError('invalid-option', reason, { path });
}

export function checkPoints(options: object, dimensions: 2 | 3): void {
  walk(options, [], (leaf, path) => {
    if (!Array.isArray(leaf) || leaf.length === dimensions) return;
    refuse(`found ${quote(leaf)}, expected ${dimensions} numbers in a ${dimensions}D flock`, path);
  });
}

function checkBounds({ bounds, ground, preset }: FlockBehaviour, dimensions: 2 | 3): void {
  if (bounds?.edge === 'wrap' && !bounds.box) refuse('only a box can wrap', ['bounds', 'edge']);
  if (!bounds || !(bounds.polygon ?? bounds.region)) return;
  const corner =
    bounds.polygon &&
    ringsOf(bounds.polygon)
      .flat()
      .find(({ length }) => length !== 2);
  const expected = dimensions === 2 ? '[x, y]' : '[x, z]';
  if (corner)
    refuse(`found ${quote(corner)}, expected corners as ${expected}`, ['bounds', 'polygon']);
  const walks = ground !== undefined || (preset && PRESETS[preset].walks);
  if (dimensions === 3 && !walks && !bounds.heights)
    refuse('a polygon or region in 3D needs `heights`: its lowest and its highest y', ['bounds']);
}

export function checkBehaviour(
  given: FlockBehaviour,
  dimensions: 2 | 3,
  targets: Targets,
  level?: Level,
): void {
  checkLevel(given, dimensions, level);
  checkPoints({ ...given, bounds: { ...given.bounds, polygon: undefined } }, dimensions);
  checkBounds(given, dimensions);
  walk(given, [], (leaf, path) => {
    const namesTarget = TARGET_KEYS.some((key) => path[0] === key) || path.at(-1) === 'follow';
    if (typeof leaf === 'string' && namesTarget) targets.check(leaf, path);
  });
  const only = (wanted: 2 | 3, present: unknown, path: OptionPath): void => {
    if (present === undefined || dimensions === wanted) return;
    refuse(`this is for a ${wanted}D flock, and the flock is ${dimensions}D`, path);
  };
  only(3, given.ground, ['ground']);
  only(2, given.depth, ['depth']);
  only(3, given.bounds?.heights, ['bounds', 'heights']);
  for (const key of ['obstacles', 'perches'] as const) {
    (given[key] as PlainObstacle[] | undefined)?.forEach(
      ({ heightField, polygon, mesh }, index) => {
        only(3, heightField, [key, index, 'heightField']);
        if (key === 'obstacles') only(2, polygon, [key, index, 'polygon']);
        only(3, mesh, [key, index, 'mesh']);
        if (mesh) checkMesh(mesh, [key, index, 'mesh']);
      },
    );
  }
  const { flow } = given;
  const expected = flow?.size.reduce((product, side) => product * side);
  if (flow && flow.vectors.length !== expected) {
    const found = `found ${flow.vectors.length} vectors`;
    refuse(`${found}, expected ${expected} for a size of ${quote(flow.size)}`, ['flow', 'vectors']);
  }
}
