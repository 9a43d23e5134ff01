import { formatPath, type OptionPath } from '../core/error.js';
import { hashText } from '../core/math/hash.js';
import { deriveSeed } from '../core/math/random.js';
import type { Point } from '../core/options/schema.js';
import { hashData } from '../core/sim/packing.js';
import { invalidSave } from '../core/sim/snapshot.js';
import { unknownName } from '../core/options/suggest.js';
import { createCrowd } from '../nav/crowd/crowd.js';
import { spawnAgent, seedMemory } from './spawn.js';
import type { Sense } from './extensions.js';
import { AgentContext } from './agent-context.js';
import type { Settings } from './options.js';
import type { Behaviour } from './select/behaviour.js';
import { Compiler, type Library } from './select/compile.js';
import type { Node } from './select/node.js';
import { checkNames, toObjectKind, toSpecies, type Faculties, type Species } from './species.js';
import type { AgentState } from './state.js';
import { think, type Brain } from './think.js';
import { Locomotion, type SavedBodies } from './world/locomotion.js';
import { layOut, type Layout } from './world/layout.js';
import type { ObjectState } from './world/objects.js';
import { Scatter } from './world/scatter.js';
import { World, type WorldParts } from './world/world.js';

export interface SavedPopulation {
  /** Stands for the kinds and their behaviours, which saved progress must fit. */
  readonly fingerprint: string;
  readonly nextId: number;
  readonly faculties: Readonly<Record<string, Faculties>>;
  readonly agents: readonly AgentState[];
  readonly objects: readonly ObjectState[];
  readonly bodies: SavedBodies;
  readonly pointer: Point | null;
}

/** The values of every `say` and `hears`, at any depth. */
function soundsIn(data: unknown): string[] {
  if (typeof data !== 'object' || !data) return [];
  return Object.entries(data).flatMap(([key, value]: [string, unknown]) =>
    (key === 'say' || key === 'hears') && typeof value === 'string' ? [value] : soundsIn(value),
  );
}

/** The kinds of a world, and the agents and objects of each. */
export class Population implements Brain {
  readonly layout: Layout;
  readonly world: World;
  readonly species: ReadonlyMap<string, Species>;
  readonly senses: ReadonlyMap<string, Sense>;
  readonly #settings: Settings;
  readonly #library: Library;
  readonly #behaviours = new Map<Species, Node>();
  readonly #orders = new WeakMap<object, Node>();
  readonly #fingerprint: string;
  #nextId = 0;

