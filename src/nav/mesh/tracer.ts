import type { WallListener } from '../surface.js';
import type { Polygons } from './polygons.js';
import { Visits } from './visits.js';

/** How many walls one move may slide along. */
const SLIDES = 3;

/**
 * Follows lines that are straight in plan over a mesh, from polygon to polygon. Each query leaves
 * its answer in the fields. `shut` is not 0 for each door that counts as a wall from outside.
 */
export class Tracer {
  /** Where the last query ended. */
  polygon = 0;
  x = 0;
  z = 0;
  /** The edge that stopped the last line, or −1. */
  wall = -1;
  /** The polygons that it crossed or touched. */
  readonly visits: Visits;
  readonly #mesh: Polygons;

  constructor(mesh: Polygons) {
    this.#mesh = mesh;
    this.visits = new Visits(mesh.count);
  }

  /**
   * Whether a line gets to its end. It goes on through every edge that it touches as it leaves a
   * polygon, so it can graze a corner or run along a wall, as routes do.
   */
  trace(start: number, x: number, z: number, toX: number, toZ: number, shut?: Uint8Array): boolean {
    const mesh = this.#mesh;
    const { firstEdge, neighbour, touch } = mesh;
    const { visits } = this;
    let reached = 0;
    visits.start(start);
    this.wall = -1;
    for (let next = 0; next < visits.count; next++) {
      const polygon = visits.polygons[next];
      let leaves = Infinity;
      for (let edge = firstEdge[polygon]; edge < firstEdge[polygon + 1]; edge++) {
        const end = mesh.depthOf(edge, toX, toZ);
        if (end >= -touch) continue;
        const begin = mesh.depthOf(edge, x, z);
        leaves = Math.min(leaves, begin > 0 ? begin / (begin - end) : 0);
      }
      if (leaves === Infinity) {
        this.#endAt(polygon, toX, toZ);
        return true;
      }
      if (leaves < reached - 1e-9) continue;
      if (leaves > reached + 1e-9) this.wall = -1;
      reached = Math.max(reached, leaves);
      this.#endAt(polygon, x + (toX - x) * reached, z + (toZ - z) * reached);
      for (let edge = firstEdge[polygon]; edge < firstEdge[polygon + 1]; edge++) {
        if (!mesh.isBeside(edge, this.x, this.z, 2 * touch)) continue;
        if (!this.#isWall(edge, shut)) visits.add(neighbour[edge]);
        else if (mesh.depthOf(edge, toX, toZ) < -touch) this.wall = edge;
      }
    }
    return false;
  }

  /** Goes as far toward a place as it can, sliding along the walls that it meets. */
  slide(start: number, x: number, z: number, toX: number, toZ: number, shut?: Uint8Array): void {
    const mesh = this.#mesh;
    let goalX = toX;
    let goalZ = toZ;
    this.#endAt(start, x, z);
    for (let slides = 0; slides <= SLIDES; slides++) {
      if (this.trace(this.polygon, this.x, this.z, goalX, goalZ, shut) || this.wall < 0) return;
      const depth = mesh.depthOf(this.wall, goalX, goalZ);
      goalX -= depth * mesh.normalX[this.wall];
      goalZ -= depth * mesh.normalZ[this.wall];
      // In a sharp corner, the second wall would turn it back along the first.
      if ((goalX - this.x) * (toX - x) + (goalZ - this.z) * (toZ - z) <= 0) return;
    }
  }

  findWalls(
    start: number,
    x: number,
    z: number,
    reach: number,
    listener: WallListener,
    shut?: Uint8Array,
  ): void {
    const mesh = this.#mesh;
    const { firstEdge, corner, touch } = mesh;
    const { visits } = this;
    visits.start(start);
    for (let next = 0; next < visits.count; next++) {
      const polygon = visits.polygons[next];
      for (let edge = firstEdge[polygon]; edge < firstEdge[polygon + 1]; edge++) {
        if (!mesh.isBeside(edge, x, z, reach)) continue;
        if (!this.#isWall(edge, shut)) {
          visits.add(mesh.neighbour[edge]);
          continue;
        }
        // A wall's line runs on into open ground past a corner that juts out.
        const along = mesh.alongOf(edge, x, z);
        if (along < 2 * touch && corner[edge] >= 0) continue;
        if (along > mesh.length[edge] - 2 * touch && corner[mesh.next[edge]] >= 0) continue;
        const gap = mesh.depthOf(edge, x, z);
        if (gap >= -2 * touch)
          listener.wall(mesh.normalX[edge], mesh.normalZ[edge], Math.max(0, gap));
      }
    }
  }

  #isWall(edge: number, shut: Uint8Array | undefined): boolean {
    const { neighbour, owner, door } = this.#mesh;
    if (neighbour[edge] < 0) return true;
    const beyond = door[neighbour[edge]];
    return beyond >= 0 && !!shut?.[beyond] && beyond !== door[owner[edge]];
  }

  #endAt(polygon: number, x: number, z: number): void {
    this.polygon = polygon;
    this.x = x;
    this.z = z;
  }
}
