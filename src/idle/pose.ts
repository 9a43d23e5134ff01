import { clipsOf, type Plan } from './plan.js';
import { clockAt, type CopyState, type LayerState, type Span } from './state.js';
import type { IdlePose } from './types.js';

export function spanAt({ spans }: LayerState, time: number): Span {
  let place = 0;
  while (spans[place].start > time && place < spans.length - 1) place++;
  return spans[place];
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
  if (layer && !span.clip) return undefined;
  // The body always shows something: its last frame, or the end of a turn before its first.
  const before = span.clip || state.spans.at(state.spans.indexOf(span) + 1)?.clip || state.last;
  const name = before || clipsOf(plan.layers[0].routines[0].loop)[0];
  const clip = plan.clips.get(name);
  if (!clip) return undefined;
  let seconds: number;
  if (!span.clip) {
    if (before) return { clip: name, time: clip.drawn };
    seconds = clip.seconds - Math.max(1e-6, state.nextTurn - clockAt(state, time));
  } else if (span.cause === 'rest') {
    seconds = state.rested + (time - state.restedAt) * copy.intensity;
  } else seconds = (time - span.start) * span.rate;
  return { clip: name, time: ((Math.max(0, seconds) / clip.seconds) % 1) * clip.drawn };
}
