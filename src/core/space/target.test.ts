import { Group, Object3D, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { createFlock } from '../../flock/index.js';
import { createCharacter } from '../../motion/index.js';
import { chain } from '../../motion/testing/models.js';
import type { LiveTarget } from './target.js';

function carried() {
  const [tray, cup] = [new Group(), new Object3D()];
  tray.add(cup).position.set(1, 0, 0);
  tray.scale.setScalar(2);
  cup.position.set(0, 0.25, 0);
  return cup;
}

test.each<[string, LiveTarget]>([
  ['x, y and z', new Vector3(1, 0.5, 0)],
  ['x and y', { x: 1, y: 0.5 }],
  ['a position', { position: { x: 1, y: 0.5, z: 0 } }],
  ['a position that is a list', { position: [1, 0.5, 0] }],
  ['a three.js object within another', carried()],
  ['a function that gives a point', () => [1, 0.5, 0]],
  ['a function that gives an object', carried],
])('a flock and a character find the same place in %s', (_, target) => {
  const [live, fixed] = [target, [1, 0.5, 0] as const].map((to) => {
    const flock = createFlock({ count: 3, dimensions: 3, seek: to });
    flock.seek(0.2);
    const character = createCharacter({ model: chain([1, 1]), reach: { j2: { to } } });
    return [flock.boid(0), character.pose()];
  });
  expect(live).toEqual(fixed);
});
