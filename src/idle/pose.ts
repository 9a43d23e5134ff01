import type { Plan } from './plan.js';
import { clockAt, type CopyState, type LayerState, type Span } from './state.js';
import type { IdlePose } from './types.js';

export function spanAt({ spans }: LayerState, time: number): Span {
  return spans.find(({ start }) => start <= time) ?? spans[spans.length - 1];
}

/** What one layer of a copy shows at a time within the last step. */
export function poseAt(
  plan: Plan,
  copy: CopyState,
  layer: number,
  time: number,
): IdlePose | undefined {
  const state = copy.layers[layer];
  const span = spanAt(state, time);
  // The body always shows something: its last frame, or the end of a turn before its first.
  const clip = layer ? span.clip : span.shown || plan.layers[0].routines[0].loop.choices[0]?.clip;
  if (!clip) return undefined;
  const { seconds, drawn } = plan.clips[clip];
  if (span.shown !== span.clip) return { clip, time: drawn };
  // It may have been taken later in this step.
  const firstTurn = state.lastTurn > 0 ? state.lastTurn : state.nextTurn;
  let played = (time - span.start) * span.rate;
  if (span.cause === 'rest') played = clockAt(copy, time) - state.rest;
  if (!span.clip) played = seconds - Math.max(1e-6, firstTurn - clockAt(state, time));
  return { clip, time: ((Math.max(0, played) / seconds) % 1) * drawn };
}
