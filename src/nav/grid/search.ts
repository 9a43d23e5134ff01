import type { Work } from '../work.js';
import type { Cells } from './cells.js';
import { STEP_X, STEP_Y, type ClearanceGrid } from './clearance-grid.js';
import { Goals } from './goals.js';
import { END, HEADER, JumpTable, WORK } from './jump-table.js';
import { OpenList } from './open-list.js';
import { FROM_NOWHERE, wayOf } from './turns.js';

/** One search, in the nodes of a clearance grid. A node's number is y × columns + x. */
export interface Query {
  readonly clearance: ClearanceGrid;
  readonly start: number;
  /** Reaching any of these ends it. */
  readonly goals: readonly number[];
  /** The place that it heads for, in nodes. */
  readonly aimX: number;
  readonly aimY: number;
  readonly budget: number;
  /** Examine every node, rather than jump. */
  readonly everyNode: boolean;
}

export interface Outcome {
  /** `spent` and `exhausted` come with the way to the node nearest the aim. */
  readonly end: 'found' | 'spent' | 'exhausted';
  /** Between one and the next, the way runs diagonally and then straight. */
  readonly nodes: number[];
}

/** A shade over 1, so that among equal routes the one nearest the goal is tried first. */
const EAGERNESS = 1 + 1e-10;

/** The work of taking a node from the heap, and the work after which a search may be paused. */
const NODE_WORK = 8;
const SLICE = 1024;

export function octile(dx: number, dy: number): number {
  const across = Math.abs(dx);
  const down = Math.abs(dy);
  return Math.max(across, down) + (Math.SQRT2 - 1) * Math.min(across, down);
}

/**
 * A* over one grid, by single steps or by jumps. It keeps its memory from search to search, so a
 * new search ends any that is paused.
 */
export class Search {
  readonly openList: OpenList;
  readonly #cells: Cells;
  readonly #goals: Goals;
  readonly #tables = new WeakMap<ClearanceGrid, JumpTable>();
  #aimX = 0;
  #aimY = 0;
  /** How far from the aim the furthest goal lies. */
  #spread = 0;
  #leastCost = 1;
  /** The entry that is nearest to the aim, and the square of its distance. */
  #nearest = 0;
  #least = 0;
  #examined = 0;
  /** Of the last slice. */
  #work = 0;

  constructor(cells: Cells) {
    this.#cells = cells;
    this.openList = new OpenList(cells.flags.length);
    this.#goals = new Goals(cells);
  }

  *run(query: Query): Work<Outcome> {
    const { clearance, goals, aimX, aimY } = query;
    const { columns, leastCost } = this.#cells;
    this.#aimX = aimX;
    this.#aimY = aimY;
    this.#leastCost = EAGERNESS * leastCost;
    this.#goals.replace(goals);
    this.#spread = goals.reduce(
      (most, goal) =>
        Math.max(most, octile((goal % columns) - aimX, Math.floor(goal / columns) - aimY)),
      0,
    );
    this.#nearest = this.#examined = 0;
    this.#least = Infinity;
    this.openList.clear();
    this.openList.offer(query.start, -1, 0, 0);
    const table = query.everyNode ? undefined : this.#tableOf(clearance);
    for (;;) {
      const outcome = this.#explore(query, table);
      yield this.#work;
      if (outcome) return outcome;
    }
  }

  #tableOf(clearance: ClearanceGrid): JumpTable {
    const table = this.#tables.get(clearance) ?? new JumpTable(clearance);
    this.#tables.set(clearance, table);
    table.refresh();
    return table;
  }

  /** Does one slice, and gives nothing if there is more to do. */
  #explore(
    { clearance, budget, aimX, aimY }: Query,
    table: JumpTable | undefined,
  ): Outcome | undefined {
    const { openList } = this;
    const { columns } = this.#cells;
    for (this.#work = 0; this.#work < SLICE; this.#work += NODE_WORK) {
      const entry = openList.take();
      if (entry < 0) return { end: 'exhausted', nodes: openList.trace(this.#nearest) };
      const y = (openList.nodes[entry] / columns) | 0;
      const x = openList.nodes[entry] - y * columns;
      if (this.#goals.byRow.get(x, y)) return { end: 'found', nodes: openList.trace(entry) };
      const square = (x - aimX) * (x - aimX) + (y - aimY) * (y - aimY);
      if (square < this.#least) {
        this.#least = square;
        this.#nearest = entry;
      }
      if (this.#examined++ >= budget) return { end: 'spent', nodes: openList.trace(this.#nearest) };
      if (table) this.#jumpFrom(table, entry, x, y);
      else this.#stepFrom(clearance, entry, x, y);
    }
    return undefined;
  }

  #offer(x: number, y: number, parent: number, cost: number): void {
    const left = Math.max(0, octile(x - this.#aimX, y - this.#aimY) - this.#spread);
    this.openList.offer(y * this.#cells.columns + x, parent, cost, left * this.#leastCost);
  }

  #stepFrom(clearance: ClearanceGrid, entry: number, x: number, y: number): void {
    const node = this.openList.nodes[entry];
    const cost = this.openList.costs[entry];
    for (let way = 0; way < 8; way++) {
      const dx = STEP_X[way];
      const dy = STEP_Y[way];
      if (!clearance.canStep(x, y, dx, dy)) continue;
      const step = clearance.stepCost(node, node + dy * this.#cells.columns + dx, way > 3);
      this.#offer(x + dx, y + dy, entry, cost + step);
    }
  }

  #jumpFrom(table: JumpTable, entry: number, x: number, y: number): void {
    const { nodes, costs } = this.openList;
    const cost = costs[entry];
    const record = table.jumpsFrom(nodes[entry], x, y, this.#arrivalAt(entry, x, y), this.#goals);
    const { records } = table;
    const end = records[record + END] | 0;
    for (let at = record + HEADER; at < end; at += 3) {
      this.#offer(records[at] | 0, records[at + 1] | 0, entry, cost + records[at + 2]);
    }
    this.#work += records[record + WORK] | 0;
  }

  /** The way of the last step to an entry. */
  #arrivalAt(entry: number, x: number, y: number): number {
    const { nodes, parents } = this.openList;
    if (parents[entry] < 0) return FROM_NOWHERE;
    const { columns } = this.#cells;
    const parentY = (nodes[parents[entry]] / columns) | 0;
    const dx = x - (nodes[parents[entry]] - parentY * columns);
    const dy = y - parentY;
    const lead = Math.abs(dx) - Math.abs(dy);
    return wayOf(lead < 0 ? 0 : dx > 0 ? 1 : -1, lead > 0 ? 0 : dy > 0 ? 1 : -1);
  }
}
