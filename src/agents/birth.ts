import { TAU } from '../core/maths.js';
import { Random } from '../core/random.js';
import type { Point } from '../core/schema.js';
import { SpatialIndex } from '../core/spatial-index.js';
import { createHeart, restingMood } from './emotion/heart.js';
import { TRAITS, type Personality } from './emotion/names.js';
import { depthOf, groundPoint } from './ground.js';
import { Mind } from './mind.js';
import { toTrace } from './sense/memory.js';
import { toRange, type Species } from './species.js';
import { AT_REST, type AgentState } from './state.js';
import type { World } from './world/world.js';

/** Makes an agent. Each thing about it is drawn from a stream of its own, under `seed`. */
export function bear(id: number, species: Species, at: Point, seed: string, world: World): Mind {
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
  const mind = new Mind(state, species, world);
  // It starts in the mood that its needs have put it in.
  mind.brood(Infinity);
  return mind;
}

/** Tells agents, for good, of the nearest objects of each kind that they `know`. */
export function educate(minds: readonly Mind[], world: World): void {
  const kinds = new Set(minds.flatMap(({ species }) => species.options.knows ?? []));
  for (const kind of [...kinds].sort()) {
    const objects = [...world.objects.all.values()].filter((object) => object.kind === kind);
    const index = new SpatialIndex(8 * world.unit);
    index.build(
      objects.flatMap(({ at }) => [at[0], depthOf(at)]),
      objects.length,
    );
    for (const { at, species, state } of minds) {
      if (!species.options.knows?.includes(kind)) continue;
      const wanted = Math.min(species.memory.capacity, objects.length);
      let radius = index.cellSize;
      while (index.nearest(at[0], depthOf(at), radius, wanted) < wanted) radius *= 2;
      for (const place of index.found.subarray(0, wanted)) {
        const { id, at: where } = objects[place];
        const told = { how: 'told', time: world.time, until: Infinity, free: true } as const;
        state.memories.push(toTrace({ id, kind, at: where, ...told }));
      }
    }
  }
}
