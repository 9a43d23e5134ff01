import { hypot } from '../../core/math/scalar.js';
import { lengthOf, noPath, type Path, type Point2 } from '../navigator.js';
import { NO_BUDGET, REASONS, type PathSettings } from '../path-options.js';
import { SOLID, type Cells } from './cells.js';
import { centreOfNode, footingAt, nearestNode, nodesAround } from './nearest-node.js';
import { ClearanceGrid, sizeFor } from './clearance-grid.js';
import { furthestClear, sweepIsClear } from './rays.js';
import { octile, Search, type Outcome } from './search.js';
import { costOfRoute, smoothRoute, turnsOf } from './smooth.js';

/** Sizes of body whose lattices are kept at once. */
const MAX_LATTICES = 8;
/** Detours that are kept at once. */
const MAX_DETOURS = 1 << 19;
/** Nodes for which a search by single steps is quicker than jumps, which may scan the whole map. */
const NEARBY = 400;

/** Answers searches on one set of cells. Every length is in cells. */
export class Router {
  readonly #cells: Cells;
  readonly #lattices = new Map<number, ClearanceGrid>();
  /** By size of body and goal, then by start. */
  readonly #detours = new Map<number, Map<number, number>>();
  #detourCount = 0;
  #search: Search | undefined;

  constructor(cells: Cells) {
    this.#cells = cells;
  }

  get search(): Search {
    return (this.#search ??= new Search(this.#cells));
  }

  latticeFor(radius: number): ClearanceGrid {
    const size = Math.min(sizeFor(radius), this.#cells.columns + 1);
    let lattice = this.#lattices.get(size);
    if (!lattice) {
      if (this.#lattices.size >= MAX_LATTICES) this.#lattices.clear();
      this.#lattices.set(size, (lattice = new ClearanceGrid(this.#cells, size)));
    }
    return lattice;
  }

  /** Takes in a change to the cells of an inclusive box. */
  refresh(left: number, top: number, right: number, bottom: number): void {
    for (const lattice of this.#lattices.values()) lattice.refresh(left, top, right, bottom);
    this.#forgetDetours();
  }

  /** What the cheapest way costs beyond one over open ground. It never depends on what is kept. */
  detour(from: Point2, to: Point2, radius: number): number {
    const cells = this.#cells;
    const lattice = this.latticeFor(radius);
    const start = footingAt(lattice, from);
    if (start < 0) return 0;
    if (!cells.contains(to[0], to[1])) return Infinity;
    let goal = footingAt(lattice, to);
    if (goal < 0) goal = nearestNode(lattice, to, Math.max(cells.columns, cells.rows));
    if (this.#detourCount >= MAX_DETOURS) this.#forgetDetours();
    const key = (lattice.size - 1) * cells.flags.length + goal;
    let known = this.#detours.get(key);
    if (!known) this.#detours.set(key, (known = new Map<number, number>()));
    let detour = known.get(start);
    if (detour === undefined) {
      known.set(start, (detour = this.#measureDetour(lattice, start, goal)));
      this.#detourCount++;
    }
    return detour;
  }

  #forgetDetours(): void {
    this.#detours.clear();
    this.#detourCount = 0;
  }

  #measureDetour(lattice: ClearanceGrid, start: number, goal: number): number {
    const goals = [goal];
    if (lattice.separates(start, goals)) return Infinity;
    const [from, to] = [centreOfNode(lattice, start), centreOfNode(lattice, goal)];
    const [aimX, aimY] = [to[0] - lattice.size / 2, to[1] - lattice.size / 2];
    const near = this.search.run({
      lattice,
      start,
      goals,
      aimX,
      aimY,
      budget: NEARBY,
      everyNode: true,
    });
    const outcome =
      near.end === 'spent'
        ? this.#explore(lattice, start, goals, to, { budget: NO_BUDGET, partial: false })
        : near;
    if (outcome?.end !== 'found') {
      // An agent asks again from every cell that it crosses.
      lattice.markArea(start);
      return Infinity;
    }
    const cost = costOfRoute(this.#cells, [from, ...turnsOf(lattice, outcome.nodes)]);
    const open = octile(to[0] - from[0], to[1] - from[1]);
    // Rounding must not tell equal ways apart.
    return Math.max(0, Math.round(1024 * (cost - open)) / 1024);
  }

  findPath(from: Point2, to: Point2, settings: PathSettings): Path<Point2> {
    const cells = this.#cells;
    const { radius, within } = settings;
    if (!cells.contains(from[0], from[1])) return noPath('invalid', 'the start is off the map');
    if (!cells.contains(to[0], to[1])) return noPath('invalid', 'the goal is off the map');
    const lattice = this.latticeFor(radius);
    const start = footingAt(lattice, from);
    if (start < 0) {
      const inside = cells.has(SOLID, Math.floor(from[0]), Math.floor(from[1]));
      return noPath('invalid', `the start ${inside ? 'is inside a wall' : 'has no room'}`);
    }
    const inRange = hypot(to[0] - from[0], to[1] - from[1]) <= within;
    if (inRange && (!within || sweepIsClear(cells, ...from, ...to, 0))) {
      return { status: 'found', points: [from], length: 0, cost: 0 };
    }
    const around = within ? nodesAround(lattice, to, within) : [];
    const goals = around.length ? around : [footingAt(lattice, to)].filter((node) => node >= 0);
    if (!goals.length && !settings.partial) return noPath('unreachable', REASONS.solid);

    const outcome = this.#explore(lattice, start, goals, to, settings);
    if (!outcome) return noPath('unreachable', REASONS.exhausted);
    const stops = [from, ...turnsOf(lattice, outcome.nodes)];
    if (outcome.end === 'found' && !around.length)
      stops.push(furthestClear(cells, stops[stops.length - 1], to, radius));
    const points = this.#route(stops, settings);
    const route = { points, length: lengthOf(points), cost: costOfRoute(cells, points) };
    if (outcome.end === 'found') return { status: 'found', ...route };
    return { status: 'partial', ...route, reason: REASONS[outcome.end] };
  }

  /** Gives nothing if there is no way and no part of one is wanted. */
  #explore(
    lattice: ClearanceGrid,
    start: number,
    goals: readonly number[],
    to: Point2,
    { budget, partial }: Pick<PathSettings, 'budget' | 'partial'>,
  ): Outcome | undefined {
    // With a budget the answer must not depend on what earlier searches learnt.
    const hopeless = !goals.length || (budget === NO_BUDGET && lattice.separates(start, goals));
    if (hopeless && !partial) return undefined;
    const aimX = to[0] - lattice.size / 2;
    const aimY = to[1] - lattice.size / 2;
    const everyNode = hopeless || this.#cells.weighted;
    const query = { lattice, start, goals, aimX, aimY, budget, everyNode };
    const outcome = this.search.run(query);
    if (outcome.end !== 'exhausted') return outcome;
    // Jumps pass over the node that is nearest to the goal.
    if (partial) return everyNode ? outcome : this.search.run({ ...query, everyNode: true });
    // Labelling costs as much as a search of every node, so it must have been a long one.
    if (this.search.frontier.count * 256 > this.#cells.flags.length) lattice.markArea(start);
    return undefined;
  }

  #route(stops: readonly Point2[], { smooth, radius }: PathSettings): Point2[] {
    const points = stops.filter(
      (stop, at) => !at || stop[0] !== stops[at - 1][0] || stop[1] !== stops[at - 1][1],
    );
    return smooth ? smoothRoute(this.#cells, points, radius) : points;
  }
}
