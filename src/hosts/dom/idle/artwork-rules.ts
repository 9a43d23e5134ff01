import { lookUp } from '../../../idle/names.js';
import type { IdleBehaviour } from '../../../idle/types.js';

/** Checks that the rules' clips are all drawn. With nothing else to play, the first clip loops. */
export function fitToArtwork<Rules extends IdleBehaviour>(
  rules: Rules,
  clips: ReadonlyMap<string, unknown>,
): Rules {
  const drawn = Object.fromEntries(clips);
  for (const name in rules.clips) lookUp('clip', drawn, name, ['clips', name]);
  const [first] = clips.keys();
  const plays = rules.loop ?? rules.rest ?? rules.breaks ?? rules.preset;
  return plays === undefined ? { ...rules, loop: first } : rules;
}
