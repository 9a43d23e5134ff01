/** @module-tag slow */
import { describe, expect, test } from 'vitest';
import { Random } from '../../core/math/random.js';
import { createCharacter } from '../character.js';
import { fromDegrees, multiply, inverse, rotate, twistAbout } from '../../core/math/quat.js';
import { distance, dot, scaled, subtract, unit, type Vec3 } from '../../core/math/vec3.js';
import { poseAt } from '../pose-at.js';
import { loadCharacter } from '../testing/files.js';
import {
  angleOf,
  chain,
  degreesBetween,
  held,
  largestStep,
  poseChange,
  run,
} from '../testing/models.js';
import type { JointOptions } from './rules.js';

const SEVEN = Array(7).fill(1 / 7);
const each = <T>(count: number, make: (joint: number) => T) =>
  Object.fromEntries(Array.from({ length: count }, (_, joint) => [`j${joint}`, make(joint)]));
const pip = await loadCharacter();

describe('free chains', () => {
  test.each([[SEVEN], [[0.5, 0, 0, 0.3, 0, 0.2]], [Array(60).fill(1 / 60)]])(
    '%#: reach every point within range, whatever their axes',
    (lengths) => {
      const random = new Random(1);
      const [model, tip] = [chain(lengths, {}, 5), `j${lengths.length}`];
      for (let trial = 0; trial < 100; trial++) {
        const way =
          trial % 10
            ? unit([random.normal(), random.normal(), random.normal()])
            : ([0, trial % 20 ? 1 : -1, 0] as const);
        const to = scaled(way, random.between(0.05, 0.999));
        const character = createCharacter({ model, reach: { [tip]: { to, from: 'j0' } } });
        expect(distance(character.jointPosition(tip), to)).toBeLessThan(1e-3);
        expect(character.reachOf(tip)?.reached).toBe(true);
      }
    },
  );

  test('meet a rotation too', () => {
    const character = createCharacter({
      model: chain(SEVEN),
      reach: { j7: { to: [0.4, 0.3, 0.2], rotation: [100, 0, 40], from: 'j0' } },
    });
    expect(distance(character.jointPosition('j7'), [0.4, 0.3, 0.2])).toBeLessThan(1e-3);
    expect(degreesBetween(character.jointRotation('j7'), fromDegrees([100, 0, 40]))).toBeLessThan(
      0.1,
    );
  });

  test("change the clip's pose no more than any other answer does, and come back to it", () => {
    const random = new Random(2);
    const pose = (spread: number) =>
      each(7, () =>
        held([15 + random.between(-spread, spread), 0, random.between(-spread, spread)]),
      );
    for (let trial = 0; trial < 30; trial++) {
      const model = chain(SEVEN, { clip: pose(0), other: pose(20) });
      const [clip, other] = ['clip', 'other'].map((play) =>
        createCharacter({ model, play }).pose(),
      );
      const cost = (changed: Float64Array) =>
        SEVEN.reduce(
          (sum, _, joint) =>
            sum + poseChange(clip.subarray(joint * 10), changed.subarray(joint * 10), 1) ** 2,
          0,
        );
      const [x, y, z] = poseAt(model, { clip: 'other' }).joints.j7;
      const to = { x, y, z };
      const character = createCharacter({ model, play: 'clip', reach: { j7: { to, from: 'j0' } } });
      expect(cost(character.pose())).toBeLessThan(cost(other));
      [to.x, to.y, to.z] = poseAt(model, { clip: 'clip' }).joints.j7;
      run(character, 15);
      expect(poseChange(clip, character.pose(), 8)).toBeLessThan(0.05);
    }
  });

  test('a stiff joint turns less', () => {
    const turn = (stiffness: number) =>
      angleOf(
        createCharacter({
          model: chain(SEVEN, { bent: each(7, () => held([0, 0, 10])) }),
          play: 'bent',
          joints: { j0: { stiffness } },
          reach: { j7: { to: [-0.7, 0.4, 0], from: 'j0' } },
        }),
        'j0',
      ) - 10;
    expect(Math.abs(turn(100))).toBeLessThan(Math.abs(turn(1)) / 5);
  });

  test.each([
    ['within range', 0.15, 0],
    ['in and out of range, softened', 0.5, 0.15],
  ])('follow a goal smoothly right round the root, %s', (_, swing, soften) => {
    const to = { x: 0, y: 0.7, z: 0.1 };
    const character = createCharacter({
      model: chain(SEVEN),
      reach: { j7: { to, from: 'j0', soften } },
    });
    run(character, 20);
    const largest = largestStep(character, 1200, (step) => {
      const radius = 0.7 + swing * Math.sin(step / 70);
      Object.assign(to, { x: radius * Math.sin(step / 90), y: radius * Math.cos(step / 90) });
    });
    expect(largest).toBeLessThan(4);
  });

  test.each([1.01, 1.5, 20, 1e9])(
    'a goal %f lengths away gives the nearest pose, without jitter',
    (away) => {
      const to = scaled(unit([1, -0.2, 0.5]), away);
      const character = createCharacter({
        model: chain(SEVEN, {}, 3),
        reach: { j7: { to, from: 'j0' } },
      });
      run(character, 30);
      expect(largestStep(character, 60)).toBeLessThan(0.01);
      expect(distance(character.jointPosition('j7'), unit(to))).toBeLessThan(0.005);
      expect(character.reachOf('j7')?.reached).toBe(false);
    },
  );
});

