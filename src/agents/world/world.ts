import { clamp } from '../../core/math/scalar.js';
import type { Point } from '../../core/options/schema.js';
import { SpatialIndex } from '../../core/space/spatial-index.js';
import type { Corners } from '../../core/space/place.js';
import { Targets } from '../../core/space/target.js';
import type { Grid } from '../../nav/grid/grid.js';
import { PATIENCE } from '../act/talk.js';
import { depthOf, groundDistance, groundPoint, shifted } from '../ground.js';
import type { AgentContext, AgentEventType, Surroundings } from '../agent-context.js';
import type { Status } from '../select/behaviour.js';
import type { Memory } from '../sense/memory.js';
import type { Appearance } from '../extensions.js';
import { appearanceOf } from '../show/appearance.js';
import type { ObjectKind, Species } from '../species.js';
import { Appearances } from './appearances.js';
import { Clock, type ClockOptions } from './clock.js';
import type { Level } from './level.js';
import type { Locomotion } from './locomotion.js';
import { Objects, slotCount } from './objects.js';
import { Ownership } from './ownership.js';
import { facingOf, slotPoint } from './slots.js';

export interface WorldParts {
  readonly unit: number;
  readonly grid: Grid | undefined;
  readonly level: Level | undefined;
  /** Where agents roam: the lowest corner on the ground, then the highest. */
  readonly bounds: Corners;
  readonly objectKinds: ReadonlyMap<string, ObjectKind>;
  readonly species: readonly Species[];
  readonly bystanders: ReadonlySet<string>;
  readonly bodies: Locomotion;
  readonly clock: ClockOptions | undefined;
  report(id: number, type: AgentEventType, name: string, error?: unknown): void;
}

/** How things really stand, and the rules by which agents change that. */
export class World implements Surroundings {
  readonly unit: number;
  readonly grid: Grid | undefined;
  readonly level: Level | undefined;
  readonly objectKinds: ReadonlyMap<string, ObjectKind>;
  readonly bodies: Locomotion;
  readonly bystanders: ReadonlySet<string>;
  readonly objects: Objects;
  readonly appearances: Appearances;
  /** By id. */
  readonly minds: Map<number, AgentContext> = new Map();
  /** By body. */
  readonly occupants: (AgentContext | undefined)[] = [];
  time = 0;
  /** How far the time on display is through the last step. */
  fraction: () => number = () => 1;
  readonly clock: Clock;
  readonly ownership: Ownership;
  /** The kinds that the user's code moves. */
  readonly bodyKinds: ReadonlySet<string>;
  readonly targets: Targets = new Targets();
  readonly #parts: WorldParts;
  readonly #index: SpatialIndex;
  #indexed = false;

  constructor(parts: WorldParts) {
    this.#parts = parts;
    this.unit = parts.unit;
    this.grid = parts.grid;
    this.level = parts.level;
    this.objectKinds = parts.objectKinds;
    this.bodies = parts.bodies;
    this.bystanders = parts.bystanders;
    this.objects = new Objects(parts.objectKinds, parts.grid, parts.level, 4 * parts.unit);
    this.clock = new Clock(parts.clock ?? {}, () => this.time);
    const owned = new Set(parts.species.flatMap(({ options }) => options.owns ?? []));
    const property = [...parts.objectKinds.values()].filter(({ name }) => owned.has(name));
    this.ownership = new Ownership(this.minds, this.objects, property);
    this.bodyKinds = new Set(parts.species.flatMap(({ name, isBody }) => (isBody ? name : [])));
    this.appearances = new Appearances(parts.species.map(({ name }) => name));
    this.#index = new SpatialIndex(4 * parts.unit);
    for (const type of parts.level ? (['door', 'link'] as const) : []) {
      parts.bodies.crowd.on(type, ({ index, name }) => {
        const mind = this.occupants[index];
        if (mind) this.report(mind, type, name);
      });
    }
  }

  /** To be called whenever a body moves, comes or goes. */
  stir(): void {
    this.#indexed = false;
  }

  admit(mind: AgentContext): void {
    this.minds.set(mind.id, mind);
    this.occupants[mind.state.body] = mind;
    this.appearances.show(mind);
    this.stir();
  }

  /** Forgets every agent, and leaves their bodies to the caller. */
  empty(): void {
    this.minds.clear();
    this.occupants.length = 0;
    this.stir();
  }

  /** Puts the agents in order of id. */
  sort(): void {
    const minds = [...this.minds.values()].sort((a, b) => a.id - b.id);
    this.empty();
    for (const mind of minds) this.admit(mind);
  }

