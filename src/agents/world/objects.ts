import type { Point } from '../../core/options/schema.js';
import { SpatialIndex } from '../../core/space/spatial-index.js';
import type { Terrain } from '../../nav/grid/cells.js';
import type { Grid } from '../../nav/grid/grid.js';
import { toVec3 } from '../../nav/mesh/geometry.js';
import { depthOf, groundDistance, groundPoint } from '../ground.js';
import type { ObjectKind } from '../species.js';
import type { Level } from './level.js';
import { extentOf, facingOf, slotPoint } from './slots.js';

/** A cell that an object makes solid, as it was without it, and whether that was an edit. */
export type Cover = readonly [
  column: number,
  row: number,
  terrain: Required<Terrain>,
  wasEdited?: boolean,
];

export interface ObjectState {
  readonly id: number;
  readonly kind: string;
  at: Point;
  /** For each slot, the agent that has reserved it, or −1. */
  readonly users: number[];
  /** The agent that carries it, or −1. */
  holder: number;
  usesLeft: number;
  covers: readonly Cover[];
  /** Whether it has left the place that it was made in. */
  moved: boolean;
}

export function slotCount({ slots, portable }: ObjectKind): number {
  return portable ? 1 : typeof slots === 'number' ? slots : slots.length;
}

/** The objects of a world: where they are, and who has booked them. */
export class Objects {
  readonly #grid: Grid | undefined;
  readonly #level: Level | undefined;
  readonly #kinds: ReadonlyMap<string, ObjectKind>;
  readonly #index: SpatialIndex;
  #all = new Map<number, ObjectState>();
  /** In the order of the index; nothing once that is out of date. */
  #indexed: ObjectState[] | undefined;
  #points = new Float64Array(0);

  constructor(
    kinds: ReadonlyMap<string, ObjectKind>,
    grid: Grid | undefined,
    level: Level | undefined,
    cellSize: number,
  ) {
    this.#level = level;
    this.#kinds = kinds;
    this.#grid = grid;
    this.#index = new SpatialIndex(cellSize);
  }

  get all(): ReadonlyMap<number, ObjectState> {
    return this.#all;
  }

  add(id: number, kind: ObjectKind, at: Point): void {
    const users = new Array<number>(slotCount(kind)).fill(-1);
    const object = {
      id,
      kind: kind.name,
      at,
      users,
      holder: -1,
      usesLeft: kind.uses,
      covers: [],
      moved: false,
    };
    this.#all.set(id, object);
    this.#cover(object);
    this.#indexed = undefined;
  }

  remove(object: ObjectState): void {
    this.#all.delete(object.id);
    this.#uncover(object);
    this.#indexed = undefined;
  }

  move(object: ObjectState, to: Point): void {
    this.#uncover(object);
    object.at = to;
    object.moved = true;
    this.#cover(object);
    this.#indexed = undefined;
  }

