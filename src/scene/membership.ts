import type { System } from '../core/sim/system.js';

/**
 * Which copies an actor has. They count from 0 until a flock adds or removes some. Systems that
 * `regroup` keep their copies in the order of the ids, and this keeps them in step.
 */
export class Membership {
  readonly #declared: number;
  readonly #systems: ReadonlyMap<string, System>;
  /** Nothing while the ids are those that `count` gives. */
  #places: Map<number, number> | undefined;
  #ids: readonly number[] | undefined;

  constructor(declared: number, systems: ReadonlyMap<string, System>) {
    this.#declared = declared;
    this.#systems = systems;
  }

  /** What its systems follow, if that is not what `count` gives. */
  get ids(): readonly number[] | undefined {
    return this.#ids;
  }

  /** Where a system keeps a copy, or −1 if it has none. */
  placeIn(system: System, id: number): number {
    if (!system.regroup) return id;
    return this.#places ? (this.#places.get(id) ?? -1) : id < this.#declared ? id : -1;
  }

  /** Follows these ids, unless it does already. */
  update(ids: ArrayLike<number>): void {
    if (this.#followers().length && !this.#equals(ids, this.#ids)) this.regroup(ids);
  }

  /** With no ids, goes back to those that `count` gives. */
  regroup(given?: ArrayLike<number>): void {
    const followers = this.#followers();
    if (!followers.length) return;
    const ids = Array.from(given ?? new Array<number>(this.#declared).keys());
    const from = ids.map((id) => this.placeIn(followers[0], id));
    // A body starts in the clip that a later system chose for it.
    for (const system of followers.reverse()) system.regroup?.(from, ids);
    this.#ids = this.#equals(ids, undefined) ? undefined : ids;
    this.#places = this.#ids && new Map(ids.map((id, place) => [id, place]));
  }

  #followers(): System[] {
    return [...this.#systems.values()].filter((system) => system.regroup !== undefined);
  }

  #equals(ids: ArrayLike<number>, others: readonly number[] | undefined): boolean {
    if (ids.length !== (others?.length ?? this.#declared)) return false;
    for (let place = 0; place < ids.length; place++)
      if (ids[place] !== (others?.[place] ?? place)) return false;
    return true;
  }
}