  dismiss(mind: AgentContext): void {
    this.release(mind);
    this.drop(mind);
    this.minds.delete(mind.id);
    this.occupants[mind.state.body] = undefined;
    this.bodies.remove(mind.state.body);
    this.ownership.deal();
    this.stir();
  }

  /** Calls `visit` for each agent within `radius`. It must not look for agents itself. */
  near(at: Point, radius: number, visit: (body: number, x: number, depth: number) => void): void {
    const index = this.#index;
    const positions = this.bodies.crowd.columns.position;
    if (!this.#indexed) index.build(positions, this.bodies.size);
    this.#indexed = true;
    const total = index.within(at[0], depthOf(at), 0, radius);
    for (let next = 0; next < total; next++) {
      const body = index.found[next];
      if (this.occupants[body]) visit(body, positions[2 * body], positions[2 * body + 1]);
    }
  }

  /** Whether no wall lies between two points. */
  clear(from: Point, to: Point): boolean {
    return this.bodies.isClear(from, to);
  }

  gap(from: Point, to: Point): number {
    return this.bodies.gap(from, to);
  }

  positionOf(mind: AgentContext): Point {
    return this.bodies.positionOf(mind);
  }

  walk(mind: AgentContext, to: Point, within: number): Status {
    return this.bodies.walk(mind, to, within);
  }

  openPlace(mind: AgentContext, to: Point, straight: boolean): Point | undefined {
    const [low, high] = this.#parts.bounds;
    const [x, depth] = [to[0], depthOf(to)];
    if (x < low[0] || x > high[0] || depth < low[1] || depth > high[1]) return undefined;
    if (this.level && straight) return this.level.straightTo(mind.at, to);
    if (this.level) {
      const floors = this.level.floorsAt(to);
      return floors[Math.floor(mind.random.next() * floors.length)];
    }
    const from = straight ? mind.at : to;
    return (this.grid?.canWalk(from, to, 0.9 * mind.species.radius) ?? true) ? to : undefined;
  }

  placeNear({ species, at }: AgentContext, point: Point): Point {
    const [low, high] = this.#parts.bounds;
    const flat = [
      clamp(point[0], low[0], high[0]),
      clamp(depthOf(point), low[1], high[1]),
    ] as const;
    if (this.level) return this.level.spotFor(groundPoint(point, ...flat), at);
    return groundPoint(point, ...(this.grid?.nearest(flat, species.radius) ?? flat));
  }

  wayTo(mind: AgentContext, to: Point, kind?: string): number {
    const { grid } = this;
    const { at, species } = mind;
    const straight = groundDistance(at, to);
    if (!grid) return straight + (this.level?.detour(at, to) ?? 0);
    const object = kind === undefined || grid.isOpen(to) ? undefined : this.objectKinds.get(kind);
    if (!object) return straight + grid.detour(at, to, species.radius);
    // What stands on solid ground is used from beside it.
    let least = Infinity;
    for (let slot = 0; slot < slotCount(object) && least > 0; slot++) {
      const spot = this.objects.standingPlace(object, to, slot, species.radius, at);
      least = Math.min(least, grid.detour(at, spot, species.radius));
    }
    return straight + least;
  }

  appearanceOf(mind: AgentContext): Appearance {
    return appearanceOf(mind, this.bodies, this.fraction());
  }

  velocityOf(id: number): Point | undefined {
    return this.minds.get(id)?.velocity;
  }

  placesOf(kind: string): Point[] {
    return this.objects.capture().flatMap((object) => (object.kind === kind ? [object.at] : []));
  }

  mayUse(mind: AgentContext, id: number, name: string): boolean {
    const kind = this.objectKinds.get(name);
    return !!kind && this.ownership.mayUse(mind, id, kind);
  }

  /** An object that is gone has room: only going to look shows that it is gone. */
  hasRoom(mind: AgentContext, id: number): boolean {
    const users = this.objects.all.get(id)?.users;
    return !users || users.includes(-1) || users.includes(mind.id);
  }

  reserve(mind: AgentContext, memory: Memory): Point | undefined {
    const kind = this.objectKinds.get(memory.kind);
    if (!kind || !this.hasRoom(mind, memory.id)) return undefined;
    const { state, species } = mind;
    if (state.booking?.id !== memory.id || this.gap(state.booking.of, memory.at) > 0) {
      this.release(mind);
      const users = this.objects.all.get(memory.id)?.users ?? [-1];
      const spotOf = (slot: number): Point =>
        this.objects.standingPlace(kind, memory.at, slot, species.radius, mind.at, memory.id);
      const gaps = users.map((user, slot) =>
        user < 0
          ? groundDistance(
              mind.at,
              slotPoint(kind, memory.at, slot, species.radius, facingOf(kind, memory.id)),
            ) +
            (this.grid?.detour(mind.at, spotOf(slot), species.radius) ??
              this.level?.detour(mind.at, spotOf(slot)) ??
              0)
          : Infinity,
      );
      const least = Math.min(...gaps);
      const slot = least < Infinity ? gaps.indexOf(least) : users.indexOf(-1);
      users[slot] = mind.id;
      state.booking = { id: memory.id, slot, of: memory.at, spot: spotOf(slot) };
    }
    return state.booking.spot;
  }

  release({ state }: AgentContext): void {
    const users = state.booking && this.objects.all.get(state.booking.id)?.users;
    if (users && state.booking) users[state.booking.slot] = -1;
    state.booking = null;
  }

  take(mind: AgentContext, id: number): boolean {
    const object = this.objects.all.get(id);
    const believed = mind.recall(id)?.at;
    if (!object || !believed || object.holder >= 0) return false;
    if (this.gap(object.at, believed) > mind.species.radius) return false;
    this.drop(mind);
    object.holder = mind.id;
    mind.state.holding = id;
    this.report(mind, 'take', object.kind);
    return true;
  }

  /** Keeps what an agent carries with it, and in its mind. */
  carry(mind: AgentContext): void {
    const object = this.objects.all.get(mind.state.holding);
    if (!object) {
      mind.state.holding = -1;
      return;
    }
    const { at } = mind;
    if (groundDistance(at, object.at) > 0) this.objects.move(object, at);
    mind.notice(object.id, object.kind, at, 'seen');
  }

  drop(mind: AgentContext, at?: Point): void {
    const object = this.objects.all.get(mind.state.holding);
    mind.state.holding = -1;
    if (!object) return;
    const { body } = mind.state;
    const ahead = 1.5 * mind.species.radius;
    const [x, depth] = [0, 1].map((axis) => ahead * this.bodies.facing(body, axis));
    const before = shifted(mind.at, x, depth);
    object.holder = -1;
    this.objects.move(object, at ?? this.openPlace(mind, before, true) ?? mind.at);
    mind.notice(object.id, object.kind, object.at, 'seen');
    this.report(mind, 'drop', object.kind);
  }

  wear(mind: AgentContext, id: number): void {
    const object = this.objects.all.get(id);
    if (!object || --object.usesLeft > 0) return;
    this.objects.remove(object);
    mind.forget(id);
    this.ownership.deal();
  }

  address(mind: AgentContext, id: number): boolean {
    const other = this.minds.get(id);
    const earshot = 1.5 * mind.species.faculties.sightRadius;
    if (!other || this.gap(mind.at, other.at) > earshot) return false;
    other.notice(mind.id, mind.kind, mind.at, 'told', false);
    if (other.state.intent.partner === mind.id) return true;
    other.state.invitation ??= { from: mind.id, until: this.time + PATIENCE / 2 };
    return false;
  }

  confide(mind: AgentContext, id: number): void {
    const other = this.minds.get(id);
    if (!other) return;
    for (const memory of mind.memories) {
      if (memory.how === 'heard' || !this.objectKinds.has(memory.kind)) continue;
      // Hearsay is as old as the sighting, and does not last for ever.
      const known = other.recall(memory.id);
      const until = Math.min(memory.until, this.time + other.species.memory.seconds);
      if (!known || known.time < memory.time) other.learn({ ...memory, how: 'told', until });
    }
  }

  /** A wall or a floor in the way halves how far a sound carries. */
  sound(name: string, at: Point, radius: number, by: number): void {
    const keenest = Math.max(...this.#parts.species.map(({ faculties }) => faculties.hearing));
    this.near(at, radius * keenest, (body, x, depth) => {
      const mind = this.occupants[body];
      if (!mind || mind.id === by) return;
      const { hearing } = mind.species.faculties;
      const ear = this.level ? mind.at : groundPoint(at, x, depth);
      const reach = radius * hearing * (this.clear(ear, at) ? 1 : 0.5);
      if (hearing && this.gap(ear, at) <= reach) mind.hear(name, at, by);
    });
  }

  report(mind: AgentContext, type: AgentEventType, name: string): void {
    this.#parts.report(mind.id, type, name);
  }

  fault(mind: AgentContext, error: unknown): void {
    this.#parts.report(mind.id, 'error', mind.action, error);
  }
}
