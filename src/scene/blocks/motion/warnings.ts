import type { Setup } from '../../../motion/setup.js';

/** The copies of an actor share their materials. */
export function warningsOf({ warnings, face }: Setup): readonly string[] {
  const names = face.expressions
    .filter(({ materials }) => materials?.length)
    .map(({ name }) => name);
  const unseen = `in a scene, expressions change no colours or textures, as these would: ${names.join(', ')}`;
  return names.length ? [...warnings, unseen] : warnings;
}
