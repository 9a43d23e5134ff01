import type { Range } from '../../core/options/schema.js';
import type { AgentContext } from '../agent-context.js';
import type { Status } from './behaviour.js';
import { conditionInWords } from './condition-words.js';
import { isReady, waited, type Node, type Test, type Timer } from './node.js';

export interface Modifiers {
  readonly name: string | undefined;
  readonly when: Test | undefined;
  readonly while: Test | undefined;
  readonly seconds: Range | undefined;
  readonly cooldown: number | undefined;
  readonly pace: number | undefined;
  /** Names it among the agent's pauses. */
  readonly key: string;
}

interface Progress extends Timer {
  child?: object;
}

/** Adds the keys that any behaviour can have. */
export function modified(inner: Node, modifiers: Modifiers): Node<Progress> {
  const { name, when, seconds, cooldown, pace = 1, key } = modifiers;
  const lasts = modifiers.while ?? (() => true);
  const tests = [when, modifiers.while].filter((test) => test !== undefined);
  const allowed = (mind: AgentContext): boolean =>
    !(cooldown && mind.isPaused(key)) && (when?.(mind) ?? true) && lasts(mind);

  function run(mind: AgentContext, progress: Progress, child: object): Status {
    if (!lasts(mind)) return 'failed';
    if (seconds && waited(mind, progress, seconds)) return 'done';
    const { intent } = mind.state;
    const outer = intent.label;
    intent.label = name ?? outer;
    const status = inner.tick(mind, child);
    if (status === 'running') intent.pace *= pace;
    else intent.label = outer;
    return status;
  }

  return {
    name: name ?? inner.name,
    outline: { type: 'modified', name: name ?? inner.outline.name, key, inner: inner.outline },
    ready: (mind) => allowed(mind) && isReady(inner, mind),
    hindrance(mind) {
      const unmet = tests.find((test) => !test(mind));
      if (unmet) return `it applies only if ${conditionInWords(unmet.condition)}`;
      return allowed(mind) ? inner.hindrance?.(mind) : 'it was done too lately';
    },
    tick(mind, progress) {
      if (!progress.child && !allowed(mind)) return 'failed';
      const status = run(mind, progress, (progress.child ??= {}));
      if (status !== 'running' && cooldown) mind.pause(key, cooldown);
      return status;
    },
    explain(mind, { child }, reasons) {
      if (name !== undefined) reasons.trail.push(name);
      for (const test of child ? tests : [])
        reasons.because.push(conditionInWords(test.condition, !test(mind)));
      if (child) inner.explain?.(mind, child, reasons);
    },
  };
}
