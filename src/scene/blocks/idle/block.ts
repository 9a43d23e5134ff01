import * as v from 'valibot';
import { quote } from '../../../core/error.js';
import { described } from '../../../core/schema.js';
import { behaviourSchema } from '../../../idle/schema.js';
import type { IdleBehaviour } from '../../../idle/types.js';
import type { Block } from '../../block.js';
import { HELP } from './help.js';
import { IdleSystem } from './system.js';

/** The JSON Schema loses help that comes after a transform, unless a wrapper hides the transform. */
function describe(key: string, schema: v.GenericSchema): v.GenericSchema {
  return described(
    HELP[key],
    schema.type === 'optional' ? schema : v.nonOptional(schema, 'a value'),
  );
}

export const block: Block<IdleBehaviour> = {
  schema: described(
    'Chooses which clips play, and when: a loop, broken now and then by others.',
    behaviourSchema(describe),
  ),
  create(behaviour, context): IdleSystem {
    const { actor, seed, stepsPerSecond } = context;
    const limits = { agents: context.limits.agents };
    const options = { ...behaviour, count: actor.count, seed, stepsPerSecond, limits };
    const system = new IdleSystem(options, actor.clips);
    for (const name of system.clips.keys()) {
      if (!actor.clips.size || actor.clips.has(name)) continue;
      context.warn(`the artwork of ${quote(actor.id)} has no clip ${quote(name)} to show`);
    }
    return system;
  },
};
