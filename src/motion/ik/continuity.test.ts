import { describe, expect, test } from 'vitest';
import { describeWith } from '../../../test/support/needs.js';
import { createCharacter, type Character } from '../character.js';
import { rotate } from '../../core/math/quat.js';
import { add, distance, type Vec3 } from '../../core/math/vec3.js';
import { loadCharacter, loadShared } from '../testing/files.js';
import { chain, largestStep, run, sweep } from '../testing/models.js';
import type { Goal } from './goal.js';

const pip = await loadCharacter();
function settled(options = {}) {
  const character = createCharacter({ model: pip, ...options });
  run(character, 20);
  return character;
}
const gapOf = (character: Character, joint: string) => character.reachOf(joint)!.distance;

describe('two bones', () => {
  test('swing round, and do not flip, as a goal passes opposite to where the clip points', () => {
    const to = { x: -0.2, y: -1.5, z: 0.001 };
    const model = chain([1, 1], { bent: { j1: { times: [0], rotation: [[1, 0, 0]] } } });
    to.z -= Math.tan(Math.PI / 360) * 1.5;
    const character = settled({ model, play: 'bent', reach: { j2: { to } } });
    const largest = largestStep(character, 100, () => {
      expect(gapOf(character, 'j2')).toBeLessThan(1e-6);
      to.x += 0.004;
    });
    expect(largest).toBeLessThan(16);
  });

  test('that a clip holds straight keep to one side as it turns them', () => {
    const model = chain([1, 1], { turn: { j0: sweep(0, 90, 2) } });
    const character = settled({ model, play: 'turn', reach: { j2: { to: [-0.7, 1, 0.2] } } });
    expect(largestStep(character, 90)).toBeLessThan(1);
  });
});

describe('a new goal', () => {
  const [near, far]: Vec3[] = [
    [-0.2, 1, 0.25],
    [-0.2, 0.9, 0.5],
  ];
  const changes: [string, Goal, Goal][] = [
    ['rotation', { to: near, rotation: [0, 0, 0] }, { to: near, rotation: [0, 0, 120] }],
    ['pole', { to: near, pole: [-2, 1, 0] }, { to: near, pole: [0, -2, 0] }],
    ['kind of limb', { to: near }, { to: near, pole: [-1, 0, 0] }],
    ['chain', { to: far, from: 'spine' }, { to: far, from: 'chest' }],
  ];

  test.each(changes)('with another %s is eased to, while the hand stays', (_, first, second) => {
    const character = settled({ reach: { rightHand: first } });
    character.reach('rightHand', { ...second, fade: 1 });
    const stays = () => expect(gapOf(character, 'rightHand')).toBeLessThan(0.02);
    expect(largestStep(character, 120, stays)).toBeLessThan(7);
    expect(character.reachOf('rightHand')?.reached).toBe(true);
  });

  test.each(changes)('with another %s can be saved part way', (_, first, second) => {
    const [character, twin] = [0, 1].map(() =>
      settled({ play: 'walk', reach: { rightHand: first } }),
    );
    character.reach('rightHand', second);
    character.reach('leftHand', { to: [0.3, 1, 0.4], from: 'spine' });
    for (let step = 0; step < 4; step++) {
      twin.restore(JSON.parse(JSON.stringify(character.snapshot())));
      for (const each of [character, twin]) run(each, 2);
      expect(twin.hash()).toBe(character.hash());
    }
  });

  test('picks up a hand that was being let go', () => {
    const character = settled({ reach: { rightHand: { to: far, from: 'spine' } } });
    character.letGo('rightHand', { fade: 1 });
    run(character, 20);
    character.reach('rightHand', { to: far, from: 'spine', fade: 1 });
    let gap = Infinity;
    run(character, 25, () =>
      expect(gap).toBeGreaterThan((gap = gapOf(character, 'rightHand')) - 1e-4),
    );
    expect(character.reachOf('rightHand')?.reached).toBe(true);
  });

  test('for the other hand starts from nothing, however far the spine is bent', () => {
    const character = settled({ reach: { rightHand: { to: [-0.1, 0.6, 0.6], from: 'spine' } } });
    character.reach('leftHand', { to: [0.2, 0.6, 0.5], from: 'spine', fade: 2 });
    expect(largestStep(character, 3)).toBeLessThan(0.5);
  });
});

describe('a goal on the same body', () => {
  test('is met after the limb that carries it has moved', () => {
    const reach = { leftHand: { to: { joint: 'rightHand' } }, rightHand: { to: [0, 0.9, 0.2] } };
    expect(distance(settled({ reach }).jointPosition('leftHand'), [0, 0.9, 0.2])).toBeLessThan(
      1e-6,
    );
  });

  test('is met after the head has turned', () => {
    const offset = [0, 0, 0.15] as const;
    const character = settled({
      lookAt: [3, 0, 1],
      reach: { rightHand: { to: { joint: 'head', offset } } },
    });
    const nose = add(
      character.jointPosition('head'),
      rotate(character.jointRotation('head'), offset),
    );
    expect(distance(character.jointPosition('rightHand'), nose)).toBeLessThan(1e-6);
  });
});

test('a function is followed, and while it gives nothing the clip has the body', () => {
  let place: Vec3 | undefined;
  const character = settled({ reach: { rightHand: { to: () => place } }, lookAt: () => place });
  expect(character.pose()).toEqual(pip.skeleton.rest);
  place = [-0.2, 1, 0.25];
  run(character, 30);
  expect(distance(character.jointPosition('rightHand'), place)).toBeLessThan(1e-6);
  expect(character.jointRotation('head')).not.toEqual([0, 0, 0, 1]);
  place = undefined;
  expect(largestStep(character, 30)).toBeLessThan(15);
  expect(character.pose()).toEqual(pip.skeleton.rest);
  expect(character.reachOf('rightHand')?.reached).toBe(false);
});

test('a body that is put on another level stands there at once', () => {
  const character = settled({ ground: (x: number) => (x > 5 ? 50 : 0) });
  const height = character.jointPosition('hips')[1];
  character.set({ at: [10, 0, 0] });
  character.step();
  expect(character.jointPosition('hips')[1]).toBeCloseTo(50 + height, 6);
});

describeWith(['shared'], 'real clips', () => {
  test('a head that its clip spins right round sweeps back to its target', async () => {
    const model = await loadShared('gltf/RobotExpressive.glb');
    const [plain, looking] = [undefined, [4, 4, 8]].map((lookAt) =>
      largestStep(settled({ model, play: 'Dance', lookAt }), 170),
    );
    expect(looking).toBeLessThan(plain + 5);
  });
});
