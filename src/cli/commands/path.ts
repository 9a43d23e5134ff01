import type { Command } from 'commander';
import { AstirError, quote } from '../../core/error.js';
import { number } from '../../core/options/schema.js';
import { diskFiles, readBytes } from '../../hosts/node/read.js';
import { loadMap, readScenario } from '../../nav/index.js';
import type { NavMap, Path, Point2 } from '../../nav/index.js';
import { numberFlag, withCommonFlags, type CommonFlags } from '../flags.js';
import { printResult, startProgress, warn } from '../output.js';

const NO_ROUTE = 1;

interface PathFlags extends CommonFlags {
  readonly from?: Point2;
  readonly to?: Point2;
  readonly scenario?: string;
  readonly solid?: string[];
  readonly level?: string;
  readonly radius?: number;
  readonly within?: number;
  readonly smooth?: boolean;
  readonly partial?: boolean;
}

function cellFlag(flag: string): (text: string) => Point2 {
  return (text) => {
    const found = /^\s*([+-]?\d{1,15})\s*,\s*([+-]?\d{1,15})\s*$/.exec(text);
    if (found) return [Number(found[1]), Number(found[2])];
    const reason = `found ${quote(text)}, expected a column and a row, such as 12,7`;
    throw new AstirError('invalid-option', reason, { path: [flag] });
  };
}

/** The command line counts in the editor's tiles, and means their centres. */
function search(map: NavMap, from: Point2, to: Point2, flags: PathFlags): Path<Point2> {
  const { radius, within, partial, smooth = false } = flags;
  const [start, goal] = [map.centreOfTile(...from), map.centreOfTile(...to)];
  return map.grid.findPath(start, goal, { radius, within, partial, smooth });
}

/** A route's turns, and every tile on it. Where tiles are no squares, each counts as a turn. */
function tilesOf(
  { grid, tileAt }: NavMap,
  points: readonly Point2[],
): [turns: Point2[], all: Point2[]] {
  if (!tileAt) {
    const turns = points.map(([x, y]): Point2 => [x - 0.5, y - 0.5]);
    return [turns, everyCell(turns)];
  }
  const side = grid.cellSize;
  const tiles = everyCell(points.map(([x, y]) => [x / side, y / side])).map(([x, y]) =>
    tileAt([x * side, y * side]),
  );
  const distinct = tiles.filter((tile, at) => tile.join() !== tiles[at - 1]?.join());
  return [distinct, distinct];
}

/** Fills in each cell between the turns. */
function everyCell(turns: readonly Point2[]): Point2[] {
  return turns.flatMap(([x, y], at) => {
    const [endX, endY] = turns[at + 1] ?? [x + 1, y];
    const steps = Math.ceil(Math.max(Math.abs(endX - x), Math.abs(endY - y)));
    return Array.from({ length: steps }, (_, step): Point2 => [
      x + ((endX - x) * step) / steps,
      y + ((endY - y) * step) / steps,
    ]);
  });
}

const round = (value: number): number => Number(value.toFixed(3));

function answerOne(map: NavMap, from: Point2, to: Point2, flags: PathFlags): void {
  const { status, points: route, length, cost, reason } = search(map, from, to, flags);
  const [points, all] = tilesOf(map, route);
  const data = points.length
    ? { status, length, cost, points: flags.smooth ? points : all, reason }
    : { status, length: null, cost: null, points, reason };
  const weighted = round(cost) === round(length) ? '' : `, cost ${round(cost)}`;
  const summary = [points.length && `length ${round(length)}${weighted}`, reason].filter(Boolean);
  const turns = points.map((point) => point.map(round).join()).join(' → ');
  printResult(flags, data, `${status}: ${summary.join('; ')}\n${turns}`.trimEnd());
  if (status !== 'found') process.exitCode = NO_ROUTE;
}

async function answerScenario(map: NavMap, file: string, flags: PathFlags): Promise<void> {
  const queries = readScenario(await readBytes(file, flags.limit), { file });
  const size = `${map.grid.columns} × ${map.grid.rows}`;
  const stray = queries.find(({ mapSize }) => mapSize.join(' × ') !== size);
  if (stray)
    warn(`${file} is for a map of ${stray.mapSize.join(' × ')} cells, and this has ${size}`);
  const progress = startProgress('Searching');
  const lengths = queries.map(({ from, to }, at) => {
    progress.update(at / queries.length);
    const { status, length } = search(map, from, to, flags);
    return status === 'found' ? length : null;
  });
  progress.finish();
  const matches = queries.filter(
    ({ length }, at) => Math.abs((lengths[at] ?? NaN) - length) <= Math.max(1e-3, 1e-5 * length),
  ).length;
  const lost = lengths.filter((length) => length === null).length;
  const words = `${queries.length} queries: ${matches} have the length that the file states, and ${lost} have no route`;
  printResult(flags, { lengths, matches }, words);
}

async function findRoute(path: string, flags: PathFlags): Promise<void> {
  const { from, to, scenario, solid, level, limit: limits } = flags;
  if (scenario === undefined ? !(from && to) : (from ?? to)) {
    throw new AstirError(
      'invalid-option',
      'give either --from X,Y and --to X,Y, or --scenario FILE',
    );
  }
  const map = await loadMap(path, diskFiles(limits), { solid, level, limits });
  for (const warning of map.warnings) warn(`${path}: ${warning}`);
  if (from && to) answerOne(map, from, to, flags);
  else if (scenario !== undefined) await answerScenario(map, scenario, flags);
}

export function define(command: Command): void {
  const addName = (name: string, names: string[] = []): string[] => [...names, name];
  withCommonFlags(command)
    .description('find a route on a Tiled, LDtk, CSV, Moving AI or ASCII map')
    .argument('<map>')
    .option('--from <X,Y>', 'the column and row to start from', cellFlag('--from'))
    .option('--to <X,Y>', 'the column and row to reach', cellFlag('--to'))
    .option('--scenario <file>', 'answer every query of a Moving AI scenario')
    .option(
      '--solid <name>',
      'a layer, class, property or number that is solid; may be repeated',
      addName,
    )
    .option('--level <name>', 'the level or world of an LDtk project')
    .option('--radius <cells>', 'keep this far from walls', numberFlag('--radius', number(0)))
    .option('--within <cells>', 'stop this near to the goal', numberFlag('--within', number(0)))
    .option('--smooth', 'take straight lines at any angle')
    .option('--partial', 'get as near as possible to a goal that cannot be reached')
    .action(findRoute);
}
