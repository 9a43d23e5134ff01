import { hypot } from '../../core/math/scalar.js';
import { vectorAt, type Vec3 } from '../../core/math/vec3.js';
import { TriangleTree } from '../../core/space/triangle-tree.js';
import type { Piece } from './face.js';
import { stitch } from './stitch.js';

/** A point on the mesh, and its polygon. */
export interface Footing {
  readonly polygon: number;
  readonly position: Vec3;
}

/** Where each list starts, if they are laid end to end, and where the last ends. */
function offsetsOf(lists: readonly (readonly unknown[])[]): Int32Array {
  const offsets = new Int32Array(lists.length + 1);
  lists.forEach((list, at) => (offsets[at + 1] = offsets[at] + list.length));
  return offsets;
}

/**
 * The convex polygons of a navigation mesh, in flat arrays. They never change. The mesh stops a
 * body's radius short of every wall, so on it a body is a point.
 */
export class Polygons {
  /** World units. Places this near to each other are the same. */
  readonly touch: number;
  /** Polygon `n` has the edges from `firstEdge[n]` up to `firstEdge[n + 1]`. */
  readonly firstEdge: Int32Array;
  /** The door that each polygon lies in, or −1. */
  readonly door: Int32Array;
  /** For each edge: where it starts, its unit normal into its polygon, and its length, in plan. */
  readonly x: Float64Array;
  readonly z: Float64Array;
  readonly normalX: Float64Array;
  readonly normalZ: Float64Array;
  readonly length: Float64Array;
  /** For each edge: its polygon, the one beyond it or −1, and the edge that follows it. */
  readonly owner: Int32Array;
  readonly neighbour: Int32Array;
  readonly next: Int32Array;
  /** If an edge starts at a corner that juts into the ground, the wall that starts there; or −1. */
  readonly corner: Int32Array;
  /** For such a wall, the one that ends there. */
  readonly wallBefore: Int32Array;
  /** The triangles that give the polygons their heights. */
  readonly floor: TriangleTree;
  readonly #firstTriangle: Int32Array;
  readonly #polygonOfTriangle: Int32Array;
  /** The height of each polygon that is level, or NaN. */
  readonly #level: Float64Array;

