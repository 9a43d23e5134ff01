/**
 * The jump points that follow a node, found by scanning and then kept, as in JPS+. What is kept is
 * used only if no goal lies in the box that was scanned, so no answer depends on earlier searches.
 */
import { STEP_X, STEP_Y, type ClearanceGrid } from './clearance-grid.js';
import type { Goals } from './goals.js';
import { jumpDown, jumpUp } from './jump.js';
import { doubled } from './open-list.js';
import { FROM_NOWHERE, ONWARD, turnsOnEvenGround, turnsOnUnevenGround } from './turns.js';

/** The numbers that open a record. After them come x, y and the cost of each jump. */
const NODE = 0;
const ARRIVAL = 1;
/** The node's next record, or 0. */
const SIBLING = 2;
const LEFT = 3;
const TOP = 4;
const RIGHT = 5;
const BOTTOM = 6;
/** What the scanning took, in short scans. */
export const WORK = 7;
export const END = 8;
export const HEADER = 9;

/** Numbers in records, and answers for uneven ground, past which all are forgotten. */
const MAX_NUMBERS = 1 << 22;
const MAX_TURNS = 1 << 20;
/** A diagonal ends in a node after this many steps, so that one that leads away is never scanned. */
const MAX_DIAGONAL = 32;

export class JumpTable {
  /** A record is valid until the next call of `jumpsFrom`, which may replace this array. */
  records: Float64Array = new Float64Array(1024);
  readonly #clearance: ClearanceGrid;
  /** Each node's first record, or 0. */
  readonly #first: Int32Array;
  readonly #turns = new Map<number, number>();
  /** Where the next record goes, and where its next jump goes. */
  #record = 1;
  #end = 1;
  #version = 0;

  constructor(clearance: ClearanceGrid) {
    this.#clearance = clearance;
    this.#first = new Int32Array(clearance.cells.flags.length);
  }

