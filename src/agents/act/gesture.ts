/** Actions that an agent does where it stands. */
import type { Range } from '../../core/options/schema.js';
import type { AgentContext } from '../agent-context.js';
import type { Status, Target } from '../select/behaviour.js';
import { waited, type Node, type Timer } from '../select/node.js';
import { absorbing, action, locate, nameOf } from './action.js';

export function play(clip: string, seconds: Range): Node {
  const run = (mind: AgentContext, timer: Timer): Status => {
    if (waited(mind, timer, seconds)) return 'done';
    mind.play(clip);
    return 'running';
  };
  return absorbing(action(clip, run, () => `playing ${clip}`));
}

export function aim(what: 'look' | 'reach', target: Target, seconds: Range): Node {
  const run = (mind: AgentContext, timer: Timer): Status => {
    const at = locate(mind, target);
    if (!at) return 'failed';
    if (waited(mind, timer, seconds)) return 'done';
    mind.lookAt(at);
    if (what === 'reach') mind.reach(at);
    return 'running';
  };
  const verb = what === 'look' ? 'looking at' : 'reaching for';
  return action(what, run, () => `${verb} ${nameOf(target)}`);
}

/** An action that takes no time. */
export function instant(name: string, effect: (mind: AgentContext) => void): Node {
  return action(name, (mind) => {
    effect(mind);
    return 'done';
  });
}
