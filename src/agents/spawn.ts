import { TAU } from '../core/math/scalar.js';
import { Random } from '../core/math/random.js';
import type { Point } from '../core/options/schema.js';
import { SpatialIndex } from '../core/space/spatial-index.js';
import { createHeart, restingMood } from './emotion/emotion-state.js';
import { TRAITS, type Personality } from './emotion/names.js';
import { depthOf, groundDistance, groundPoint } from './ground.js';
import { AgentContext } from './agent-context.js';
import { toTrace } from './sense/memory.js';
import { toRange, type Species } from './species.js';
import { AT_REST, type AgentState } from './state.js';
import type { ObjectState } from './world/objects.js';
import type { World } from './world/world.js';

/** Makes an agent. Each thing about it is drawn from a stream of its own, under `seed`. */
export function spawnAgent(
  id: number,
  species: Species,
  at: Point,
  seed: string,
  world: World,
): AgentContext {
  const { options, needs } = species;
  const random = new Random(seed, 'life');
  const draws = new Random(seed, 'nature');
  const personality = Object.fromEntries(
    TRAITS.map((trait) => {
      return [trait, draws.between(...toRange(options.personality?.[trait] ?? [-0.6, 0.6]))];
    }),
  ) as Personality;
  const levels: Record<string, number> = {};
  const rates: Record<string, number> = {};
  for (const { name, start, seconds } of needs.values()) {
    const own = new Random(seed, 'need', name);
    levels[name] = own.between(...start);
    rates[name] = Math.min(1 / own.between(...seconds), Number.MAX_VALUE);
  }
  const facing = options.facing === undefined ? draws.next() : options.facing / 360;
  const body = world.bodies.add(at, species.radius, TAU * facing);
  const state: AgentState = {
    id,
    body,
    kind: species.name,
    home: groundPoint(at, ...world.bodies.crowd.positionOf(body)),
    briskness: draws.next(),
    personality,
    needs: levels,
    rates,
    heart: createHeart(restingMood(personality)),
    facts: { ...options.facts },
    memories: [],
    heard: [],
    visited: [],
    pauses: [],
    random: random.state,
    notes: {},
    thought: -1,
    brooded: world.time,
    progress: null,
    order: null,
    intent: { ...AT_REST },
    clipSince: 0,
    trip: null,
    speed: -1,
    booking: null,
    holding: -1,
    invitation: null,
  };
  const mind = new AgentContext(state, species, world);
  // It starts in the mood that its needs have put it in.
  mind.brood(Infinity);
  return mind;
}

/** The object with the shortest way. It looks further afield only while one there could win. */
function handiestOf(
  mind: AgentContext,
  closest: (count: number) => ObjectState[],
): ObjectState | undefined {
  let best: ObjectState | undefined;
  let least = Infinity;
  for (let count = 8; ; count *= 4) {
    const objects = closest(count);
    let furthest = 0;
    for (const object of objects) {
      const straight = groundDistance(mind.at, object.at);
      furthest = Math.max(furthest, straight);
      const way = straight < least ? mind.world.wayTo(mind, object.at, object.kind) : Infinity;
      if (way < least) [best, least] = [object, way];
    }
    if (furthest >= least || objects.length < count) return best;
  }
}

/** Tells agents, for good, of the nearest objects of each kind that they `know`. */
export function seedMemory(minds: readonly AgentContext[], world: World): void {
  const kinds = new Set(minds.flatMap(({ species }) => species.options.knows ?? []));
  for (const kind of [...kinds].sort()) {
    const objects = [...world.objects.all.values()].filter((object) => object.kind === kind);
    const index = new SpatialIndex(8 * world.unit);
    index.build(
      objects.flatMap(({ at }) => [at[0], depthOf(at)]),
      objects.length,
    );
    for (const mind of minds) {
      const { species, state } = mind;
      if (!species.options.knows?.includes(kind)) continue;
      const closest = (count: number): ObjectState[] => {
        const { at } = mind;
        const wanted = Math.min(count, objects.length);
        let radius = index.cellSize;
        while (index.nearest(at[0], depthOf(at), 0, radius, wanted) < wanted) radius *= 2;
        return Array.from(index.found.subarray(0, wanted), (place) => objects[place]);
      };
      const known = closest(species.memory.capacity);
      const handiest =
        world.grid && known.length < objects.length ? handiestOf(mind, closest) : undefined;
      if (handiest && !known.includes(handiest)) known[known.length - 1] = handiest;
      for (const { id, at: where } of known) {
        const told = { how: 'told', time: world.time, until: Infinity, free: true } as const;
        state.memories.push(toTrace({ id, kind, at: where, ...told }));
      }
    }
  }
}
