import { expect, test } from 'vitest';
import { errorOf } from '../../test/support/errors.js';
import { createCharacter } from './character.js';
import { createModel } from './create-model.js';
import { ModelSpacePose } from './skeleton/model-pose.js';
import { guessRoles } from './skeleton/roles.js';
import { loadCharacter } from './testing/files.js';
import { angleOf, chain, run, sweep } from './testing/models.js';
import { busyCharacter, play } from './testing/workout.js';
import { withRoles } from './with-roles.js';

const model = await loadCharacter();
const busy = () => busyCharacter(model);

test('after a restore, the state matches at every later step', () => {
  const original = busy();
  const saves: string[] = [];
  const hashes = Array.from(
    { length: 70 },
    () => (saves.push(JSON.stringify(original.snapshot())), play(original)),
  );
  for (const from of [0, 6, 25, 31, 38, 50]) {
    const copy = busy();
    run(copy, 3);
    copy.restore(JSON.parse(saves[from]));
    expect(hashes.slice(from).map(() => play(copy))).toEqual(hashes.slice(from));
  }
});

test('the frame rate changes nothing, and poses between steps are interpolated', () => {
  const hashes = [30, 60, 144].map((fps) => {
    const character = busy();
    for (let frame = 0; frame < fps; frame++) character.advance(1 / fps);
    return character.hash();
  });
  expect(new Set(hashes).size).toBe(1);
  const swinging = createCharacter({ model: chain([1], { up: { j0: sweep(0, 60) } }), play: 'up' });
  swinging.advance(0.025);
  expect(angleOf(swinging, 'j0')).toBeCloseTo(1.5, 5);
});

test('a listener may play the next move, and calls after dispose are refused', () => {
  const character = createCharacter({ model });
  character.on('end', () => character.play('idle'));
  character.play('nod', { loop: false });
  character.seek(1.1);
  expect(character.why().text).toBe('It plays idle.');
  character.dispose();
  expect(errorOf(() => character.play('walk')).code).toBe('invalid-call');
});

test('a model with no joints, and one that is not a model', () => {
  const empty = createCharacter({
    model: createModel({ joints: [] }),
    alive: true,
    rootMotion: 'move',
  });
  empty.step();
  expect(empty.poses().matrices).toHaveLength(0);
  expect(errorOf(() => createCharacter({ model: {} as never })).message).toContain(
    'model: found an object, expected a model',
  );
  expect(errorOf(() => createModel({ joints: [{ name: 'a', parent: 'b' }] })).message).toContain(
    'joints[0]: found the parent "b"',
  );
});

test.each([
  [
    'mixamorig:Hips mixamorig:LeftUpLeg mixamorig:LeftLeg mixamorig:LeftFoot',
    'mixamorig:LeftShoulder mixamorig:LeftArm mixamorig:LeftForeArm mixamorig:LeftHand',
  ],
  ['pelvis thigh_l calf_l foot_l', 'clavicle_l upperarm_l lowerarm_l hand_l'],
  [
    'J_Bip_C_Hips J_Bip_L_UpperLeg J_Bip_L_LowerLeg J_Bip_L_Foot',
    'J_Bip_L_Shoulder J_Bip_L_UpperArm J_Bip_L_LowerArm J_Bip_L_Hand',
  ],
  ['Hips LeftHip LeftKnee LeftAnkle', 'LeftCollar LeftShoulder LeftElbow LeftWrist'],
  [
    'mixamorigHips mixamorigLeftUpLeg mixamorigLeftLeg mixamorigLeftFoot',
    'lCollar lShldr lForeArm lHand',
  ],
])('limbs are found in %s', (leg, arm) => {
  const roles = guessRoles(
    `${leg} ${arm}`.split(' '),
    new ModelSpacePose({
      parents: Int32Array.of(-1, 0, 1, 2, 0, 4, 5, 6),
      rest: new Float64Array(80),
    }),
    () => true,
  );
  const parts = ['UpperLeg', 'LowerLeg', 'Foot', 'Shoulder', 'UpperArm', 'LowerArm', 'Hand'];
  expect(parts.map((part) => roles.get(`left${part}`))).toEqual([1, 2, 3, 4, 5, 6, 7]);
});

test('roles can be named by hand', () => {
  const named = withRoles(chain([1, 1]), { head: 'j2' });
  expect(createCharacter({ model: named }).jointPosition('head')).toEqual([0, 2, 0]);
  expect(errorOf(() => withRoles(named, { haed: 'j2' })).message).toContain('Did you mean "head"?');
});
