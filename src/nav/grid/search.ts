import { BitLines } from './bit-lines.js';
import type { Cells } from './cells.js';
import { OpenList } from './open-list.js';
import { jumpDown, jumpUp } from './jump.js';
import { STEP_X, STEP_Y, type ClearanceGrid } from './clearance-grid.js';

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
  /** Examine every node, as weighted ground needs, rather than jump. */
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

export function octile(dx: number, dy: number): number {
  const across = Math.abs(dx);
  const down = Math.abs(dy);
  return Math.max(across, down) + (Math.SQRT2 - 1) * Math.min(across, down);
}

/** A* over one grid, by single steps or by jumps. It keeps its memory from search to search. */
export class Search {
  readonly openList: OpenList;
  readonly #cells: Cells;
  readonly #goalsByRow: BitLines;
  readonly #goalsByColumn: BitLines;
  #aimX = 0;
  #aimY = 0;
  /** How far from the aim the furthest goal lies. */
  #spread = 0;
  #leastCost = 1;

  constructor(cells: Cells) {
    this.#cells = cells;
    this.openList = new OpenList(cells.flags.length);
    this.#goalsByRow = new BitLines(cells.columns, cells.rows);
    this.#goalsByColumn = new BitLines(cells.rows, cells.columns);
  }

  run(query: Query): Outcome {
    this.#aimX = query.aimX;
    this.#aimY = query.aimY;
    this.#leastCost = EAGERNESS * (query.everyNode ? this.#cells.leastCost : 1);
    this.#markGoals(query.goals, true);
    const outcome = this.#explore(query);
    this.#markGoals(query.goals, false);
    return outcome;
  }

  #markGoals(goals: readonly number[], on: boolean): void {
    const { columns } = this.#cells;
    this.#spread = 0;
    for (const goal of goals) {
      const x = goal % columns;
      const y = (goal - x) / columns;
      this.#goalsByRow.put(x, y, on);
      this.#goalsByColumn.put(y, x, on);
      this.#spread = Math.max(this.#spread, octile(x - this.#aimX, y - this.#aimY));
    }
  }

  #explore({ clearance, start, budget, everyNode, aimX, aimY }: Query): Outcome {
    const { openList } = this;
    const { columns } = this.#cells;
    openList.clear();
    openList.offer(start, -1, 0, 0);
    let nearest = 0;
    let least = Infinity;
    for (let entry = openList.take(), spent = 0; entry >= 0; entry = openList.take()) {
      const y = (openList.nodes[entry] / columns) | 0;
      const x = openList.nodes[entry] - y * columns;
      if (this.#goalsByRow.get(x, y)) return { end: 'found', nodes: openList.trace(entry) };
      const square = (x - aimX) * (x - aimX) + (y - aimY) * (y - aimY);
      if (square < least) {
        least = square;
        nearest = entry;
      }
      if (spent++ >= budget) return { end: 'spent', nodes: openList.trace(nearest) };
      if (everyNode) this.#stepFrom(clearance, entry, x, y);
      else this.#jumpFrom(clearance, entry, x, y);
    }
    return { end: 'exhausted', nodes: openList.trace(nearest) };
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

  /** Only turns that a wall forces are tried: any other is on an equal route from the parent. */
  #jumpFrom(clearance: ClearanceGrid, entry: number, x: number, y: number): void {
    const { nodes, parents, costs } = this.openList;
    const cost = costs[entry];
    if (parents[entry] < 0) {
      for (let way = 0; way < 8; way++) {
        if (way > 3) this.#diagonal(clearance, entry, x, y, STEP_X[way], STEP_Y[way], cost);
        else if (STEP_X[way]) this.#across(clearance, entry, x, y, STEP_X[way], cost);
        else this.#down(clearance, entry, x, y, STEP_Y[way], cost);
      }
      return;
    }
    const parentY = (nodes[parents[entry]] / this.#cells.columns) | 0;
    const fromX = x - (nodes[parents[entry]] - parentY * this.#cells.columns);
    const fromY = y - parentY;
    const { byRow } = clearance;
    if (Math.abs(fromX) > Math.abs(fromY)) {
      const dx = fromX > 0 ? 1 : -1;
      this.#across(clearance, entry, x, y, dx, cost);
      for (let dy = -1; dy <= 1; dy += 2) {
        if (!byRow.get(x, y + dy) || byRow.get(x - dx, y + dy)) continue;
        this.#down(clearance, entry, x, y, dy, cost);
        this.#diagonal(clearance, entry, x, y, dx, dy, cost);
      }
    } else {
      const dy = fromY > 0 ? 1 : -1;
      this.#down(clearance, entry, x, y, dy, cost);
      for (let dx = -1; dx <= 1; dx += 2) {
        if (!byRow.get(x + dx, y) || byRow.get(x + dx, y - dy)) continue;
        this.#across(clearance, entry, x, y, dx, cost);
        this.#diagonal(clearance, entry, x, y, dx, dy, cost);
      }
    }
  }

  #across(
    clearance: ClearanceGrid,
    entry: number,
    x: number,
    y: number,
    dx: number,
    cost: number,
  ): void {
    const goals = this.#goalsByRow.words;
    const stop =
      dx > 0 ? jumpUp(clearance.byRow, goals, x, y) : jumpDown(clearance.byRow, goals, x, y);
    if (stop >= 0) this.#offer(stop, y, entry, cost + Math.abs(stop - x));
  }

  #down(
    clearance: ClearanceGrid,
    entry: number,
    x: number,
    y: number,
    dy: number,
    cost: number,
  ): void {
    const goals = this.#goalsByColumn.words;
    const lines = clearance.byColumn;
    const stop = dy > 0 ? jumpUp(lines, goals, y, x) : jumpDown(lines, goals, y, x);
    if (stop >= 0) this.#offer(x, stop, entry, cost + Math.abs(stop - y));
  }

  /** Nodes on the diagonal never enter the heap: what they lead to is offered at once. */
  #diagonal(
    clearance: ClearanceGrid,
    entry: number,
    x: number,
    y: number,
    dx: number,
    dy: number,
    cost: number,
  ): void {
    const { byRow, byColumn } = clearance;
    const rowGoals = this.#goalsByRow.words;
    const columnGoals = this.#goalsByColumn.words;
    const { words, stride } = byRow;
    for (let line = byRow.start(y); ;) {
      const next = line + dy * stride;
      const word = (x + dx) >> 5;
      // Shifts count modulo 32, which picks the bit within the word.
      const open =
        ((words[line + word] & words[next + word]) >>> (x + dx)) & (words[next + (x >> 5)] >>> x);
      if (!(open & 1)) return;
      line = next;
      x += dx;
      y += dy;
      cost += Math.SQRT2;
      if ((rowGoals[line + word] >>> x) & 1) return this.#offer(x, y, entry, cost);
      const across = dx > 0 ? jumpUp(byRow, rowGoals, x, y) : jumpDown(byRow, rowGoals, x, y);
      if (across >= 0) this.#offer(across, y, entry, cost + Math.abs(across - x));
      const down =
        dy > 0 ? jumpUp(byColumn, columnGoals, y, x) : jumpDown(byColumn, columnGoals, y, x);
      if (down >= 0) this.#offer(x, down, entry, cost + Math.abs(down - y));
    }
  }
}
