import fc from 'fast-check';
import { expect, test } from 'vitest';
import { errorOf } from '../../../test/support/errors.js';
import { createCharacter } from '../character.js';
import { fromDegrees } from '../../core/math/quat.js';
import { distance, length, scaled, unit, type Vec3 } from '../../core/math/vec3.js';
import { loadCharacter } from '../testing/files.js';
import { angleOf, chain, degreesBetween, largestStep, run } from '../testing/models.js';
import type { Goal } from './goal.js';

const reaching = (lengths: number[], goal: Goal, seed = 1) =>
  createCharacter({ model: chain(lengths, {}, seed), reach: { j2: goal } });
const coordinate = fc.integer({ min: -300, max: 300 }).map((value) => value / 100);
const point = fc.tuple(coordinate, coordinate, coordinate);
const pip = await loadCharacter();

test('any bones with any axes come as near as they can, zero lengths included', () => {
  const bone = fc.constantFrom(0, 0.4, 1, 1.3);
  fc.assert(
    fc.property(
      bone,
      bone,
      point,
      fc.option(point, { nil: undefined }),
      fc.nat(),
      (first, second, to, pole, seed) => {
        const character = reaching([first, second], { to, pole }, seed);
        const gap = Math.max(0, length(to) - first - second, Math.abs(first - second) - length(to));
        expect(distance(character.jointPosition('j2'), to)).toBeCloseTo(gap, 6);
        expect(character.pose().every(Number.isFinite)).toBe(true);
        if (gap < 1e-9 || gap > 0.01) expect(character.reachOf('j2')?.reached).toBe(gap < 1e-9);
      },
    ),
    {
      numRuns: 400,
      examples: [
        [1, 1, [0, 0, 0], undefined, 0],
        [1, 1, [0, -1, 0], [0, -3, 0], 0],
      ],
    },
  );
});

test('the elbow points at the pole', () => {
  const elbow = reaching([1, 1], { to: [Math.SQRT2, 0, 0], pole: [0, 0, -5] }).jointPosition('j1');
  expect(distance(elbow, [Math.SQRT1_2, 0, -Math.SQRT1_2])).toBeLessThan(1e-9);
});

test('a pole in line with the limb is harmless, and passing through the line does not flip it', () => {
  const pole = { x: 3, y: 0, z: 0 };
  const character = reaching([1, 1], { to: [1.4, 0, 0], pole });
  expect(
    distance(
      character.jointPosition('j1'),
      reaching([1, 1], { to: [1.4, 0, 0] }).jointPosition('j1'),
    ),
  ).toBeLessThan(1e-9);
  pole.z = -0.5;
  run(character, 10);
  expect(largestStep(character, 200, () => (pole.z += 0.005))).toBeLessThan(5);
  expect(character.reachOf('j2')?.reached).toBe(true);
});

test('softening takes the snap out of straightening', () => {
  const snap = (soften: number) => {
    const to = { x: 0, y: 1.5, z: 0 };
    return largestStep(reaching([1, 1], { to, soften }), 100, () => (to.y += 0.01));
  };
  expect(snap(0.1)).toBeLessThan(snap(0) / 4);
});

test('weight goes part of the way, and letting go fades', () => {
  const character = reaching([1, 1], { to: [-2, 0, 0], weight: 0.5 }, 0);
  expect(angleOf(character, 'j0')).toBeCloseTo(45, 5);
  character.step();
  character.letGo('j2', { fade: 0.5 });
  expect(largestStep(character, 31)).toBeLessThan(2.5);
  expect([character.pose(), character.reachOf('j2')]).toEqual([
    character.model.skeleton.rest,
    undefined,
  ]);
});

test('a goal may be an object, with a rotation and an offset, however the character stands', () => {
  const cup = { position: { x: 5.5, y: 1.9, z: 0.4 } };
  const reach = {
    rightHand: { to: cup, rotation: [0, 20, 90] as Vec3, offset: [0, -0.05, 0] as Vec3 },
  };
  const character = createCharacter({
    model: pip,
    play: 'walk',
    at: [5, 0, 0],
    facing: 90,
    scale: 2,
    reach,
  });
  run(character, 30, () => (cup.position.y -= 0.01));
  cup.position.x = NaN;
  character.step();
  expect(character.reachOf('rightHand')?.reached).toBe(true);
  expect(
    degreesBetween(character.jointRotation('rightHand'), fromDegrees([0, 20, 90])),
  ).toBeLessThan(1e-6);
  expect(distance(character.jointPosition('rightHand'), [5.5, 1.61, 0.4])).toBeCloseTo(0.1, 6);
});

test('hands stay on hips through a run', () => {
  const onHip = (x: number): Goal => ({
    to: { joint: 'hips', offset: [0.23 * x, 0.1, 0] },
    pole: { joint: 'chest', offset: [x, 0, -0.3] },
  });
  const character = createCharacter({
    model: pip,
    play: 'run',
    rootMotion: 'move',
    reach: { leftHand: onHip(1), rightHand: onHip(-1) },
  });
  run(character, 60, () => {
    expect(
      distance(character.jointPosition('leftHand'), character.jointPosition('rightHand')),
    ).toBeCloseTo(0.46, 6);
    expect(character.jointPosition('leftLowerArm')[0]).toBeGreaterThan(0.25);
  });
});

test('a new target is glided to, and a goal of another kind is faded to', () => {
  const character = reaching([1, 1], { to: scaled(unit([1, 1, 0]), 1.5) });
  const orders: Record<number, Goal> = {
    0: { to: [0, 1, 1] },
    60: { to: [1, 0, 1], from: 'j0', fade: 0.6 },
  };
  expect(
    largestStep(character, 120, (step) => orders[step] && character.reach('j2', orders[step])),
  ).toBeLessThan(15);
  expect(character.reachOf('j2')?.reached).toBe(true);
});

test.each<[string, unknown, string]>([
  ['j7', { to: [0, 0, 0] }, 'unknown joint "j7"'],
  ['j2', { to: [0, NaN, 0] }, 'to[1]: found NaN'],
  ['j2', { to: { x: 1 } }, 'finite x, y and z'],
  ['j2', { to: { joint: 'hip' } }, 'to.joint: unknown joint'],
  ['j1', { to: [0, 0, 0], from: 'j2' }, 'from: found "j2", expected a joint that "j1" hangs from'],
  ['j2', { to: [0, 0, 0], from: 'j0', pole: [0, 0, 1] }, 'pole: this is only for two bones'],
])('%#: a bad goal is refused, and changes nothing', (joint, goal, words) => {
  const character = reaching([1, 1], { to: [1, 1, 0] });
  const before = character.hash();
  expect(errorOf(() => character.reach(joint, goal as Goal)).message).toContain(words);
  expect(character.hash()).toBe(before);
});
