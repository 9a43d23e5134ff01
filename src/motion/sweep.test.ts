/** @module-tag slow */
import { Restoring } from '../core/sim/restoring.js';
import { expect, test } from 'vitest';
import { Random } from '../core/math/random.js';
import { createCharacter } from './character.js';
import { retarget } from './clips/retarget.js';
import { createModel } from './create-model.js';
import { fromDegrees, wrapAngle } from '../core/math/quat.js';
import { distance, subtract, unit, vectorAt, type Vec3 } from '../core/math/vec3.js';
import { poseAt } from './pose-at.js';
import { withRestPose } from './rest-pose.js';
import { ModelSpacePose } from './skeleton/model-pose.js';
import { degreesBetween, largestStep } from './testing/models.js';
import { walker, WALKER_ROLES } from './testing/walker.js';
import { createTroupe } from './instanced/troupe.js';

const SEEDS = Array.from({ length: 24 }, (_, at) => at + 1);

function anyWalker(seed: number) {
  const random = new Random(seed, 'walker');
  const size = 10 ** random.between(-1, 2);
  const faces = [0, 180, 90, random.between(20, 70)][seed % 4];
  const model = walker({
    seed,
    unit: size,
    faces,
    named: random.next() < 0.5,
    jumbled: random.next() < 0.5,
  });
  return { model, size, facing: random.between(-180, 180) };
}

const degreesOff = ([x, , z]: Vec3, facing: number) =>
  Math.abs((wrapAngle(Math.atan2(x, z) - (facing * Math.PI) / 180) * 180) / Math.PI);
function frontOf(place: (role: string) => Vec3): Vec3 {
  const [x, , z] = subtract(place('leftUpperLeg'), place('rightUpperLeg'));
  return [-z, 0, x];
}

test.each(SEEDS)('rig %i has its roles, and walks upright and straight where it faces', (seed) => {
  const { model, size, facing } = anyWalker(seed);
  const { joints, roles } = model.skeleton;
  WALKER_ROLES.forEach((role, at) =>
    expect([role, `bone${at}`]).toContain(joints[roles.get(role)!]),
  );

  const hero = createCharacter({ model, facing, play: 'walk', rootMotion: 'move', alive: true });
  const place = (role: string) => hero.jointPosition(role);
  const largest = largestStep(hero, 150, () => {
    expect(unit(subtract(place('head'), place('hips')))[1]).toBeGreaterThan(0.97);
    expect(degreesOff(frontOf(place), facing)).toBeLessThan(8);
  });
  expect(largest).toBeLessThan(6);
  expect(hero.facing).toBeCloseTo(facing, 0);
  expect(degreesOff(hero.position, facing)).toBeLessThan(1);
  expect(distance(hero.position, [0, 0, 0]) / size).toBeCloseTo(3, 1);

  const troupe = createTroupe({ model, count: 1 });
  troupe.facings[0] = facing;
  const { matrices } = troupe.poses();
  expect(
    degreesOff(
      frontOf((role) => vectorAt(matrices, roles.get(role)! * 16 + 12)),
      facing,
    ),
  ).toBeLessThan(8);
});

test.each(SEEDS)('the walk of rig %i is the same on any other, and blends with no jump', (seed) => {
  const { model: to, size, facing } = anyWalker(seed + 101);
  const model = retarget({ from: anyWalker(seed).model, to, name: 'taken' });
  const [own, taken] = ['walk', 'taken'].map((play) => createCharacter({ model, play, facing }));
  for (const time of [0.2, 0.45, 0.8]) {
    for (const hero of [own, taken]) hero.seek(time);
    for (const role of WALKER_ROLES) {
      expect(
        distance(own.jointPosition(role), taken.jointPosition(role)) / size,
        role,
      ).toBeLessThan(0.06);
      expect(degreesBetween(own.jointRotation(role), taken.jointRotation(role)), role).toBeLessThan(
        15,
      );
    }
  }
  own.play({ blend: { walk: 1, taken: seed } });
  expect(largestStep(own, 40)).toBeLessThan(10);
});

test('clips of one name all survive, and the newest has the name', () => {
  const from = walker();
  const model = retarget({ from, to: retarget({ from, to: from }) });
  expect(model.clips.map(({ name }) => name)).toEqual(['walk_1', 'walk_2', 'walk']);
  expect(model.clips[0].tracks).toBe(from.clips[0].tracks);
});

test('a named rest pose is taken up, and leaves the clips as they were', () => {
  const before = walker({ seed: 3 });
  const after = withRestPose(before, { clip: 'walk', time: 0.5 });
  const [rest, then] = [poseAt({ ...after, clips: [] }), poseAt(before, { time: 0.5 })];
  expect(distance(rest.joints.leftHand, subtract(then.joints.leftHand, [0, 0, 0.6]))).toBeLessThan(
    1e-9,
  );
  expect(poseAt(after, { time: 0.3 })).toEqual(poseAt(before, { time: 0.3 }));
});

test('a troupe saved with facings of the model, not the body, opens looking the same', () => {
  const model = walker({ faces: 180 });
  const troupe = createTroupe({ model, count: 1 });
  troupe.facings[0] = 30;
  troupe.restore(troupe.snapshot());
  expect(troupe.facings[0]).toBe(30);
  const { arrays, names } = troupe.saveState().state;
  const state = structuredClone({ ...arrays, fingerprint: JSON.stringify(['', 1, names]) });
  troupe.loadState({ version: 1, state }, new Restoring(0));
  expect(
    degreesOff([Math.sin(Math.PI / 6), 0, Math.cos(Math.PI / 6)], troupe.facings[0]),
  ).toBeCloseTo(180);
});

test('a troupe cuts at a step key', () => {
  const smooth = createModel({
    joints: [{ name: 'lamp' }],
    clips: {
      hop: {
        lamp: {
          times: [0, 0.31, 0.5, 1],
          translation: [
            [0, 0, 0],
            [0, 1, 0],
            [0, 2, 0],
            [0, 0, 0],
          ],
        },
      },
    },
  });
  const [clip] = smooth.clips;
  const tracks = clip.tracks.map((track) => ({ ...track, interpolation: 'step' as const }));
  const troupe = createTroupe({ model: { ...smooth, clips: [{ ...clip, tracks }] }, count: 1 });
  const heights = new Set<number>();
  for (let frame = 0; frame < 600; frame++) {
    troupe.advance(1 / 500);
    heights.add(troupe.poses().matrices[13]);
  }
  expect([...heights].sort()).toEqual([0, 1, 2]);
});

test('a clip is mirrored truly on a body that rests with one arm lower', () => {
  const even = walker({ seed: 5 });
  const rest = new ModelSpacePose(even.skeleton);
  rest.turn(even.skeleton.roles.get('leftUpperArm')!, fromDegrees([0, 0, -50]));
  const model = { ...even, skeleton: { ...even.skeleton, rest: rest.pose } };
  const [plain, mirrored] = [false, true].map((mirror) =>
    createCharacter({ model, play: { clip: 'walk', mirror } }),
  );
  for (const hero of [plain, mirrored]) hero.seek(0.3);
  for (const [one, other] of [
    ['leftHand', 'rightHand'],
    ['rightHand', 'leftHand'],
  ]) {
    const [x, y, z] = plain.jointPosition(one);
    expect(distance(mirrored.jointPosition(other), [-x, y, z])).toBeLessThan(1e-3);
  }
});
