import { hypot, lerp } from '../../core/math/scalar.js';
import { distance, vec3, type Vec3 } from '../../core/math/vec3.js';
import { carve, type Zone } from './carve.js';
import type { Face } from './face.js';
import { crossing, distanceInPlan, partInPlan, simplifyHeights } from './geometry.js';
import { Islands } from './islands.js';
import type { Leap } from './links.js';
import type { LinkOptions, MeshSizes } from './options.js';
import { Polygons, type Footing } from './polygons.js';
import { Search, type Attempt } from './search.js';
import { Tracer } from './tracer.js';

/** The questions that are put to a mesh, with the doors and obstacles that it has at one time. */
export class Queries {
  readonly polygons: Polygons;
  readonly tracer: Tracer;
  readonly islands: Islands;
  /** Each way of each link that has ground at both ends. */
  readonly leaps: readonly Leap[];
  readonly #search: Search;
  /** How far to the side of the mesh, and above or below it, a point still counts as on it. */
  readonly #aside: number;
  readonly #above: number;
  /** How far a route may stray above or below the mesh. */
  readonly #sag: number;
  readonly #height: number;

  constructor(
    faces: readonly Face[],
    zones: readonly Zone[],
    links: Readonly<Record<string, LinkOptions>>,
    { radius, cellSize, climb, height }: MeshSizes,
  ) {
    this.#height = height;
    this.#aside = radius + 2 * cellSize;
    this.#above = Math.max(climb, 2 * cellSize);
    this.#sag = cellSize / 2;
    this.polygons = new Polygons(carve(faces, zones, cellSize / 100), cellSize / 1e5);
    this.tracer = new Tracer(this.polygons);
    this.leaps = Object.keys(links)
      .sort()
      .flatMap((name) => {
        const [from, to] = [links[name].from, links[name].to].map((end) => this.standing(end));
        if (!from || !to) return [];
        return [{ name, from, to }, ...(links[name].oneWay ? [] : [{ name, from: to, to: from }])];
      });
    this.islands = new Islands(this.polygons, this.leaps);
    this.#search = new Search(this.polygons, this.leaps);
  }

  /** Where a body at this place stands, if the mesh is under or just beside it. */
  standing(place: Vec3): Footing | undefined {
    const [aside, above] = [this.#aside, this.#above];
    const isNear = (_: number, point: Vec3): boolean =>
      distanceInPlan(point, place) <= aside && Math.abs(point[1] - place[1]) <= above;
    const near = this.nearest(place, hypot(aside, above), isNear);
    if (!near) return undefined;
    // On a slope, the nearest point is not the one straight below.
    const { tracer } = this;
    const [x, , z] = near.position;
    if (!tracer.trace(near.polygon, x, z, place[0], place[2])) return near;
    return this.polygons.footingAt(tracer.polygon, place[0], place[2]);
  }

  /** The ground of a body that may be jumping or given by its eyes: below it, or else the nearest. */
  under(place: Vec3): Footing | undefined {
    const isBelow = (_: number, point: Vec3): boolean =>
      point[1] <= place[1] + this.#above && distanceInPlan(point, place) <= this.#height / 2;
    return (
      this.standing(place) ??
      this.nearest(place, 1.5 * this.#height, isBelow) ??
      this.nearest(place, Infinity)
    );
  }

  /** A point of a polygon that is near a place in plan. */
  nearestIn(polygon: number, x: number, z: number): Footing {
    const { polygons } = this;
    const [first, end] = polygons.firstEdge.subarray(polygon);
    const [middleX, middleZ] = [polygons.x, polygons.z].map(
      (all) => all.subarray(first, end).reduce((sum, value) => sum + value) / (end - first),
    );
    let share = 1;
    for (let edge = first; edge < end; edge++) {
      const [inside, outside] = [
        polygons.depthOf(edge, middleX, middleZ),
        polygons.depthOf(edge, x, z),
      ];
      if (outside < 0) share = Math.min(share, inside / (inside - outside));
    }
    return polygons.footingAt(polygon, lerp(middleX, x, share), lerp(middleZ, z, share));
  }

  /** The nearest point within `range`, of those that `accept` lets by. */
  nearest(
    place: Vec3,
    range: number,
    accept?: (polygon: number, point: Vec3) => boolean,
  ): Footing | undefined {
    const { polygons } = this;
    const position = vec3();
    const filter =
      accept && ((at: number, point: Vec3): boolean => accept(polygons.polygonOf(at), point));
    if (polygons.floor.nearest(place, range, position, filter) === Infinity) return undefined;
    // Where a door or a box was cut in, a triangle may reach a hair beyond its polygon.
    const polygon = polygons.polygonOf(polygons.floor.hit);
    const [x, , z] = position;
    return polygons.holds(polygon, x, z) ? { polygon, position } : this.nearestIn(polygon, x, z);
  }

  /** Whether a line that is straight in plan stays on the mesh, and ends on the storey of `to`. */
  joins(polygon: number, x: number, z: number, to: Vec3, shut?: Uint8Array): boolean {
    const { tracer } = this;
    if (!tracer.trace(polygon, x, z, to[0], to[2], shut)) return false;
    return Math.abs(this.polygons.heightAt(tracer.polygon, to[0], to[2]) - to[1]) <= this.#above;
  }

  isStraight({ polygon, position }: Footing, to: Vec3, shut?: Uint8Array): boolean {
    return this.joins(polygon, position[0], position[2], to, shut);
  }

  /** The ends of a leg, and between them the points where the ground rises or falls. */
  drape(start: Footing, to: Vec3): Vec3[] {
    const { polygons } = this;
    const { visits } = this.tracer;
    const from = start.position;
    this.isStraight(start, to);
    const cuts = [...visits.polygons.subarray(0, visits.count)]
      .flatMap((polygon) => polygons.trianglesOf(polygon))
      .flatMap((corners) =>
        corners.map((a, at) => crossing(from, to, a, corners[(at + 1) % 3], polygons.touch)),
      )
      .filter((cut) => cut !== undefined)
      .filter(
        (cut) => Math.min(distanceInPlan(cut, from), distanceInPlan(cut, to)) > this.#sag / 50,
      )
      .sort((a, b) => partInPlan(from, to, a) - partInPlan(from, to, b));
    return simplifyHeights([from, ...cuts, to], this.#sag);
  }

  search(start: Footing, end: Footing, budget: number): Attempt {
    if (!this.islands.leads(start.polygon, end.polygon))
      return { outcome: 'exhausted', stops: [start] };
    const { outcome, stops }: Attempt = this.isStraight(start, end.position)
      ? { outcome: 'found', stops: [start, end] }
      : this.#search.run(start, end, budget);
    // A link is known by its very ends, so they stay however short the walk to them.
    const isMoved = (at: number): boolean =>
      distance(stops[at].position, stops[at - 1].position) > this.polygons.touch;
    return {
      outcome,
      stops: stops.filter((stop, at) => !at || isMoved(at) || (stop.link ?? stops[at + 1]?.link)),
    };
  }
}
