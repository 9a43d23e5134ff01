import type * as Navcat from 'navcat';
import { hypot } from '../../core/math/scalar.js';
import { distanceBetween } from '../navigator.js';
import {
  crossing,
  distanceInPlan,
  nearestOnTriangle,
  partInPlan,
  simplifyHeights,
} from './geometry.js';
import type { Point3, Triangle, Vector } from './geometry.js';
import type { MeshSettings } from './options.js';

/** A point on the mesh, and its polygon. */
export interface Footing {
  readonly polygon: number;
  readonly position: Vector;
}

export interface Attempt {
  readonly outcome: 'found' | 'spent' | 'exhausted';
  /** The way to the end, or as far toward it as the search got: its start, turns and end. */
  readonly corners: Point3[];
}

/** The questions that are put to navcat about one mesh. */
export class Surface {
  readonly #navcat: typeof Navcat;
  readonly #mesh: Navcat.NavMesh;
  /** How far to the side of the mesh, and above or below it, a point still counts as on it. */
  readonly #aside: number;
  readonly #above: number;
  /** How far a route may stray above or below the mesh. */
  readonly #sag: number;
  /** A line that passes this near to an edge touches it. */
  readonly #touch: number;

  constructor(
    navcat: typeof Navcat,
    mesh: Navcat.NavMesh,
    { radius, cellSize, climb }: MeshSettings,
  ) {
    this.#navcat = navcat;
    this.#mesh = mesh;
    this.#aside = radius + 2 * cellSize;
    this.#above = Math.max(climb, 2 * cellSize);
    this.#sag = cellSize / 2;
    this.#touch = cellSize / 100;
  }

