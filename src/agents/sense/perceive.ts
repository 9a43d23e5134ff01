/** Sight and hearing: the only ways, besides being told, in which the world reaches a mind. */
import type { Sense, SenseWorld, Thing } from '../extensions.js';
import { groundDistance } from '../ground.js';
import type { AgentContext } from '../agent-context.js';
import { guarded, notesOf } from '../select/custom.js';
import type { World } from '../world/world.js';
import { forget, type Trace } from './memory.js';
import { Sight } from './sight.js';

function listen(mind: AgentContext, world: World): void {
  const { heard, memories } = mind.state;
  if (!heard.length) return;
  for (const { name, at, by } of heard.splice(0)) {
    // Footsteps go on and on, and stir only one who did not know that their maker was about.
    const isFamiliar =
      world.minds.get(by)?.kind === name && memories.some((memory) => memory.kind === name);
    mind.notice(by, name, at, 'heard', false);
    const event = mind.species.events.get(name);
    if (event && !isFamiliar) mind.appraise(event);
  }
}

/** A body may be both seen and heard under its own name. Only the later says where it is. */
function forgetOutdated(memories: Trace[], bodyKinds: ReadonlySet<string>): void {
  const isOutdated = ({ id, kind, time }: Trace): boolean =>
    bodyKinds.has(kind) &&
    memories.some((other) => other.id === id && other.kind === kind && other.time > time);
  forget(memories, isOutdated);
}

function truthFor(mind: AgentContext, world: World): SenseWorld {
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

export function perceive(
  mind: AgentContext,
  world: World,
  senses: ReadonlyMap<string, Sense>,
): void {
  const { memories, pauses, invitation } = mind.state;
  const over = ({ until }: { readonly until: number }): boolean => until <= world.time;
  if (pauses.length) forget(pauses, over);
  if (invitation && over(invitation)) mind.state.invitation = null;
  if (mind.state.holding >= 0) world.carry(mind);
  const sight = new Sight(mind, world);
  sight.takeIn();
  // An agent is expected to move on, but an object that is not where it was has gone.
  forget(memories, (memory) => over(memory) || sight.misses(memory));
  listen(mind, world);
  if (world.bodyKinds.size) forgetOutdated(memories, world.bodyKinds);
  for (const [name, sense] of senses) {
    const notes = notesOf(mind, `senses.${name}`);
    guarded(mind, undefined, () => sense(mind, truthFor(mind, world), notes));
  }
}