  /** `faces` holds the pieces of each face. */
  constructor(faces: readonly (readonly Piece[])[], touch: number) {
    const pieces = faces.flat();
    const rings = stitch(faces, touch);
    const edges = rings.flat();
    const first = (this.firstEdge = offsetsOf(rings));
    this.touch = touch;
    this.door = Int32Array.from(pieces, ({ door }) => door);
    const x = (this.x = Float64Array.from(edges, ({ start }) => start[0]));
    const z = (this.z = Float64Array.from(edges, ({ start }) => start[2]));
    this.neighbour = Int32Array.from(edges, ({ neighbour }) => neighbour);
    this.owner = Int32Array.from(rings.flatMap((ring, polygon) => ring.map(() => polygon)));
    const next = (this.next = this.owner.map((polygon, edge) =>
      edge + 1 < first[polygon + 1] ? edge + 1 : first[polygon],
    ));
    this.length = x.map((_, edge) => hypot(x[next[edge]] - x[edge], z[next[edge]] - z[edge]));
    this.normalX = this.length.map((length, edge) => (z[edge] - z[next[edge]]) / length);
    this.normalZ = this.length.map((length, edge) => (x[next[edge]] - x[edge]) / length);
    this.corner = new Int32Array(edges.length).fill(-1);
    this.wallBefore = new Int32Array(edges.length).fill(-1);
    edges.forEach(({ neighbour }, edge) => neighbour < 0 && this.#findCorner(edge));

    const triangles = pieces.map((piece) => piece.triangles);
    this.floor = new TriangleTree({ positions: triangles.flat(3) });
    this.#firstTriangle = offsetsOf(triangles);
    this.#polygonOfTriangle = Int32Array.from(triangles.flatMap((all, at) => all.map(() => at)));
    this.#level = Float64Array.from(pieces, ({ triangles, corners }) => {
      const [, height] = (triangles[0] ?? corners)[0];
      return triangles.flat().every((corner) => corner[1] === height) ? height : NaN;
    });
  }

  get count(): number {
    return this.door.length;
  }

  polygonOf(triangle: number): number {
    return this.#polygonOfTriangle[triangle];
  }

  trianglesOf(polygon: number): Vec3[][] {
    const [from, to] = this.#firstTriangle.subarray(polygon);
    return Array.from({ length: to - from }, (_, at) =>
      [0, 3, 6].map((corner) => vectorAt(this.floor.corners, 9 * (from + at) + corner)),
    );
  }

  /** World units from an edge's line to a place, positive on its polygon's side. */
  depthOf(edge: number, x: number, z: number): number {
    return (x - this.x[edge]) * this.normalX[edge] + (z - this.z[edge]) * this.normalZ[edge];
  }

  /** World units along an edge's line from its start, to where it is nearest to a place. */
  alongOf(edge: number, x: number, z: number): number {
    return (x - this.x[edge]) * this.normalZ[edge] - (z - this.z[edge]) * this.normalX[edge];
  }

  /** Whether a place is within `reach` of an edge, both along it and across it. */
  isBeside(edge: number, x: number, z: number, reach: number): boolean {
    if (Math.abs(this.depthOf(edge, x, z)) > reach) return false;
    const along = this.alongOf(edge, x, z);
    return along >= -reach && along <= this.length[edge] + reach;
  }

  holds(polygon: number, x: number, z: number): boolean {
    for (let edge = this.firstEdge[polygon]; edge < this.firstEdge[polygon + 1]; edge++)
      if (this.depthOf(edge, x, z) < -this.touch / 16) return false;
    return true;
  }

  /** By the triangle that the place is furthest inside. */
  heightAt(polygon: number, x: number, z: number): number {
    let height = this.#level[polygon];
    if (!Number.isNaN(height)) return height;
    const { corners } = this.floor;
    const end = 9 * this.#firstTriangle[polygon + 1];
    let best = -Infinity;
    height = corners[end - 2];
    for (let at = 9 * this.#firstTriangle[polygon]; at < end && best < 0; at += 9) {
      const ux = corners[at + 3] - corners[at];
      const uz = corners[at + 5] - corners[at + 2];
      const vx = corners[at + 6] - corners[at];
      const vz = corners[at + 8] - corners[at + 2];
      const area = ux * vz - uz * vx;
      const s = ((x - corners[at]) * vz - (z - corners[at + 2]) * vx) / area;
      const t = ((z - corners[at + 2]) * ux - (x - corners[at]) * uz) / area;
      const inside = Math.min(s, t, 1 - s - t);
      if (!(inside > best)) continue;
      const y = corners[at + 1];
      best = inside;
      height = y + s * (corners[at + 4] - y) + t * (corners[at + 7] - y);
    }
    return height;
  }

  footingAt(polygon: number, x: number, z: number): Footing {
    return { polygon, position: [x, this.heightAt(polygon, x, z), z] };
  }

  /** Turns about the start of a wall, from polygon to polygon, until it meets the wall before. */
  #findCorner(wall: number): void {
    const { firstEdge, neighbour, owner, normalX, normalZ } = this;
    const fan = [wall];
    for (let edge = wall; ; fan.push(edge)) {
      const polygon = owner[edge];
      const before = edge > firstEdge[polygon] ? edge - 1 : firstEdge[polygon + 1] - 1;
      edge = neighbour[before] < 0 ? -1 : this.#edgeFrom(neighbour[before], wall);
      if (edge >= 0 && !fan.includes(edge)) continue;
      const turn = normalX[before] * normalZ[wall] - normalZ[before] * normalX[wall];
      const ahead = normalX[before] * normalX[wall] + normalZ[before] * normalZ[wall];
      if (turn > (ahead < 0 ? 1e-9 : -1e-9)) return;
      this.wallBefore[wall] = before;
      for (const member of fan) this.corner[member] = wall;
      return;
    }
  }

  /** A polygon's edge that starts where another does, or −1. */
  #edgeFrom(polygon: number, other: number): number {
    const { x, z } = this;
    for (let edge = this.firstEdge[polygon]; edge < this.firstEdge[polygon + 1]; edge++)
      if (hypot(x[edge] - x[other], z[edge] - z[other]) <= 2 * this.touch) return edge;
    return -1;
  }
}
