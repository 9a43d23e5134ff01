import type { Clips, LayerPlan } from '../../../idle/plan.js';

/** The clips that a layer can play whatever its parameters and stage, then their follow-ups. */
export function certainClips(clips: Clips, { routines, turns, seconds }: LayerPlan): string[] {
  const found = new Set<string>();
  const followers = new Set<string>();
  const follow = (clip: string, next = clips[clip].next ?? {}): void => {
    for (const follower in next) if (!clips[follower].when) followers.add(follower);
  };
  for (const { choices, when, next } of [routines[0].loop, ...turns.slots, ...seconds.slots]) {
    for (const { clip, weight } of choices) {
      if (when || clips[clip].when || typeof weight !== 'number') continue;
      found.add(clip);
      follow(clip, next);
    }
  }
  for (const clip of followers) follow(clip);
  return [...new Set([...found, ...followers])];
}