  /** Takes in any change to the ground. */
  refresh(): void {
    if (this.#version !== this.#clearance.version) this.#forget();
    this.#version = this.#clearance.version;
  }

  #forget(): void {
    const { records } = this;
    for (let at = 1; at < this.#record; at = records[at + END]) this.#first[records[at + NODE]] = 0;
    this.#record = 1;
    if (this.#turns.size) this.#turns.clear();
  }

  /** Returns where in `records` the node's record starts. */
  jumpsFrom(node: number, x: number, y: number, arrival: number, goals: Goals): number {
    const { records } = this;
    let kept = this.#first[node];
    while (kept && records[kept + ARRIVAL] !== arrival) kept = records[kept + SIBLING] | 0;
    if (kept && !this.#mayHoldGoal(kept, goals)) return kept;
    if (this.#record > MAX_NUMBERS || this.#turns.size > MAX_TURNS) this.#forget();
    const record = this.#scan(x, y, arrival, goals);
    if (kept || arrival === FROM_NOWHERE || this.#mayHoldGoal(record, goals)) return record;
    this.records[record + NODE] = node;
    this.records[record + ARRIVAL] = arrival;
    this.records[record + SIBLING] = this.#first[node];
    this.#first[node] = record;
    this.#record = this.#end;
    return record;
  }

  #mayHoldGoal(record: number, goals: Goals): boolean {
    const { records } = this;
    return (
      goals.left <= records[record + RIGHT] &&
      goals.right >= records[record + LEFT] &&
      goals.top <= records[record + BOTTOM] &&
      goals.bottom >= records[record + TOP]
    );
  }

  #scan(x: number, y: number, arrival: number, goals: Goals): number {
    const record = this.#record;
    const most = HEADER + 3 * 4 * (2 * MAX_DIAGONAL + 2);
    while (record + most > this.records.length) this.records = doubled(this.records);
    const { records } = this;
    records[record + LEFT] = records[record + RIGHT] = x;
    records[record + TOP] = records[record + BOTTOM] = y;
    records[record + WORK] = 0;
    this.#end = record + HEADER;
    const turns = arrival === FROM_NOWHERE ? 255 : this.#turnsAt(x, y, arrival);
    for (let way = 0; way < 8; way++) {
      if (!((turns >> way) & 1)) continue;
      if (way < 4) this.#straight(x, y, way, 0, goals);
      else this.#diagonal(x, y, way, goals);
    }
    records[record + END] = this.#end;
    return record;
  }

  #turnsAt(x: number, y: number, arrival: number): number {
    const clearance = this.#clearance;
    if (!clearance.unevenByRow.get(x, y)) return turnsOnEvenGround(clearance, x, y, arrival);
    this.records[this.#record + WORK] += 4;
    const key = 8 * (y * clearance.cells.columns + x) + arrival;
    let turns = this.#turns.get(key);
    if (turns === undefined)
      this.#turns.set(key, (turns = turnsOnUnevenGround(clearance, x, y, arrival)));
    return turns;
  }

  #add(x: number, y: number, cost: number): void {
    const { records } = this;
    records[this.#end] = x;
    records[this.#end + 1] = y;
    records[this.#end + 2] = cost;
    this.#end += 3;
  }

  /** Widens the scanned box to hold a node. */
  #reach(x: number, y: number): void {
    const { records } = this;
    const record = this.#record;
    if (x < records[record + LEFT]) records[record + LEFT] = x;
    else if (x > records[record + RIGHT]) records[record + RIGHT] = x;
    if (y < records[record + TOP]) records[record + TOP] = y;
    else if (y > records[record + BOTTOM]) records[record + BOTTOM] = y;
  }

  #straight(x: number, y: number, way: number, cost: number, goals: Goals): void {
    const clearance = this.#clearance;
    const { columns } = clearance.cells;
    const down = way & 1;
    const open = down ? clearance.byColumn : clearance.byRow;
    const ends = (down ? goals.byColumn : goals.byRow).words;
    const uneven = (down ? clearance.unevenByColumn : clearance.unevenByRow).words;
    const line = down ? x : y;
    for (;;) {
      const from = down ? y : x;
      const found =
        way < 2 ? jumpUp(open, ends, uneven, from, line) : jumpDown(open, ends, uneven, from, line);
      const stop = found < 0 ? -2 - found : found;
      const steps = Math.abs(stop - from);
      const before = y * columns + x;
      if (down) y = stop;
      else x = stop;
      this.#reach(x, y);
      this.records[this.#record + WORK] += 1 + (steps >> 7);
      if (found < 0) return;
      // Whatever lies between the two ends costs what they do.
      cost += steps * clearance.stepCost(before, y * columns + x, false);
      if (!clearance.unevenByRow.get(x, y) || goals.byRow.get(x, y)) return this.#add(x, y, cost);
      const turns = this.#turnsAt(x, y, way);
      if (turns & ~ONWARD[way]) return this.#add(x, y, cost);
      if (!turns) return;
    }
  }

  /** Nodes on a diagonal seldom enter the heap: what they lead to is listed at once. */
  #diagonal(x: number, y: number, way: number, goals: Goals): void {
    const clearance = this.#clearance;
    const { columns } = clearance.cells;
    const dx = STEP_X[way];
    const dy = STEP_Y[way];
    const across = 1 - dx;
    const down = 2 - dy;
    for (let steps = 1, cost = 0; clearance.canStep(x, y, dx, dy); steps++) {
      const before = y * columns + x;
      x += dx;
      y += dy;
      cost += clearance.stepCost(before, y * columns + x, true);
      this.#reach(x, y);
      const turns = this.#turnsAt(x, y, way);
      if (turns & ~ONWARD[way] || goals.byRow.get(x, y) || steps === MAX_DIAGONAL)
        return this.#add(x, y, cost);
      if ((turns >> across) & 1) this.#straight(x, y, across, cost, goals);
      if ((turns >> down) & 1) this.#straight(x, y, down, cost, goals);
      if (!((turns >> way) & 1)) return;
    }
  }
}
