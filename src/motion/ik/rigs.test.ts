import { describe, expect, test } from 'vitest';
import { Random } from '../../core/math/random.js';
import { createCharacter, type Character } from '../character.js';
import { createModel } from '../create-model.js';
import { distance, vectorAt, type Vec3 } from '../../core/math/vec3.js';
import { poseAt } from '../pose-at.js';
import { loadCharacter } from '../testing/files.js';
import { held, run } from '../testing/models.js';

/** Where a joint is drawn, which owes nothing to the solver's own sums. */
const drawn = (character: Character, joint: number) =>
  vectorAt(character.poses().matrices, joint * 16 + 12);

describe('scale', () => {
  const arm = (scale: Vec3, scaled: string, clips = {}) =>
    createModel({
      joints: [
        { name: 'root', rotation: [10, 20, 0] as Vec3 },
        { name: 'upper', parent: 'root', rotation: [0, 0, 30] as Vec3 },
        { name: 'lower', parent: 'upper', translation: [0, 1, 0] as Vec3 },
        { name: 'hand', parent: 'lower', translation: [0, 1, 0] as Vec3 },
      ].map((joint) => (joint.name === scaled ? { ...joint, scale } : joint)),
      clips,
    });

  test.each<[Vec3, string]>([
    [[1, 1.3, 1], 'root'],
    [[1.4, 1, 0.7], 'root'],
    [[0.8, 1.5, 0.8], 'upper'],
    [[3, 1, 0.5], 'root'],
    [[-1, 1, 1], 'root'],
    [[2, -2, -2], 'upper'],
    [[1, 1.2, -1], 'upper'],
  ])('of %j at the %s: whatever some pose reaches is reached', (scale, scaled) => {
    const random = new Random(1);
    const angle = () => random.between(-100, 100);
    for (let trial = 0; trial < 25; trial++) {
      const other = {
        upper: held([angle(), 0, angle()]),
        lower: held([random.between(40, 130), 0, 0]),
      };
      const model = arm(scale, scaled, { other });
      const to = poseAt(model).joints.hand;
      for (const from of [undefined, 'upper']) {
        const character = createCharacter({ model, reach: { hand: { to, from } } });
        expect(distance(drawn(character, 3), to), `from ${from}`).toBeLessThan(2e-3);
        expect(distance(drawn(character, 3), character.jointPosition('hand'))).toBeLessThan(1e-5);
      }
    }
  });

  test("a hinge in a mirror keeps to the model's axis and sense", () => {
    const model = createModel({
      joints: [
        { name: 'root', scale: [-1, 1, 1] },
        { name: 'upper', parent: 'root' },
        { name: 'hand', parent: 'upper', translation: [0, 1, 0] },
      ],
    });
    const character = createCharacter({
      model,
      joints: { upper: { hinge: { axis: [0, 0, 1], degrees: [0, 30] } } },
      reach: { hand: { to: [-1, 0, 0], from: 'upper' } },
    });
    expect(distance(drawn(character, 2), [-0.5, Math.sqrt(0.75), 0])).toBeLessThan(1e-5);
  });

  test.each([undefined, 'upper'])('of nothing leaves the pose finite (from: %s)', (from) => {
    for (const scale of [[0, 0, 0] as const, [1, 0, 1] as const]) {
      const character = createCharacter({
        model: arm(scale, 'root'),
        reach: { hand: { to: [1, 5, 0], from } },
      });
      run(character, 3);
      expect(character.pose().every(Number.isFinite)).toBe(true);
      expect(character.reachOf('hand')?.reached).toBe(false);
    }
  });
});

describe('a knee', () => {
  const kneeOf = (model, play?: string, from?: string) =>
    createCharacter({
      model,
      play,
      reach: { leftFoot: { to: [0.1, 0.4, 0], from } },
    }).jointPosition('leftLowerLeg');
  const leg = (back: number, clips = {}) =>
    createModel({
      joints: [
        { name: 'leftUpperLeg', translation: [0.1, 1, 0] },
        { name: 'leftLowerLeg', parent: 'leftUpperLeg', translation: [0, -0.5, -back] },
        { name: 'leftFoot', parent: 'leftLowerLeg', translation: [0, -0.5, back] },
      ],
      clips,
    });

  test.each([[[-8, 0, 0]], [[0, 0, 8]]] as const)('locked at %j still bends forward', (lock) => {
    const model = leg(0, { locked: { leftLowerLeg: held(lock) } });
    expect(kneeOf(model, 'locked')[2]).toBeGreaterThan(0.35);
  });

  test.each([undefined, 'leftUpperLeg'])("built like a bird's bends back (from: %s)", (from) => {
    const model = leg(0.15);
    const [, y, z] = kneeOf(model, undefined, from);
    expect([y, z]).toEqual([expect.closeTo(0.7, 2), expect.closeTo(-0.427, 2)]);
  });

  test('stays as the clip has it when the goal is where the foot already is', async () => {
    const model = await loadCharacter();
    const reach = { leftFoot: { to: { joint: 'leftFoot' } } };
    const [free, bound] = [{}, reach].map((reach) =>
      createCharacter({ model, play: 'walk', reach }),
    );
    run(bound, 50, () => {
      free.step();
      const [a, b] = [free, bound].map((each) => each.jointPosition('leftLowerLeg'));
      expect(distance(a, b)).toBeLessThan(5e-3);
    });
  });
});
