/**
 * The shortest way in plan, by A* on a visibility graph. A shortest way turns only where it wraps
 * round a corner, so the nodes are the corners that jut out, and the ends of links. What a node
 * sees is worked out when a search first needs it, and kept.
 */
import { distance } from '../../core/math/vec3.js';
import { OpenList } from '../grid/open-list.js';
import type { Leap } from './links.js';
import { lookFrom } from './outlook.js';
import type { Footing, Polygons } from './polygons.js';
import { Visits } from './visits.js';

/** A place that a route passes. */
export interface Stop extends Footing {
  /** The wall that starts at the corner which the route wraps round here. */
  readonly corner?: number;
  /** The link by which the route gets here. */
  readonly link?: string;
}

export interface Attempt {
  readonly outcome: 'found' | 'spent' | 'exhausted';
  /** The way to the end, or as far toward it as the search got: its start, turns and end. */
  readonly stops: Stop[];
}

/** Nodes are numbered: each edge, for the corner at its start; both ends of each leap; the goal. */
export class Search {
  readonly #mesh: Polygons;
  readonly #leaps: readonly Leap[];
  readonly #firstLeap: number;
  readonly #goal: number;
  readonly #x: Float64Array;
  readonly #z: Float64Array;
  /** By polygon, the ends of leaps that lie in it. */
  readonly #ends = new Map<number, number[]>();
  readonly #views = new Map<number, readonly number[]>();
  readonly #open: OpenList;
  readonly #visits: Visits;

  constructor(mesh: Polygons, leaps: readonly Leap[]) {
    const ends = leaps.flatMap(({ from, to }) => [from, to]);
    this.#mesh = mesh;
    this.#leaps = leaps;
    this.#firstLeap = mesh.x.length;
    this.#goal = mesh.x.length + ends.length;
    this.#x = Float64Array.from([...mesh.x, ...ends.map(({ position }) => position[0])]);
    this.#z = Float64Array.from([...mesh.z, ...ends.map(({ position }) => position[2])]);
    this.#open = new OpenList(this.#goal + 1);
    this.#visits = new Visits(mesh.count);
    ends.forEach(({ polygon }, end) =>
      this.#ends.set(polygon, [...(this.#ends.get(polygon) ?? []), this.#firstLeap + end]),
    );
  }

  /** For ends with no straight way between them. `budget` is the most places to examine. */
  run(start: Footing, end: Footing, budget: number): Attempt {
    const open = this.#open;
    const [[startX, , startZ], [endX, , endZ]] = [start.position, end.position];
    const last = new Set(this.#viewFrom(end));
    const offer = (node: number, parent: number, cost: number): void =>
      open.offer(node, parent, cost, this.#distanceTo(node, endX, endZ));
    open.clear();
    for (const node of this.#viewFrom(start))
      offer(node, -1, this.#distanceTo(node, startX, startZ));
    let nearest = -1;
    let least = Infinity;
    for (let examined = 1; examined < budget; examined++) {
      const entry = open.take();
      if (entry < 0) return { outcome: 'exhausted', stops: [start] };
      const [node, cost] = [open.nodes[entry], open.costs[entry]];
      if (node === this.#goal)
        return { outcome: 'found', stops: [start, ...this.#stopsTo(open.parents[entry]), end] };
      const left = this.#distanceTo(node, endX, endZ);
      if (left < least) [nearest, least] = [entry, left];
      if (last.has(node)) open.offer(this.#goal, entry, cost + left, 0);
      const leap = this.#leapFrom(node);
      if (leap) offer(node + 1, entry, cost + distance(leap.from.position, leap.to.position));
      for (const other of this.#viewOf(node))
        offer(other, entry, cost + this.#distanceTo(other, this.#x[node], this.#z[node]));
    }
    return { outcome: 'spent', stops: [start, ...this.#stopsTo(nearest)] };
  }

  #distanceTo(node: number, x: number, z: number): number {
    const dx = this.#x[node] - x;
    const dz = this.#z[node] - z;
    return Math.sqrt(dx * dx + dz * dz);
  }

  #leapFrom(node: number): Leap | undefined {
    const end = node - this.#firstLeap;
    return end >= 0 && end % 2 === 0 ? this.#leaps[end / 2] : undefined;
  }

  #footingOf(node: number): Stop {
    const end = node - this.#firstLeap;
    if (end >= 0) return this.#leaps[end >> 1][end % 2 ? 'to' : 'from'];
    const footing = this.#mesh.footingAt(this.#mesh.owner[node], this.#x[node], this.#z[node]);
    return { ...footing, corner: node };
  }

  #stopsTo(entry: number): Stop[] {
    return this.#open.trace(entry).map((node, at, nodes) => {
      const leap = nodes[at - 1] === node - 1 ? this.#leapFrom(node - 1) : undefined;
      return leap ? { ...leap.to, link: leap.name } : this.#footingOf(node);
    });
  }

  /** Whether a line from a place passes a node without running into the corner there. */
  #grazes(node: number, x: number, z: number): boolean {
    if (node >= this.#firstLeap) return true;
    const mesh = this.#mesh;
    const [first, second] = [mesh.depthOf(mesh.wallBefore[node], x, z), mesh.depthOf(node, x, z)];
    return Math.min(first, second) <= mesh.touch && Math.max(first, second) >= -mesh.touch;
  }

  #viewOf(node: number): readonly number[] {
    let view = this.#views.get(node);
    if (view) return view;
    view = this.#viewFrom(this.#footingOf(node)).filter((other) =>
      this.#grazes(node, this.#x[other], this.#z[other]),
    );
    this.#views.set(node, view);
    return view;
  }

  /** The nodes at which a way that goes straight from a place could turn. */
  #viewFrom(place: Footing): number[] {
    const { firstEdge, corner } = this.#mesh;
    const [x, , z] = place.position;
    const seen = new Set<number>();
    lookFrom(this.#mesh, place, this.#visits, (polygon, inView) => {
      const consider = (node: number): void => {
        if (inView(this.#x[node], this.#z[node]) && this.#grazes(node, x, z)) seen.add(node);
      };
      for (let edge = firstEdge[polygon]; edge < firstEdge[polygon + 1]; edge++)
        if (corner[edge] >= 0) consider(corner[edge]);
      this.#ends.get(polygon)?.forEach(consider);
    });
    return [...seen];
  }
}
