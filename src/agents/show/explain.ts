import type { Explanation } from '../../core/sim/system.js';
import { strongFeelings, type Face } from '../emotion/expression.js';
import type { Feeling, Mood } from '../emotion/names.js';
import type { AgentContext } from '../agent-context.js';
import type { Reasons, WeighedOption } from '../select/node.js';
import type { Brain } from '../think.js';

/** What an agent is doing and why. `text` says the rest in words. */
export interface AgentExplanation extends Explanation {
  readonly action: string;
  /** How it came to that action, outermost first. */
  readonly trail: readonly string[];
  /** What its drives or rules weighed: the chosen first, then by score. */
  readonly options: readonly WeighedOption[];
  /** The steps that remain of its plan, the running one first. */
  readonly plan: readonly string[];
  readonly needs: Readonly<Record<string, number>>;
  readonly mood: Mood;
  readonly face: Face;
  /** Those strong enough to show, strongest first. */
  readonly feelings: readonly { readonly name: Feeling; readonly strength: number }[];
}

function inWords(why: Omit<AgentExplanation, 'text'>): string {
  const { action, trail, options, plan, face, feelings } = why;
  const detail = trail.filter((part) => part !== action).join('; ');
  const felt = feelings.map(({ name }) => name).join(' and ');
  return [
    `Doing "${action}"${detail && `: ${detail}`}.`,
    `Looks ${face}${felt && `, and feels ${felt}`}.`,
    ...(plan.length ? [`Plans to ${plan.join(', then ')}.`] : []),
    ...options.map(
      ({ name, score, chosen, reason }) =>
        `${chosen ? 'Chose' : 'Passed over'} "${name}" (${score.toFixed(2)}): ${reason}.`,
    ),
  ].join('\n');
}

export function explain(mind: AgentContext, brain: Brain): AgentExplanation {
  const { order, progress, emotions, needs } = mind.state;
  const reasons: Reasons = { trail: order ? ['under orders'] : [], options: [], plan: [] };
  const node = brain.orderOf(mind) ?? brain.behaviourOf(mind);
  node.explain?.(mind, order?.progress ?? progress ?? {}, reasons);
  reasons.options.sort((a, b) => Number(b.chosen) - Number(a.chosen) || b.score - a.score);
  const why = {
    action: mind.action,
    ...reasons,
    needs: Object.fromEntries([...mind.species.needs.keys()].map((name) => [name, needs[name]])),
    mood: { pleasure: emotions.pleasure, arousal: emotions.arousal, dominance: emotions.dominance },
    face: mind.expression.face,
    feelings: strongFeelings(emotions).map((name) => ({ name, strength: emotions[name] })),
  };
  return { text: inWords(why), ...why };
}
