import { add, subtract, type Vec3 } from '../../core/math/vec3.js';
import { changesBetween, reapplyChanges } from '../../core/sim/option-changes.js';
import { hashData } from '../../core/sim/packing.js';
import type { Restoring } from '../../core/sim/restoring.js';
import type { SavedMesh } from '../surface.js';
import type { Built } from './baked.js';
import type { Zone } from './carve.js';
import { Doors } from './doors.js';
import type { DoorState, LinkOptions, NavMeshOptions } from './options.js';
import { Queries } from './queries.js';

/** The share of a line of sight, at each end, that does not count: an end may lie on a wall. */
const ENDS = 1e-6;

/** A mesh as it now stands: what was built, with its doors, links and obstacles. */
export class Ground {
  readonly built: Built;
  readonly doors: Doors;
  readonly links: Readonly<Record<string, LinkOptions>>;
  /** Rises whenever routes may have changed. */
  version = 0;
  readonly #obstacles = new Map<number, Zone>();
  #queries: Queries | undefined;
  #hash: string | undefined;

  constructor(built: Built, { doors = {}, links }: NavMeshOptions) {
    this.built = built;
    this.doors = new Doors(doors, built.sizes);
    this.links = { ...built.links, ...links };
  }

  get queries(): Queries {
    return (this.#queries ??= this.queriesWith(this.#zones()));
  }

  /** Rises whenever routes or sight may have changed. */
  get changes(): number {
    return this.version + this.doors.changes;
  }

  queriesWith(zones: readonly Zone[]): Queries {
    return new Queries(this.built.faces, zones, this.links, this.built.sizes);
  }

  setDoor(door: number, state: DoorState): void {
    if ((state === 'locked') !== (this.doors.states[door] === 'locked')) this.#changed();
    this.doors.set(door, state);
  }

  /** Takes away the ground under a box of a width and depth. `key` is for `unblock`. */
  block(key: number, [x, y, z]: Vec3, size: readonly number[]): void {
    const { radius, height, climb } = this.built.sizes;
    const [across, along] = size.map((side) => side / 2 + radius);
    const outline = [-1, 1, 1, -1].map((side, at): Vec3 => [
      x + side * across,
      y,
      z + (at < 2 ? -along : along),
    ]);
    this.#obstacles.set(key, { outline, low: y - 0.9 * height, high: y + climb });
    this.#changed();
  }

  /** With no key, every box goes. */
  unblock(key?: number): void {
    for (const each of key === undefined ? this.#obstacles.keys() : [key])
      if (this.#obstacles.delete(each)) this.#changed();
  }

  /** How many times `direction` leads to a triangle or a shut door, if at most `range` times. */
  raycast(from: Vec3, direction: Vec3, range: number): number {
    const toDoor = this.doors.raycast(from, direction);
    return Math.min(
      this.built.level.raycast(from, direction, range),
      toDoor > range ? Infinity : toDoor,
    );
  }

  canSee(from: Vec3, to: Vec3): boolean {
    if (!this.built.level.count) return this.#isOverGround(from, to);
    const line = subtract(to, from);
    return this.raycast(add(from, line, ENDS), line, 1 - 2 * ENDS) === Infinity;
  }

  capture(): SavedMesh {
    const { all, states, shutsIn } = this.doors;
    const now = Object.fromEntries(all.map(({ name }, door) => [name, states[door]]));
    return {
      map: this.#mapHash(),
      layout: hashData([this.#zones(), this.links]),
      doors: changesBetween(this.#authored(), now),
      shutsIn: Object.fromEntries(all.map(({ name }, door) => [name, shutsIn[door]])),
    };
  }

  /** Returns whether the polygons are now as they were in the save. */
  load(saved: SavedMesh | undefined, restoring: Restoring): boolean {
    const { doors } = this;
    if (!saved) restoring.note('fresh', 'the map');
    else if (saved.map !== this.#mapHash()) restoring.note('adjusted', 'the map is not as it was');
    const states = reapplyChanges(this.#authored(), saved?.doors ?? [], restoring);
    doors.all.forEach(({ name, shutsAfter }, door) => {
      this.setDoor(door, states[name]);
      const isAjar = shutsAfter !== undefined && states[name] === 'open';
      if (isAjar && saved && Object.hasOwn(saved.shutsIn, name))
        doors.shutsIn[door] = saved.shutsIn[name];
    });
    const { map, layout } = this.capture();
    return saved?.map === map && saved.layout === layout;
  }

  /** With no triangles to go by, every edge of the mesh is taken to be a wall. */
  #isOverGround(from: Vec3, to: Vec3): boolean {
    const [start, end] = [this.queries.under(from), this.queries.under(to)];
    return !!start && !!end && this.queries.isStraight(start, end.position, this.doors.shut);
  }

  #authored(): Record<string, DoorState> {
    return Object.fromEntries(this.doors.all.map(({ name, state }) => [name, state]));
  }

  #mapHash(): string {
    return (this.#hash ??= hashData(this.built.faces));
  }

  #zones(): Zone[] {
    const boxes = [...this.#obstacles].sort(([a], [b]) => a - b).map(([, zone]) => zone);
    return [...this.doors.all.map((_, door) => this.doors.zoneOf(door)), ...boxes];
  }

  #changed(): void {
    this.#queries = undefined;
    this.version++;
  }
}
