import { digest } from '../../core/math/hash.js';
import { createCharacter, type Character } from '../character.js';
import type { Model } from '../model.js';
import { createTroupe } from '../instanced/troupe.js';

/** A character that uses a little of everything. */
export const busyCharacter = (model: Model) =>
  createCharacter({
    model,
    play: { gaits: ['idle', 'walk', 'run'] },
    params: { speed: 1 },
    rootMotion: 'move',
    alive: true,
    ground: (x, z) => 0.05 * z - 0.1 * x,
    lookAt: [2, 1, 9],
    reach: { leftHand: { to: { joint: 'hips', offset: [0.23, 0.1, 0] } } },
  });
const SCRIPT: Record<number, (character: Character) => void> = {
  5: (character) => character.gesture({ clip: 'wave', mask: 'rightShoulder' }),
  12: (character) => character.set({ params: { speed: 2 } }),
  20: (character) => character.reach('rightHand', { to: [0, 1, 3], from: 'spine' }),
  30: (character) => character.play('turn', { transition: 'inertial' }),
  36: (character) => character.play({ blend: { walk: 1, run: 2, turn: 1 } }),
  44: (character) => character.letGo('rightHand'),
};
/** Takes one step of a script of orders, and returns the hash. */
export const play = (character: Character) => (
  SCRIPT[character.steps]?.(character),
  character.step(),
  character.hash()
);

export function hashesOf(model: Model) {
  const character = busyCharacter(model);
  const troupe = createTroupe({ model, count: 9, play: { blend: { walk: 1, run: 2 } } });
  troupe.advance(0.123);
  return [
    ...Array.from({ length: 70 }, () => play(character)),
    digest(troupe.poses().matrices.join()),
  ];
}
