/** Turns the ids and places of a save into those of a world that may have been edited. */
import type { Point } from '../../core/options/schema.js';
import { rescale, rescalingBetween, UNSCALED, type Rescaling } from '../../nav/grid/saved-grid.js';
import { depthOf } from '../ground.js';
import type { Population } from '../population.js';
import { groundOf, rangeOf, type IdRange, type SavedWorld } from './saved-world.js';

export function isClose(a: number, b: number): boolean {
  return Math.abs(a - b) <= 1e-9 * Math.max(Math.abs(a), Math.abs(b));
}

/** With no map, cells are those of a stage, which has been resized if the bounds grew with them. */
function rescalingOf({ ground: old, bodies }: SavedWorld, population: Population): Rescaling {
  const now = groundOf(population);
  const [savedGrid, { grid }] = [bodies.crowd.grid, population.layout];
  if (old.mapped && now.mapped && savedGrid && grid) return rescalingBetween(savedGrid, grid);
  if (population.layout.mesh) return UNSCALED;
  const scale = now.unit / old.unit;
  const [was, is] = [old, now].map(({ bounds: [low, high] }) => high[1] - low[1]);
  const isResized = old.dimensions !== now.dimensions || isClose(was * scale, is);
  return isResized && scale !== 1 ? { ...UNSCALED, scale } : UNSCALED;
}

export class Translation {
  readonly rescaling: Rescaling;
  /** The first id that neither the save nor the options have used. */
  nextId: number;
  /** Things added while running whose ids the options have since taken: the old id, and the new. */
  readonly renumbered: Map<number, number> = new Map();
  readonly #dimensions: 2 | 3;
  /** For those that the options made. A thing that they no longer make has no new id. */
  readonly #stock = new Map<number, number | undefined>();
  readonly #firstFree: number;
  readonly #gone = new Set<number>();

  /** `things` are the saved agents and objects, and whether each one's kind is still there. */
  constructor(
    saved: SavedWorld,
    population: Population,
    things: readonly (readonly [id: number, hasKind: boolean])[],
  ) {
    this.rescaling = rescalingOf(saved, population);
    this.#dimensions = population.layout.dimensions;
    this.#firstFree = population.births.length;
    this.nextId = Math.max(saved.nextId, this.#firstFree);
    const match = (
      ranges: Readonly<Record<string, IdRange>>,
      kinds: ReadonlyMap<string, unknown>,
    ): void => {
      for (const [kind, old] of Object.entries(ranges)) {
        const { first, count } = rangeOf(population, kind);
        for (let copy = 0; copy < old.count; copy++)
          this.#stock.set(
            old.first + copy,
            kinds.has(kind) && copy < count ? first + copy : undefined,
          );
      }
    };
    match(saved.species, population.species);
    match(saved.objectKinds, population.world.objectKinds);
    for (const [id, hasKind] of things) {
      if (this.#stock.has(id)) continue;
      if (!hasKind) this.#gone.add(id);
      else if (id < this.#firstFree) this.renumbered.set(id, this.nextId++);
    }
  }

  /** Nothing for a thing that the edit took away. −1, for nobody, stays as it is. */
  id(id: number): number | undefined {
    if (id < 0) return id;
    if (this.#stock.has(id)) return this.#stock.get(id);
    return id < this.#firstFree || this.#gone.has(id) ? this.renumbered.get(id) : id;
  }

  point(point: Point): Point {
    if (this.rescaling === UNSCALED && point.length === this.#dimensions) return point;
    const [x, depth] = rescale(this.rescaling, point[0], depthOf(point));
    return this.#dimensions === 3 ? [x, point.length === 3 ? point[1] : 0, depth] : [x, depth];
  }
}
