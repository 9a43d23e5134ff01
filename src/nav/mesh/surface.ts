import { hypot } from '../../core/math/scalar.js';
import { distance, type Vec3 } from '../../core/math/vec3.js';
import type { Point } from '../../core/options/schema.js';
import type { Path, PathOptions } from '../navigator.js';
import { NO_BUDGET } from '../path-options.js';
import type { Passage, Passageways, Surface, Walkers, WallListener } from '../surface.js';
import { toVec3 } from './geometry.js';
import type { Ground } from './ground.js';
import type { Footing } from './polygons.js';
import { findRoute } from './route.js';
import type { Stop } from './search.js';

/** In radii: how wide of a corner a walker aims, at best and if there is less room. */
const BERTHS = [0.5, 0.15];
/** Seconds to open a door. */
const OPENING = 0.6;
/** Seconds more for which a door stays open until someone has stepped into it. */
const STEPPING_IN = 2;

/** A navigation mesh as ground to walk on. Its routes lead through doors that are only shut. */
export class MeshSurface implements Surface, Passageways {
  readonly headroom: number;
  readonly passageways: Passageways = this;
  readonly #ground: Ground;

  constructor(ground: Ground) {
    this.#ground = ground;
    this.headroom = 0.9 * ground.built.sizes.height;
  }

  get version(): number {
    return this.#ground.version;
  }

  /** Only the turns, and each a little wide of its corner. */
  findPath(from: Point, to: Point, options: PathOptions = {}): Path<Vec3> {
    const { within = 0, partial = false, budget = NO_BUDGET } = options;
    const settings = { within, partial, budget };
    return findRoute(this.#ground.queries, toVec3(from), toVec3(to), settings, (stops) =>
      this.#widened(stops),
    );
  }

  canWalk(from: Point, to: Point): boolean {
    const { queries } = this.#ground;
    const start = queries.standing(toVec3(from));
    return !!start && (queries.isStraight(start, toVec3(to)) || !!this.linkBetween(from, to));
  }

  nearest(point: Point): Vec3 | undefined {
    return this.#ground.queries.under(toVec3(point))?.position;
  }

  pointAt(x: number, y: number, height: number): Vec3 {
    return [x, height, y];
  }

  canReach({ position, patch }: Walkers, id: number, to: Point): boolean {
    return this.#ground.queries.joins(
      patch[id],
      position[2 * id],
      position[2 * id + 1],
      toVec3(to),
    );
  }

  mayCut(): boolean {
    return true;
  }

  /** A body is a point here, and would not slide round a corner that it had yet to clear. */
  hasRounded(walkers: Walkers, id: number, next: Point): boolean {
    return this.canReach(walkers, id, next);
  }

  findWalls({ position, patch }: Walkers, id: number, reach: number, listener: WallListener): void {
    const { queries, doors } = this.#ground;
    const x = position[2 * id];
    queries.tracer.findWalls(patch[id], x, position[2 * id + 1], reach, listener, doors.shut);
  }

  hasRoomToward(walkers: Walkers, id: number, dx: number, dy: number): boolean {
    const { tracer } = this.#ground.queries;
    const [x, z, radius] = [
      walkers.position[2 * id],
      walkers.position[2 * id + 1],
      walkers.radius[id],
    ];
    const [toX, toZ] = [x + 1.5 * radius * dx, z + 1.5 * radius * dy];
    tracer.slide(walkers.patch[id], x, z, toX, toZ, this.#ground.doors.shut);
    return hypot(tracer.x - toX, tracer.z - toZ) <= radius / 2;
  }

  settle({ position, height, patch }: Walkers, id: number): void {
    const footing = this.#ground.queries.under([
      position[2 * id],
      height[id],
      position[2 * id + 1],
    ]);
    if (!footing) return;
    [position[2 * id], height[id], position[2 * id + 1]] = footing.position;
    patch[id] = footing.polygon;
  }

  move({ position, height, patch }: Walkers, id: number, dx: number, dy: number): void {
    const { tracer, polygons } = this.#ground.queries;
    const x = position[2 * id];
    const z = position[2 * id + 1];
    tracer.slide(patch[id], x, z, x + dx, z + dy, this.#ground.doors.shut);
    patch[id] = tracer.polygon;
    position[2 * id] = tracer.x;
    position[2 * id + 1] = tracer.z;
    height[id] = polygons.heightAt(tracer.polygon, tracer.x, tracer.z);
  }

  linkBetween(from: Point, to: Point): Passage | undefined {
    const { queries, links } = this.#ground;
    const isAt = ({ position }: Footing, point: Point): boolean =>
      distance(position, toVec3(point)) <= queries.polygons.touch;
    const leap = queries.leaps.find((each) => isAt(each.from, from) && isAt(each.to, to));
    if (!leap) return undefined;
    const { clip = leap.name, seconds, arc } = links[leap.name];
    return { type: 'link', name: leap.name, clip, seconds, arc };
  }

  get hasShutDoor(): boolean {
    return this.#ground.doors.states.includes('shut');
  }

  doorAhead(walkers: Walkers, id: number, dx: number, dy: number): Passage | undefined {
    const { queries, doors } = this.#ground;
    const { tracer, polygons } = queries;
    const x = walkers.position[2 * id];
    const z = walkers.position[2 * id + 1];
    if (tracer.trace(walkers.patch[id], x, z, x + dx, z + dy, doors.shut)) return undefined;
    const beyond = tracer.wall < 0 ? -1 : polygons.neighbour[tracer.wall];
    if (beyond < 0) return undefined;
    const { name, clip = 'open', seconds = OPENING } = doors.all[polygons.door[beyond]];
    return { type: 'door', name, clip, seconds };
  }

  openDoor(name: string): void {
    const { doors } = this.#ground;
    const door = doors.all.findIndex((each) => each.name === name);
    if (doors.states[door] !== 'shut') return;
    doors.set(door, 'open');
    doors.shutsIn[door] = (doors.all[door].shutsAfter ?? Infinity) + STEPPING_IN;
  }

  swingDoors({ patch, radius }: Walkers, seconds: number): void {
    const { doors, queries } = this.#ground;
    doors.shutsIn.forEach((left, door) => {
      if (left === Infinity) return;
      const isInUse = patch.some((at, id) => radius[id] && queries.polygons.door[at] === door);
      doors.shutsIn[door] = isInUse ? (doors.all[door].shutsAfter ?? 0) : left - seconds;
      if (doors.shutsIn[door] < 0) doors.set(door, 'shut');
    });
  }

  #widened(stops: readonly Stop[]): Vec3[] {
    const { queries, built } = this.#ground;
    const { tracer, polygons } = queries;
    const { normalX, normalZ, wallBefore } = polygons;
    const kept: Footing[] = [...stops];
    stops.forEach(({ corner, polygon, position: [x, , z] }, at) => {
      if (corner === undefined || at === stops.length - 1) return;
      const outX = normalX[corner] + normalX[wallBefore[corner]];
      const outZ = normalZ[corner] + normalZ[wallBefore[corner]];
      for (const berth of outX || outZ ? BERTHS : []) {
        const scale = (berth * built.sizes.radius) / hypot(outX, outZ);
        if (!tracer.trace(polygon, x, z, x + outX * scale, z + outZ * scale)) continue;
        const wide = polygons.footingAt(tracer.polygon, tracer.x, tracer.z);
        if (![at - 1, at + 1].every((end) => queries.isStraight(wide, kept[end].position)))
          continue;
        kept[at] = wide;
        return;
      }
    });
    return kept.map(({ position }) => position);
  }
}
