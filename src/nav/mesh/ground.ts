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
  #obstacles: readonly Zone[] = [];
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

  queriesWith(zones: readonly Zone[]): Queries {
    return new Queries(this.built.faces, zones, this.links, this.built.sizes);
  }

  setDoor(door: number, state: DoorState): void {
    if ((state === 'locked') !== (this.doors.states[door] === 'locked')) this.#changed();
    this.doors.set(door, state);
  }

  /** Makes these the only obstacles: boxes that stand on the ground, with their widths and depths. */
  setObstacles(boxes: readonly (readonly [at: Vec3, size: readonly number[]])[]): void {
    const { radius, height, climb } = this.built.sizes;
    const obstacles = boxes.map(([[x, y, z], size]): Zone => {
      const [across, along] = size.map((side) => side / 2 + radius);
      const outline = [-1, 1, 1, -1].map((side, at): Vec3 => [
        x + side * across,
        y,
        z + (at < 2 ? -along : along),
      ]);
      return { outline, low: y - 0.9 * height, high: y + climb };
    });
    if (JSON.stringify(obstacles) !== JSON.stringify(this.#obstacles)) this.#changed();
    this.#obstacles = obstacles;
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

  #authored(): Record<string, DoorState> {
    return Object.fromEntries(this.doors.all.map(({ name, state }) => [name, state]));
  }

  #mapHash(): string {
    return (this.#hash ??= hashData(this.built.faces));
  }

  #zones(): Zone[] {
    return [...this.doors.all.map((_, door) => this.doors.zoneOf(door)), ...this.#obstacles];
  }

  #changed(): void {
    this.#queries = undefined;
    this.version++;
  }
}
