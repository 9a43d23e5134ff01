import { agentEntries } from '../../../agents/kinds-schema.js';
import type { AgentOptions } from '../../../agents/kinds.js';
import { described, object } from '../../../core/options/schema.js';
import type { Block } from '../../block.js';
import { sharedWorldOf } from '../../shared/agent-world.js';
import { AgentSystem } from './system.js';

export const block: Block<AgentOptions> = {
  schema: described(
    "Senses, chooses and acts. All of a scene's agents share its map and its objects.",
    object(agentEntries),
  ),
  phase: 'direct',
  gives: ['position'],
  takes: ['clip', 'body'],
  create(options, context): AgentSystem {
    const { actor } = context;
    const shared = sharedWorldOf(context);
    const clips = Object.fromEntries([...actor.clips].filter(([, seconds]) => seconds > 0));
    shared.agents.push({ actor, options: { ...options, clips: { ...clips, ...options.clips } } });
    const system = new AgentSystem(shared, context);
    context.give('position', system);
    return system;
  },
};