  /** Calls `visit` for each object within `radius`. It must not look for objects itself. */
  near(
    at: Point,
    radius: number,
    visit: (object: ObjectState, x: number, depth: number) => void,
  ): void {
    const indexed = (this.#indexed ??= this.#reindex());
    const total = indexed.length && this.#index.within(at[0], depthOf(at), 0, radius);
    for (let next = 0; next < total; next++) {
      const place = this.#index.found[next];
      visit(indexed[place], this.#points[2 * place], this.#points[2 * place + 1]);
    }
  }

  /** Where to stand for a slot: on open ground, on the object's side of any wall. */
  standingPlace(
    kind: ObjectKind,
    at: Point,
    slot: number,
    radius: number,
    home: Point,
    id: number = kind.first,
  ): Point {
    const point = slotPoint(kind, at, slot, radius, facingOf(kind, id));
    if (this.#level)
      return this.#level.spotFor(point, home, typeof kind.slots === 'number' ? at : point);
    const flat = [point[0], depthOf(point)] as const;
    const grid = this.#grid;
    const spot = grid?.nearest(flat, radius) ?? flat;
    // Slots that are spelled out may be meant to lie beyond a counter or a hatch.
    const meant = typeof kind.slots !== 'number' && groundDistance(spot, flat) === 0;
    if (!grid || meant || grid.canSee(at, spot)) return groundPoint(home, ...spot);
    const range = 2 * groundDistance(at, point) + grid.cellSize;
    return groundPoint(home, ...(grid.nearestInSight(flat, radius, at, range) ?? spot));
  }

  capture(): ObjectState[] {
    return [...this.#all.values()];
  }

  /** The grid must already be as it was saved. Then it is brought to suit the objects as they are. */
  apply(
    objects: readonly ObjectState[],
    gone: readonly ObjectState[],
    isReshaped: (kind: string) => boolean = () => false,
  ): void {
    this.#all = new Map(objects.map((object) => [object.id, object]));
    this.#indexed = undefined;
    this.#level?.mesh.ground.unblock();
    if (this.#level) return objects.forEach((object) => this.#cover(object));
    const misfits = objects.filter((object) => isReshaped(object.kind) || !this.#fits(object));
    const lifted = [...gone, ...misfits].filter(({ covers }) => covers.length);
    for (const object of lifted) this.#lift(object);
    for (const object of lifted.length ? objects : misfits) this.#cover(object);
  }

  /** Puts them in order of id. */
  sort(): void {
    this.#all = new Map([...this.#all].sort(([a], [b]) => a - b));
    this.#indexed = undefined;
  }

  #reindex(): ObjectState[] {
    const objects = this.capture();
    const points = (this.#points = new Float64Array(2 * objects.length));
    objects.forEach(({ at }, place) => {
      points[2 * place] = at[0];
      points[2 * place + 1] = depthOf(at);
    });
    this.#index.build(points, objects.length);
    return objects;
  }

  #sizeOf({ id, kind: name }: ObjectState): readonly number[] | undefined {
    const kind = this.#kinds.get(name);
    return kind && extentOf(kind, facingOf(kind, id));
  }

  /** The cells whose middles a solid object covers, and always the one that it stands in. */
  #footprint(object: ObjectState): [column: number, row: number][] {
    const [grid, size, { at }] = [this.#grid, this.#sizeOf(object), object];
    if (!grid || !size) return [];
    const [x, depth] = [at[0], depthOf(at)];
    const [across, along] = size.map((side) => Math.max(0, side - 1.001 * grid.cellSize) / 2);
    const [left, top] = grid.cellAt([x - across, depth - along]);
    const [right, bottom] = grid.cellAt([x + across, depth + along]);
    const cells: [number, number][] = [];
    for (let row = Math.max(0, top); row <= Math.min(bottom, grid.rows - 1); row++) {
      for (let column = Math.max(0, left); column <= Math.min(right, grid.columns - 1); column++)
        cells.push([column, row]);
    }
    return cells;
  }

  /** Whether the cells that it has made solid are those that it covers, less any opened since. */
  #fits(object: ObjectState): boolean {
    const grid = this.#grid;
    const unmet = new Set(object.covers.map(([column, row]) => `${column},${row}`));
    const isCovered = (cell: [number, number]): boolean =>
      unmet.delete(String(cell)) ||
      !grid ||
      grid.terrainAt(...cell).solid ||
      grid.isEdited(...cell);
    return this.#footprint(object).every(isCovered) && !unmet.size;
  }

  #cover(object: ObjectState): void {
    const grid = this.#grid;
    const size = this.#sizeOf(object);
    if (size) this.#level?.mesh.ground.block(object.id, toVec3(object.at), size);
    const covers: Cover[] = [];
    for (const [column, row] of this.#footprint(object)) {
      const terrain = grid?.terrainAt(column, row);
      if (!grid || !terrain || terrain.solid) continue;
      covers.push([column, row, terrain, grid.isEdited(column, row)]);
      grid.set(column, row, { ...terrain, solid: true });
    }
    if (covers.length) object.covers = [...object.covers, ...covers];
  }

  #lift(object: ObjectState): void {
    for (const [column, row, terrain] of object.covers) this.#grid?.set(column, row, terrain);
    object.covers = [];
  }

  #uncover(object: ObjectState): void {
    this.#level?.mesh.ground.unblock(object.id);
    if (!object.covers.length) return;
    this.#lift(object);
    // Another solid that overlaps it takes over the cells that they shared.
    for (const other of this.#all.values()) if (other !== object) this.#cover(other);
  }
}