  /** Where a body at this place stands, if the mesh is under or just beside it. */
  standing(place: Vector): Footing | undefined {
    const away = ({ position }: Footing): number => distanceBetween(position, place);
    return this.#polygonsNear(place, hypot(this.#aside, this.#above))
      .map((polygon) => this.#closestOn(polygon, place))
      .filter(
        ({ position }) =>
          distanceInPlan(position, place) <= this.#aside &&
          Math.abs(position[1] - place[1]) <= this.#above,
      )
      .sort((a, b) => away(a) - away(b))[0];
  }

  /** The nearest point within `range`; with `from`, the nearest that a way leads to from there. */
  nearest(place: Vector, range: number, from?: Footing): Footing | undefined {
    const reached = from && this.#spread(from.polygon, () => true);
    let nearest: Footing | undefined;
    let least = Infinity;
    for (const polygon of this.#polygonsNear(place, range)) {
      if (reached && !reached.has(polygon)) continue;
      for (const triangle of this.#trianglesOf(polygon)) {
        const position = nearestOnTriangle(triangle, place);
        const distance = distanceBetween(position, place);
        if (distance <= range && distance < least)
          [nearest, least] = [{ polygon, position }, distance];
      }
    }
    return nearest;
  }

  /** Whether a line between two points, straight in plan, stays on the mesh. */
  joins(start: Footing, end: Footing): boolean {
    return this.#polygonsUnder(start, end.position).length > 0;
  }

  /** The ends of a leg, and between them the points where the ground rises or falls. */
  drape(from: Point3, to: Point3): Point3[] {
    const start = this.standing([...from]);
    // A jump along one of navcat's off-mesh links has no ground under it.
    const triangles = (start ? this.#polygonsUnder(start, [...to]) : []).flatMap((polygon) =>
      this.#trianglesOf(polygon),
    );
    const cuts = triangles
      .flatMap((corners) =>
        corners.map((a, at) => crossing(from, to, a, corners[(at + 1) % 3], this.#touch / 1000)),
      )
      .filter((cut) => cut !== undefined)
      .filter((cut) => Math.min(distanceInPlan(cut, from), distanceInPlan(cut, to)) > this.#touch)
      .sort((a, b) => partInPlan(from, to, a) - partInPlan(from, to, b));
    return simplifyHeights([from, ...cuts, to], this.#sag);
  }

  search(start: Footing, end: Footing, budget: number): Attempt {
    const navcat = this.#navcat;
    const mesh = this.#mesh;
    const query = navcat.createSlicedNodePathQuery();
    const ends = [start.polygon, end.polygon, start.position, end.position] as const;
    navcat.initSlicedFindNodePath(mesh, query, ...ends, navcat.DEFAULT_QUERY_FILTER);
    navcat.updateSlicedFindNodePath(mesh, query, budget);
    const spent = query.status & navcat.SlicedFindNodePathStatusFlags.IN_PROGRESS;
    const { path } = navcat.finalizeSlicedFindNodePath(mesh, query);
    const last = path.at(-1) ?? start.polygon;
    const stop = last === end.polygon ? end : this.#closestOn(last, end.position);
    const turns = navcat.findStraightPath(mesh, start.position, stop.position, path).path;
    // navcat's own ends take their heights from a polygon's rough outline.
    const corners = [
      start.position,
      ...turns.slice(1, -1).map(({ position }) => position),
      stop.position,
    ]
      .filter((point, at, all) => !at || distanceBetween(point, all[at - 1]) > 1e-9)
      .map((point): Point3 => [...point]);
    return {
      corners,
      outcome: last === end.polygon ? 'found' : spent ? 'spent' : 'exhausted',
    };
  }

  /** Each node that links which `pass` lead to, nearest first, with the node before it. */
  #spread(
    first: number,
    pass: (link: Navcat.NavMeshLink) => boolean,
  ): Map<number, number | undefined> {
    const { getNodeByRef, DEFAULT_QUERY_FILTER: filter } = this.#navcat;
    const mesh = this.#mesh;
    const before = new Map<number, number | undefined>([[first, undefined]]);
    for (const node of before.keys()) {
      for (const link of getNodeByRef(mesh, node).links.map((index) => mesh.links[index])) {
        const next = link.toNodeRef;
        if (!before.has(next) && filter.passFilter(next, mesh) && pass(link))
          before.set(next, node);
      }
    }
    return before;
  }

  /**
   * The polygons that a line crosses, or none if it leaves the mesh. navcat's ray is no use here:
   * it stops at a corner that it only touches, as every leg of a route does.
   */
  #polygonsUnder(start: Footing, to: Vector): number[] {
    const { getNodeRefType, getPortalPoints, NodeType } = this.#navcat;
    const left: Vector = [0, 0, 0];
    const right: Vector = [0, 0, 0];
    const before = this.#spread(
      start.polygon,
      ({ fromNodeRef, toNodeRef }) =>
        getNodeRefType(toNodeRef) === NodeType.POLY &&
        getPortalPoints(this.#mesh, fromNodeRef, toNodeRef, left, right) &&
        crossing(start.position, to, left, right, this.#touch) !== undefined,
    );
    const last = [...before.keys()].find((polygon) => {
      const { position } = this.#closestOn(polygon, to);
      // The line may have ended on another storey.
      return (
        distanceInPlan(position, to) <= this.#touch && Math.abs(position[1] - to[1]) <= this.#above
      );
    });
    const polygons: number[] = [];
    for (let at = last; at !== undefined; at = before.get(at)) polygons.push(at);
    return polygons;
  }

  /** The triangles that give a polygon its heights. */
  #trianglesOf(polygon: number): Triangle[] {
    const { tile, poly, polyIndex } = this.#navcat.getTileAndPolyByRef(polygon, this.#mesh);
    if (!tile || !poly) return [];
    const detail = tile.detailMeshes?.[polyIndex] as Navcat.NavMeshPolyDetail | undefined;
    const sides = poly.vertices.length;
    const vertex = (index: number): Point3 => {
      const [all, at] =
        index < sides || !detail
          ? [tile.vertices, poly.vertices[index]]
          : [tile.detailVertices, detail.verticesBase + index - sides];
      return [all[3 * at], all[3 * at + 1], all[3 * at + 2]];
    };
    return Array.from({ length: detail?.trianglesCount ?? sides - 2 }, (_, at): Triangle => {
      if (!detail) return [vertex(0), vertex(at + 1), vertex(at + 2)];
      const first = 4 * (detail.trianglesBase + at);
      const [a, b, c] = tile.detailTriangles.slice(first, first + 3);
      return [vertex(a), vertex(b), vertex(c)];
    });
  }

  /** navcat walks every tile position in a box, so the box is cut to each real tile instead. */
  #polygonsNear(place: Vector, range: number): number[] {
    const { queryPolygonsInTile, DEFAULT_QUERY_FILTER: filter } = this.#navcat;
    const polygons: number[] = [];
    for (const tile of Object.values(this.#mesh.tiles)) {
      const low = place.map((value, axis) =>
        Math.max(value - range, tile.bounds[axis] - this.#above),
      );
      const high = place.map((value, axis) =>
        Math.min(value + range, tile.bounds[axis + 3] + this.#above),
      );
      if (!low.every((value, axis) => value <= high[axis])) continue;
      queryPolygonsInTile(
        polygons,
        this.#mesh,
        tile,
        [...(low as Vector), ...(high as Vector)],
        filter,
      );
    }
    return polygons;
  }

  #closestOn(polygon: number, place: Vector): Footing {
    const result = this.#navcat.createGetClosestPointOnPolyResult();
    return {
      polygon,
      position: this.#navcat.getClosestPointOnPoly(result, this.#mesh, polygon, place).position,
    };
  }
}
