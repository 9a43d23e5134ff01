import { hypot } from '../../core/math/scalar.js';
import { add, distance, UP, type Vec3 } from '../../core/math/vec3.js';
import type { Point } from '../../core/options/schema.js';
import { distanceInPlan, toVec3 } from '../../nav/mesh/geometry.js';
import type { NavMesh } from '../../nav/mesh/mesh.js';
import type { Footing } from '../../nav/mesh/polygons.js';

/** As shares of a body's height. */
const EYES = 0.9;
const WAIST = 0.5;
/** Just clear of whatever a thing rests on. */
const RESTING = 0.05;
/** Detours are forgotten when there are this many. */
const MAX_DETOURS = 50_000;

/** What agents ask of a 3D level. Their places are where their feet are. */
export class Level {
  readonly mesh: NavMesh;
  readonly #height: number;
  readonly #climb: number;
  readonly #detours = new Map<string, number>();
  #detoursOf = -1;

  constructor(mesh: NavMesh) {
    this.mesh = mesh;
    ({ height: this.#height, climb: this.#climb } = mesh.ground.built.sizes);
  }

  /** Height counts only for what is out of a body's reach, as on another floor. */
  gap(from: Point, to: Point): number {
    const [a, b] = [toVec3(from), toVec3(to)];
    const rise = b[1] - a[1];
    const isInReach = rise >= -WAIST * this.#height && rise <= this.#height;
    return isInReach ? distanceInPlan(a, b) : distance(a, b);
  }

  eyeOf(feet: Point): Vec3 {
    return add(toVec3(feet), UP, EYES * this.#height);
  }

  /** Either a body's head shows, or its waist. */
  seesBody(eye: Vec3, feet: Vec3): boolean {
    return this.#shows(eye, feet, EYES) || this.#shows(eye, feet, WAIST);
  }

  /** A thing on the viewer's floor may be part of the level, as a bench is, and so hide its own place. */
  seesThing(eye: Vec3, at: Vec3): boolean {
    const isOnFloor = Math.abs(eye[1] - EYES * this.#height - at[1]) <= this.#climb;
    return this.#shows(eye, at, RESTING) || (isOnFloor && this.#shows(eye, at, WAIST));
  }

  /** Whether nothing lies between a body and a place, which may be another body's. */
  isClear(feet: Point, to: Point): boolean {
    const [eye, at] = [this.eyeOf(feet), toVec3(to)];
    if (this.seesThing(eye, at)) return true;
    return !!this.mesh.ground.queries.standing(at) && this.seesBody(eye, at);
  }

  /** Where a straight walk toward a place in plan ends, if it gets there. */
  straightTo(from: Point, to: Point): Vec3 | undefined {
    const { queries, doors } = this.mesh.ground;
    const start = queries.standing(toVec3(from));
    const [x, , z] = toVec3(to);
    if (!start) return undefined;
    const [fromX, , fromZ] = start.position;
    if (!queries.tracer.trace(start.polygon, fromX, fromZ, x, z, doors.shut)) return undefined;
    return queries.polygons.footingAt(queries.tracer.polygon, x, z).position;
  }

  /** The ground on each floor at a place in plan, from the top down. */
  floorsAt(point: Point): Vec3[] {
    const { floor } = this.mesh.ground.queries.polygons;
    const [x, , z] = toVec3(point);
    const floors: Vec3[] = [];
    for (let y = floor.bounds[1][1] + this.#climb + this.#height; ; y -= WAIST * this.#height) {
      y -= floor.raycast([x, y, z], [0, -1, 0]);
      if (!isFinite(y)) return floors;
      floors.push([x, y, z]);
    }
  }

  /** Where a body that sets out from one place stands to be at another, or as near as it can be. */
  spotFor(point: Point, from: Point, seen: Point = point): Vec3 {
    const start = this.mesh.ground.queries.under(toVec3(from));
    return (start && this.#spotFor(toVec3(point), start, toVec3(seen))) ?? toVec3(point);
  }

  /**
   * World units by which walls and floors lengthen the way to a place, or Infinity. It is measured
   * from the middle of a patch of ground, so that all on that patch share the answer.
   */
  detour(from: Point, to: Point): number {
    const { ground, surface } = this.mesh;
    const start = ground.queries.under(toVec3(from));
    if (!start) return Infinity;
    if (this.#detoursOf !== ground.changes || this.#detours.size > MAX_DETOURS)
      this.#detours.clear();
    this.#detoursOf = ground.changes;
    const side = this.#height;
    const [x, , z] = start.position.map((at) => (Math.floor(at / side) + 0.5) * side);
    const key = `${start.polygon} ${x} ${z} ${to.join()}`;
    let detour = this.#detours.get(key);
    if (detour !== undefined) return detour;
    const middle = ground.queries.nearestIn(start.polygon, x, z);
    const goal = toVec3(to);
    const spot = this.#spotFor(goal, middle, goal) ?? goal;
    const { status, length } = surface.findPath(middle.position, spot);
    const straight = hypot(spot[0] - middle.position[0], spot[2] - middle.position[2]);
    detour = status === 'found' ? Math.max(0, length - straight) : Infinity;
    this.#detours.set(key, detour);
    return detour;
  }

  /** The nearest ground may be the top of a table, the inside of a crate or the next room. */
  #spotFor(point: Vec3, start: Footing, seen: Vec3): Vec3 | undefined {
    const { queries } = this.mesh.ground;
    const leadsTo = (polygon: number): boolean => queries.islands.leads(start.polygon, polygon);
    const serves = (polygon: number, spot: Vec3): boolean =>
      leadsTo(polygon) &&
      this.gap(spot, point) === distanceInPlan(spot, point) &&
      this.seesThing(this.eyeOf(spot), seen);
    const there = queries.standing(point);
    if (
      there &&
      leadsTo(there.polygon) &&
      (distance(seen, point) === 0 || serves(there.polygon, there.position))
    )
      return there.position;
    // Open ground that no way leads to is not to be used from far off, as across a chasm.
    const range = (there ? 1.2 : 4) * this.#height;
    return (queries.nearest(point, range, serves) ?? queries.under(point))?.position;
  }

  #shows(eye: Vec3, base: Vec3, share: number): boolean {
    return this.mesh.ground.canSee(eye, add(base, UP, share * this.#height));
  }
}