  constructor(settings: Settings, report: WorldParts['report']) {
    const { agents, objects = {}, stepsPerSecond, limits } = (this.#settings = settings);
    const layout = (this.layout = layOut(settings));
    const { unit, grid } = layout;
    const kinds = Object.entries(agents).map(([name, kind]) => toSpecies(name, kind, unit));
    const objectKinds = new Map(
      Object.entries(objects).map(([name, kind]) => [name, toObjectKind(name, kind)]),
    );
    this.species = new Map(kinds.map((kind) => [kind.name, kind]));
    this.senses = new Map(Object.entries(settings.senses ?? {}));
    this.#library = {
      dimensions: layout.dimensions,
      agentKinds: Object.keys(agents),
      objectKinds,
      talkers: new Set(kinds.filter(({ talk }) => talk).map(({ name }) => name)),
      sounds: kinds.flatMap(({ options, events }) => [
        ...soundsIn(options.behaviour),
        ...events.keys(),
      ]),
      actions: new Map(Object.entries(settings.actions ?? {})),
      selectors: new Map(Object.entries(settings.selectors ?? {})),
    };
    for (const kind of kinds) this.#compile(kind);
    const needs = [...new Set(kinds.flatMap((kind) => [...kind.needs.keys()]))];
    for (const [name, { satisfies }] of kinds.length ? Object.entries(objects) : []) {
      checkNames('need', satisfies, needs, ['objects', name, 'satisfies']);
    }
    this.#fingerprint = hashData([
      kinds.map(({ name, options, needs }) => [name, options.behaviour, [...needs.keys()]]),
      [...objectKinds.values()].map(({ name, slots, satisfies }) => [name, slots, satisfies]),
    ]);
    const scale = { radius: 0.3 * unit, speed: 1.4 * unit };
    const bodies = new Locomotion(createCrowd({ grid, stepsPerSecond, limits, ...scale }));
    this.world = new World({ ...layout, objectKinds, species: kinds, bodies, report });
    this.#populate();
  }

  behaviourOf({ species }: AgentContext): Node {
    return this.#behaviours.get(species) as Node;
  }

  orderOf({ state: { order }, species }: AgentContext): Node | undefined {
    if (!order) return undefined;
    const node =
      this.#orders.get(order) ?? this.toOrder(species, JSON.parse(order.behaviour) as Behaviour);
    this.#orders.set(order, node);
    return node;
  }

  toOrder(species: Species, behaviour: Behaviour): Node {
    const sounds = [...this.#library.sounds, ...soundsIn(behaviour)];
    return new Compiler(species, { ...this.#library, sounds }).node(behaviour, ['order']);
  }

  /** Adds an agent or an object, and returns its id. */
  add(kind: string, at: Point, steps: number): number {
    const { objectKinds } = this.world;
    if (!this.species.has(kind) && !objectKinds.has(kind)) {
      throw unknownName('kind', kind, [...this.species.keys(), ...objectKinds.keys()]);
    }
    const id = this.#nextId++;
    this.#place(id, kind, at, deriveSeed(this.#settings.seed, 'added', id), steps);
    const mind = this.world.minds.get(id);
    if (mind) seedMemory([mind], this.world);
    return id;
  }

  /** Gives each agent whose turn it is a thought, then moves them all. */
  step(steps: number, seconds: number): void {
    const { world } = this;
    const { bodies, occupants } = world;
    for (let body = 0; body < bodies.size; body++) {
      if (bodies.nextThought(body) > steps) continue;
      const mind = occupants[body] as AgentContext;
      bodies.schedule(body, steps + this.#period(mind.species));
      think(mind, world, this);
    }
    bodies.step(seconds);
    world.stir();
  }

  capture(): SavedPopulation {
    const { minds, objects, bodies, pointer } = this.world;
    const kinds = [...this.species.values()];
    return {
      fingerprint: this.#fingerprint,
      nextId: this.#nextId,
      faculties: Object.fromEntries(kinds.map(({ name, faculties }) => [name, faculties])),
      agents: [...minds.values()].map(({ state }) => state),
      objects: objects.capture(),
      bodies: bodies.capture(),
      pointer,
    };
  }

  apply(saved: SavedPopulation): void {
    if (saved.fingerprint !== this.#fingerprint) {
      throw invalidSave('the save is of other kinds of agent or object, or of other behaviours');
    }
    const { world } = this;
    world.bodies.apply(saved.bodies);
    world.objects.apply(saved.objects);
    world.pointer = saved.pointer;
    this.#nextId = saved.nextId;
    for (const kind of this.species.values()) kind.faculties = saved.faculties[kind.name];
    const before = new Map(world.minds);
    world.minds.clear();
    world.occupants.length = 0;
    for (const state of saved.agents) {
      const species = this.species.get(state.kind) as Species;
      // Keeps alive the views that users hold.
      const old = before.get(state.id);
      world.admit(
        old?.species === species ? old.adopt(state) : new AgentContext(state, species, world),
      );
    }
    world.stir();
  }

  #period({ reaction }: Species): number {
    return Math.max(1, Math.round(reaction * this.#settings.stepsPerSecond));
  }

  #compile(species: Species): void {
    const { behaviour = 'drives', knows = [] } = species.options;
    const { objectKinds } = this.#library;
    const path: OptionPath = ['agents', species.name];
    knows.forEach((kind, index) => {
      if (objectKinds.has(kind)) return;
      const place = { path: [...path, 'knows', index] };
      throw unknownName('kind of object', kind, objectKinds.keys(), place);
    });
    const compiler = new Compiler(species, this.#library);
    this.#behaviours.set(species, compiler.node(behaviour, [...path, 'behaviour']));
  }

  #place(id: number, kind: string, at: Point, seed: string, steps: number): void {
    const { world } = this;
    const [species, objectKind] = [this.species.get(kind), world.objectKinds.get(kind)];
    if (objectKind) world.objects.add(id, objectKind, at);
    if (!species) return;
    const mind = spawnAgent(id, species, at, seed, world);
    world.admit(mind);
    // Thoughts are spread over the steps, so that no step is slow and nobody acts in unison.
    world.bodies.schedule(mind.state.body, steps + 1 + (hashText(seed) % this.#period(species)));
  }

  /** Agents take the first ids, but objects are placed first, since they may be solid. */
  #populate(): void {
    const scatter = new Scatter(this.layout);
    const all = [...this.layout.stock].flatMap(([kind, { points, count }]) =>
      Array.from({ length: count }, (_, index) => {
        const seed = deriveSeed(this.#settings.seed, formatPath([kind, index]));
        return { id: this.#nextId++, kind, seed, at: points[index] ?? scatter.place(seed) };
      }),
    );
    for (const agents of [false, true]) {
      for (const { id, kind, at, seed } of all) {
        if (this.species.has(kind) === agents) this.#place(id, kind, at, seed, 0);
      }
    }
    seedMemory([...this.world.minds.values()], this.world);
  }
}
