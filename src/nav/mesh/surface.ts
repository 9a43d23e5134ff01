import type * as Navcat from 'navcat';
import { hypot } from '../../core/maths.js';
import { distanceBetween } from '../navigator.js';
import type { MeshSettings } from './options.js';

/** A place in a level, in world units, with y up. */
export type Point3 = readonly [x: number, y: number, z: number];
export type Vector = [x: number, y: number, z: number];

/** A point on the mesh, and its polygon. */
export interface Footing {
  readonly polygon: number;
  readonly position: Vector;
}

export interface Attempt {
  readonly outcome: 'found' | 'spent' | 'exhausted';
  /** The way to the end, or as far toward it as the search got. */
  readonly points: Point3[];
}

/** The questions that are put to navcat about one mesh. */
export class Surface {
  readonly #navcat: typeof Navcat;
  readonly #mesh: Navcat.NavMesh;
  /** How far to the side of the mesh, and above or below it, a point still counts as on it. */
  readonly #aside: number;
  readonly #above: number;

  constructor(
    navcat: typeof Navcat,
    mesh: Navcat.NavMesh,
    { radius, cellSize, climb }: MeshSettings,
  ) {
    this.#navcat = navcat;
    this.#mesh = mesh;
    this.#aside = radius + 2 * cellSize;
    this.#above = Math.max(climb, 2 * cellSize);
  }

  /** Where a body at this place stands, if the mesh is under or just beside it. */
  standing(place: Vector): Footing | undefined {
    return this.around(place, hypot(this.#aside, this.#above)).find(({ position }) => {
      const [x, y, z] = position.map((value, axis) => value - place[axis]);
      return hypot(x, z) <= this.#aside && Math.abs(y) <= this.#above;
    });
  }

  /** The nearest point of each polygon that comes within `range`, nearest first. */
  around(place: Vector, range: number): Footing[] {
    const away = ({ position }: Footing): number => distanceBetween(position, place);
    return this.#polygonsNear(place, range)
      .map((polygon) => this.#closestOn(polygon, place))
      .filter((footing) => away(footing) <= range)
      .sort((a, b) => away(a) - away(b));
  }

  /** Whether a straight line between two points stays on the mesh. */
  joins(start: Footing, end: Footing): boolean {
    const { raycast, DEFAULT_QUERY_FILTER: filter } = this.#navcat;
    const { t, path } = raycast(this.#mesh, start.polygon, start.position, end.position, filter);
    if (t < 1 - 1e-6) return false;
    // A ray ignores height, so it may have ended on another storey.
    const last = this.#closestOn(path.at(-1) ?? start.polygon, end.position);
    return distanceBetween(last.position, end.position) <= this.#above;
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
    const corners = navcat.findStraightPath(mesh, start.position, end.position, path).path;
    const points = [start.position, ...corners.map(({ position }) => position)]
      .filter((point, at, all) => !at || distanceBetween(point, all[at - 1]) > 1e-9)
      .map((point): Point3 => [...point]);
    return {
      points,
      outcome: path.at(-1) === end.polygon ? 'found' : spent ? 'spent' : 'exhausted',
    };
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