describe('limits', () => {
  const hinged = (degrees: [number, number], toward: number) => {
    const to = rotate(fromDegrees([0, 0, toward]), [0, 1, 0]);
    const joints = { j0: { hinge: { axis: [0, 0, 1] as Vec3, degrees } } };
    const character = createCharacter({
      model: chain([1], {}, 4),
      joints,
      reach: { j1: { to: [to[0], to[1], 0.1], from: 'j0' } },
    });
    run(character, 20);
    expect(largestStep(character, 20)).toBeLessThan(0.01);
    const [x, y, z] = character.jointPosition('j1');
    expect(z).toBeCloseTo(0, 6);
    return Math.round((Math.atan2(-x, y) * 180) / Math.PI + 360) % 360;
  };

  test.each([
    [[-30, 60], 40, 40],
    [[-30, 60], 100, 60],
    [[170, 190], 185, 185],
    [[170, 190], -100, 190],
    [[-190, -170], 90, 170],
    [[-179, 179], 178, 178],
    [[-179, 179], -179.7, 181],
    [[-180, 180], 180, 180],
    [[25, 25], 90, 25],
  ] as const)('a hinge of %j asked for %f° gives %f°', (degrees, toward, expected) =>
    expect(hinged([...degrees], toward)).toBe(expected),
  );

  test('cones and hinges hold, and goals within them are reached', () => {
    const random = new Random(3);
    const joints = each<JointOptions>(7, (joint) =>
      joint % 2
        ? { hinge: { axis: [1, 0, 0], degrees: [0, 90] } }
        : { cone: { degrees: 40, twist: [-30, 30] } },
    );
    let reached = 0;
    for (let trial = 0; trial < 80; trial++) {
      const within = each(7, (joint) =>
        held(
          joint % 2
            ? [random.between(0, 90), 0, 0]
            : multiply(
                fromDegrees([random.between(-27, 27), 0, random.between(-27, 27)]),
                fromDegrees([0, random.between(-22, 22), 0]),
              ),
        ),
      );
      const model = chain(SEVEN, { within });
      const to =
        trial % 4
          ? poseAt(model).joints.j7
          : ([random.normal(), random.normal(), random.normal()] as const);
      const character = createCharacter({ model, joints, reach: { j7: { to, from: 'j0' } } });
      run(character, 40);
      expect(largestStep(character, 5)).toBeLessThan(0.05);
      if (trial % 4) reached += Number(character.reachOf('j7')?.reached);
      for (let joint = 0; joint < 7; joint++) {
        const local = multiply(
          inverse(joint ? character.jointRotation(`j${joint - 1}`) : [0, 0, 0, 1]),
          character.jointRotation(`j${joint}`),
        );
        const bone = rotate(local, [0, 1, 0]);
        if (joint % 2)
          expect([Math.abs(bone[0]) < 1e-6, bone[1] > -1e-6, bone[2] > -1e-6]).toEqual([
            true,
            true,
            true,
          ]);
        else
          expect([
            bone[1] > Math.cos(0.6982),
            Math.abs(twistAbout(local, [0, 1, 0])) < 0.5237,
          ]).toEqual([true, true]);
      }
    }
    expect(reached).toBe(60);
  });
});

describe('a whole body', () => {
  test('meets two goals that share a spine, and bends its elbows the right way', () => {
    const reach = {
      leftHand: { to: [0.2, 0.8, 0.45] as Vec3, from: 'spine' },
      rightHand: { to: [-0.3, 1.1, 0.3] as Vec3, from: 'spine' },
    };
    const character = createCharacter({ model: pip, play: 'walk', reach });
    run(character, 60, () => {
      expect(Object.keys(reach).map((joint) => character.reachOf(joint)?.reached)).toEqual([
        true,
        true,
      ]);
      const forearm = subtract(
        character.jointPosition('rightHand'),
        character.jointPosition('rightLowerArm'),
      );
      expect(
        dot(unit(forearm), rotate(character.jointRotation('rightUpperArm'), [0, 0, 1])),
      ).toBeGreaterThan(-0.1);
    });
  });

  test('clasps its hands, though the goal moves with the chain', () => {
    const character = createCharacter({
      model: pip,
      play: 'idle',
      reach: {
        leftHand: { to: { joint: 'rightHand' }, from: 'spine' },
        rightHand: { to: [0, 0.8, 0.25], from: 'spine' },
      },
    });
    run(character, 20);
    expect(distance(character.jointPosition('leftHand'), [0, 0.8, 0.25])).toBeLessThan(1e-3);
  });

  test('does not shake while it strains for something out of reach', () => {
    const character = createCharacter({
      model: pip,
      play: 'idle',
      reach: {
        rightHand: { to: [-1, 1.2, 1.5], from: 'spine' },
        leftHand: { to: [2, 0.5, 0], from: 'spine' },
      },
    });
    run(character, 60);
    expect(largestStep(character, 240)).toBeLessThan(0.3);
  });
});
