import type { Point } from '../../../core/options/schema.js';
import { distanceBetween, onGround } from '../../navigator.js';
import type { Lattice, Surface } from '../../surface.js';

const AROUND = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
] as const;

/** A body that stays where it is. */
export interface Obstacle {
  readonly at: Point;
  readonly radius: number;
}

function heightOf(point: Point): number {
  return point.length === 3 ? point[1] : 0;
}

/**
 * The places round a point where bodies can stand without touching, and the steps between them: a
 * square lattice laid on the surface, as far as it can be walked.
 */
export class Roadmap {
  readonly points: Point[] = [];
  readonly neighbours: number[][] = [];
  /** Whether it holds all that can be walked, and was not cut short. */
  isWhole = true;
  readonly pitch: number;
  readonly #surface: Surface;
  readonly #lattice: Lattice;
  readonly #obstacles: readonly Obstacle[];
  readonly #sites: (readonly [column: number, row: number])[] = [];
  /** The nodes at each site, one for each floor. */
  readonly #nodes = new Map<string, number[]>();

  constructor(
    surface: Surface,
    lattice: Lattice,
    obstacles: readonly Obstacle[],
    start: Point,
    most: number,
  ) {
    this.#surface = surface;
    this.#lattice = lattice;
    this.#obstacles = obstacles;
    this.pitch = lattice.pitch;
    for (const [column, row] of this.#sitesAround(start)) {
      const point = this.#footing(column, row, heightOf(start));
      if (!point || !surface.canWalk(start, point, 0)) continue;
      this.#add(column, row, point);
      break;
    }
    for (let node = 0; node < this.points.length; node++) {
      const [column, row] = this.#sites[node];
      for (const [across, down] of AROUND) this.#join(node, column + across, row + down, most);
    }
  }

  /** The nearest node that a point leads straight to, within about a pitch, or −1. */
  nodeAt(point: Point): number {
    for (const [column, row] of this.#sitesAround(point)) {
      const node = this.#nodeOn(column, row, heightOf(point));
      if (node !== undefined && this.#surface.canWalk(point, this.points[node], 0)) return node;
    }
    return -1;
  }

  /** The four sites round a point, nearest first. */
  #sitesAround(point: Point): [column: number, row: number][] {
    const { origin, pitch } = this.#lattice;
    const [x, y] = onGround(point).map((at, axis) => (at - origin[axis]) / pitch);
    const sites = [0, 1, 2, 3].map((corner): [number, number] => [
      Math.floor(x) + (corner & 1),
      Math.floor(y) + (corner >> 1),
    ]);
    return sites.sort((a, b) => distanceBetween(a, [x, y]) - distanceBetween(b, [x, y]));
  }

  #nodeOn(column: number, row: number, height: number): number | undefined {
    return this.#nodes
      .get(`${column} ${row}`)
      ?.find((node) => Math.abs(heightOf(this.points[node]) - height) < this.#surface.headroom);
  }

  /** A place may lie off its site by as much as still keeps it clear of its neighbours. */
  #footing(column: number, row: number, height: number): Point | undefined {
    const { origin, pitch, radius } = this.#lattice;
    const site = [origin[0] + column * pitch, origin[1] + row * pitch] as const;
    const point = this.#surface.nearest(this.#surface.pointAt(...site, height), radius);
    const isNear = point && distanceBetween(onGround(point), site) <= 0.5000001 * pitch - radius;
    return isNear && this.#isClear(point) ? point : undefined;
  }

  #isClear(point: Point): boolean {
    return this.#obstacles.every(
      ({ at, radius }) => distanceBetween(at, point) >= radius + this.#lattice.radius,
    );
  }

  #add(column: number, row: number, point: Point): number {
    const key = `${column} ${row}`;
    this.#nodes.set(key, [...(this.#nodes.get(key) ?? []), this.points.length]);
    this.#sites.push([column, row]);
    this.neighbours.push([]);
    return this.points.push(point) - 1;
  }

  #join(node: number, column: number, row: number, most: number): void {
    const from = this.points[node];
    const known = this.#nodeOn(column, row, heightOf(from));
    if (known !== undefined && known < node) return;
    const to =
      known === undefined ? this.#footing(column, row, heightOf(from)) : this.points[known];
    if (!to || !this.#surface.canWalk(from, to, this.#lattice.radius)) return;
    if (!this.#isClear(from.map((at, axis) => (at + to[axis]) / 2) as unknown as Point)) return;
    if (known === undefined && this.points.length >= most) return void (this.isWhole = false);
    const other = known ?? this.#add(column, row, to);
    this.neighbours[node].push(other);
    this.neighbours[other].push(node);
  }
}
