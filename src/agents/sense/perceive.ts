/** Sight and hearing: the only ways, besides being told, in which the world reaches a mind. */
import { cos, RADIANS_PER_DEGREE } from '../../core/maths.js';
import type { Point } from '../../core/schema.js';
import type { Sense, SenseWorld, Thing } from '../extensions.js';
import { depthOf, groundDistance } from '../ground.js';
import type { Mind } from '../mind.js';
import { guarded, notesOf } from '../select/custom.js';
import type { World } from '../world/world.js';
import { forget } from './memory.js';

/** Seconds out of sight, after which a kind stirs feelings again. */
const NOVELTY = 5;

/** Whether a place on the ground lies within the agent's cone, walls aside. */
type Cone = (x: number, depth: number) => boolean;

function coneOf(mind: Mind, world: World, eye: Point): Cone {
  const { sightRadius, sightDegrees } = mind.species.faculties;
  const facingX = world.bodies.facing(mind.state.body, 0);
  const facingDepth = world.bodies.facing(mind.state.body, 1);
  const least = sightDegrees >= 360 ? -2 : cos((sightDegrees / 2) * RADIANS_PER_DEGREE);
  // What is underfoot has no direction.
  const underfoot = mind.species.radius;
  return (x, depth) => {
    const dx = x - eye[0];
    const dy = depth - depthOf(eye);
    const distance = Math.sqrt(dx * dx + dy * dy);
    if (distance > sightRadius) return false;
    return distance <= underfoot || dx * facingX + dy * facingDepth >= least * distance;
  };
}

function behold(mind: Mind, id: number, kind: string, at: Point, free: boolean): void {
  const event = mind.species.events.get(kind);
  if (event) {
    const since = mind.time - NOVELTY;
    const familiar = mind.memories.some(
      (memory) => memory.kind === kind && memory.how === 'seen' && memory.time > since,
    );
    if (!familiar) mind.appraise(event);
  }
  mind.notice(id, kind, at, 'seen', free);
}

function see(mind: Mind, world: World): void {
  const { sightRadius, sightDegrees } = mind.species.faculties;
  if (!sightRadius || !sightDegrees) return;
  const eye = mind.at;
  const inCone = coneOf(mind, world, eye);
  const inView = (at: Point): boolean => inCone(at[0], depthOf(at)) && world.clear(eye, at);
  world.near(eye, sightRadius, (body, x, depth) => {
    const other = inCone(x, depth) ? world.occupants[body] : undefined;
    if (!other || other === mind) return;
    const { at, state, species } = other;
    const free = state.intent.free && species.talk !== undefined;
    if (world.clear(eye, at)) behold(mind, state.id, state.kind, at, free);
  });
  world.objects.near(eye, sightRadius, ({ id, kind, at, holder }) => {
    if (holder !== mind.id && inView(at)) behold(mind, id, kind, at, holder < 0);
  });
  if (world.pointer && inView(world.pointer)) behold(mind, -1, 'pointer', world.pointer, false);
  // An object that ought to be in view, and is not, has gone. An agent is expected to move on.
  forget(mind.state.memories, ({ id, kind, at, how, time }) => {
    if (time === world.time || how === 'heard' || !inCone(at[0], depthOf(at))) return false;
    if (!world.objectKinds.has(kind) || id === mind.state.holding) return false;
    return world.objects.all.get(id)?.at.every((v, axis) => v === at[axis]) !== true && inView(at);
  });
}

function listen(mind: Mind): void {
  const { heard } = mind.state;
  if (!heard.length) return;
  for (const { name, at, by } of heard.splice(0)) {
    mind.notice(by, name, at, 'heard', false);
    const event = mind.species.events.get(name);
    if (event) mind.appraise(event);
  }
}

function truthFor(mind: Mind, world: World): SenseWorld {
  return {
    near(radius) {
      const things: Thing[] = [];
      world.near(mind.at, radius, (body) => {
        const other = world.occupants[body];
        if (other && other !== mind) things.push({ id: other.id, kind: other.kind, at: other.at });
      });
      world.objects.near(mind.at, radius, ({ id, kind, at }) => things.push({ id, kind, at }));
      const gap = ({ at }: Thing): number => groundDistance(at, mind.at);
      return things.sort((a, b) => gap(a) - gap(b) || a.id - b.id);
    },
    clear: (to) => world.clear(mind.at, mind.checked(to)),
    notice: ({ id, kind, at }) => mind.notice(id, kind, mind.checked(at), 'told'),
  };
}

export function perceive(mind: Mind, world: World, senses: ReadonlyMap<string, Sense>): void {
  const { memories, pauses, invitation } = mind.state;
  const over = ({ until }: { readonly until: number }): boolean => until <= world.time;
  forget(memories, over);
  forget(pauses, over);
  if (invitation && over(invitation)) mind.state.invitation = null;
  if (mind.state.holding >= 0) world.carry(mind);
  see(mind, world);
  listen(mind);
  for (const [name, sense] of senses) {
    const notes = notesOf(mind, `senses.${name}`);
    guarded(mind, undefined, () => sense(mind, truthFor(mind, world), notes));
  }
}
