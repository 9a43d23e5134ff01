import { quote } from '../../../core/error.js';
import { described } from '../../../core/options/schema.js';
import { behaviourSchema } from '../../../idle/schema.js';
import type { IdleBehaviour } from '../../../idle/types.js';
import type { Block } from '../../block.js';
import { HELP } from './help.js';
import { IdleSystem } from './system.js';

export const block: Block<IdleBehaviour> = {
  schema: described(
    'Chooses which clips play, and when: a loop, broken now and then by others.',
    behaviourSchema({}, (key, schema) => described(HELP[key], schema)),
  ),
  phase: 'choose',
  gives: ['clip'],
  create(behaviour, context): IdleSystem {
    const { actor, seed, stepsPerSecond } = context;
    const limits = { agents: context.limits.agents };
    const options = { ...behaviour, count: actor.count, seed, stepsPerSecond, limits };
    const system = new IdleSystem(options, actor.clips);
    for (const name of system.clips.keys()) {
      if (!actor.clips.size || actor.clips.has(name)) continue;
      context.warn(`the artwork of ${quote(actor.id)} has no clip ${quote(name)} to show`);
    }
    context.give('clip', {
      clips: system.clips,
      arrange: (figures, time) => system.arrange(figures, time),
      hold: (index, clip) => system.hold(clip, { index }),
      isClaimed: (index, layer, time) => system.isClaimed(index, layer, time),
      setParams: (index, params) => system.inputs.params(params, index)?.(),
    });
    return system;
  },
};
