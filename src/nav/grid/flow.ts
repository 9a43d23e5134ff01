import { hypot } from '../../core/math/scalar.js';
import type { Point2 } from '../navigator.js';
import { centreOfNode, footingAt } from './nearest-node.js';
import type { OpenList } from './open-list.js';
import { STEP_X, STEP_Y, type ClearanceGrid } from './clearance-grid.js';

/** The cheapest way to one goal from every node of a clearance grid. Lengths are in cells. */
export class Flow {
  readonly #clearance: ClearanceGrid;
  readonly #goal: Point2;
  readonly #costs: Float32Array;
  /** The node to go to from each node; −1 at the goal. */
  readonly #next: Int32Array;

  constructor(clearance: ClearanceGrid, goal: Point2, openList: OpenList) {
    const { columns, flags } = clearance.cells;
    this.#clearance = clearance;
    this.#goal = goal;
    this.#costs = new Float32Array(flags.length).fill(Infinity);
    this.#next = new Int32Array(flags.length);
    const source = footingAt(clearance, goal);
    openList.clear();
    if (source >= 0) openList.offer(source, -1, 0, 0);
    for (let entry = openList.take(); entry >= 0; entry = openList.take()) {
      const node = openList.nodes[entry];
      const cost = (this.#costs[node] = openList.costs[entry]);
      this.#next[node] = entry ? openList.nodes[openList.parents[entry]] : -1;
      const x = node % columns;
      const y = (node - x) / columns;
      for (let way = 0; way < 8; way++) {
        if (!clearance.canStep(x, y, STEP_X[way], STEP_Y[way])) continue;
        const other = node + STEP_Y[way] * columns + STEP_X[way];
        openList.offer(other, entry, cost + clearance.stepCost(node, other, way > 3), 0);
      }
    }
  }

  costAt(place: Point2): number {
    const node = footingAt(this.#clearance, place);
    return node < 0 ? Infinity : this.#costs[node];
  }

  directionAt(place: Point2): Point2 {
    const node = footingAt(this.#clearance, place);
    if (node < 0 || this.#costs[node] === Infinity) return [0, 0];
    const next = this.#next[node];
    const [x, y] = next < 0 ? this.#goal : centreOfNode(this.#clearance, next);
    const distance = hypot(x - place[0], y - place[1]);
    return distance ? [(x - place[0]) / distance, (y - place[1]) / distance] : [0, 0];
  }
}
