import * as THREE from 'three';
import { expect, test } from 'vitest';
import { createFlock, type Flock, type FlockOptions } from './index.js';
import { run } from './testing/measure.js';

const U = [
  [500, 150],
  [700, 150],
  [700, 390],
  [500, 390],
  [500, 370],
  [680, 370],
  [680, 170],
  [500, 170],
];
const trapped = {
  count: 60,
  place: { sphere: { at: [620, 270], radius: 40 } },
  obstacles: [{ polygon: U }],
};

function arrivals(flock: Flock, goal, radius: number, seconds: number) {
  const arrived = new Set<number>();
  for (let time = 0; time < seconds; time += 0.5)
    for (const id of run(flock, 30).near(goal, radius)) arrived.add(id);
  return arrived.size;
}

test.each([
  ['seek', { seek: [900, 270] }],
  ['arrive', { arrive: [900, 270] }],
  ['pursue', { pursue: () => [900, 270] }],
])('a flock told to %s finds its way out of a U', (_, goal) => {
  const flock = createFlock({ ...trapped, ...goal } as FlockOptions);
  expect(arrivals(flock, [900, 270], 100, 25)).toBe(60);
});

test('and out of a cup of thin walls in 3D, alike on both kernels and across a save', () => {
  const cup = new THREE.Mesh(new THREE.SphereGeometry(4, 24, 12, 0, 2 * Math.PI, 0, 0.7 * Math.PI));
  const options = {
    count: 40,
    place: { sphere: { at: [0, 1, 0], radius: 1.5 } },
    seek: [0, 12, 0],
    obstacles: [cup],
  } as const;
  const [flock, twin] = [createFlock(options), createFlock({ ...options, kernel: 'plain' })];
  twin.restore(run(flock, 30).snapshot());
  expect(run(twin, 60).hash()).toBe(run(flock, 60).hash());
  expect(arrivals(flock, [0, 12, 0], 4, 25)).toBe(40);
});
