import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { describeWith, sharedPath } from '../../../test/support/needs.js';
import { createModel } from '../create-model.js';
import { loadShared, QUATERNIUS } from '../testing/files.js';
import { readBvh } from '../bvh/read-bvh.js';
import { ModelSpacePose } from './model-pose.js';
import { guessRoles } from './roles.js';

/** The joints with some roles, where each of `chains` hangs from the last joint of `trunk`. */
function rolesOf(trunk: string, chains: string[], roles: string) {
  const link = (chain: string, top?: string) =>
    chain.split(' ').map((name, at, all) => ({
      name,
      parent: all[at - 1] ?? top,
      translation: [1, 0, 0] as const,
    }));
  const { skeleton } = createModel({
    joints: [...link(trunk), ...chains.flatMap((chain) => link(chain, trunk.split(' ').at(-1)))],
  });
  return roles
    .split(' ')
    .map((role) => skeleton.joints[skeleton.roles.get(role)!])
    .join(' ');
}

test('ASF names give the limbs', () => {
  expect(
    rolesOf(
      'root',
      ['lhipjoint lfemur ltibia lfoot', 'rclavicle rhumerus rradius rwrist rhand'],
      'leftUpperLeg leftLowerLeg rightUpperArm rightLowerArm rightHand',
    ),
  ).toBe('lfemur ltibia rhumerus rradius rwrist');
});

test.each([
  ['LeftHandThumb1', 'LeftInHandIndex', 'LeftHandIndex1 LeftHandIndex2 LeftHandIndex3'],
  [
    'LeftFinger1Metacarpal',
    'LeftFinger2Metacarpal',
    'LeftFinger2Proximal LeftFinger2Medial LeftFinger2Distal',
  ],
  ['leftThumbMetacarpal', 'palm.L', 'leftIndexProximal leftIndexIntermediate leftIndexDistal'],
  ['finger1-1.L', 'metacarpal1.L', 'finger2-1.L finger2-2.L finger2-3.L'],
  ['L_Finger0', 'L_Carpal', 'L_Finger1 L_Finger11 L_Finger12'],
  ['thumb_01_l', 'index_metacarpal_l', 'index_01_l index_02_l index_03_l'],
])('beside %s, the index finger starts after %s', (thumb, palm, index) => {
  expect(
    rolesOf(
      'LeftArm LeftForeArm LeftHand',
      [thumb, `${palm} ${index}`],
      'leftThumbMetacarpal leftIndexProximal leftIndexIntermediate leftIndexDistal',
    ),
  ).toBe(`${thumb} ${index}`);
});

describeWith(['shared'], 'real rigs with their names taken away', () => {
  const BODY = /^(hips|neck|head)$|Shoulder|Arm|Hand|Leg|Foot/;
  const only = (roles: ReadonlyMap<string, number>, pattern: RegExp) =>
    Object.fromEntries([...roles].filter(([role]) => pattern.test(role)));

  test.each([
    ['cmu_02_01_walk', BODY],
    ['cmu_05_20_dance_mb', BODY],
    ['cmu_05_20_dance_daz', /^(?!.*Eye)/],
    ['makehuman_tpose', /^(?!.*Eye)/],
  ])('%s has the same roles', (name, pattern) => {
    const text = readFileSync(sharedPath('data', `bvh/${name}.bvh`), 'utf8');
    const bare = text.replace(/(ROOT|JOINT) \S+/g, (_, word, at) => `${word} b${at}`);
    const [named, found] = [text, bare].map((each) => only(readBvh(each).skeleton.roles, pattern));
    expect(found).toEqual(named);
    expect(Object.keys(found).length).toBeGreaterThan(16);
  });

  test.each([
    [QUATERNIUS, true],
    ['vrm/godette.vrm', true],
    ['vrm/chill_penguin.vrm', true],
    ['gltf/Fox.glb', false],
  ])('%s is a humanoid: %s', async (name, isHumanoid) => {
    const { skeleton } = await loadShared(name);
    const found = guessRoles(
      skeleton.joints.map(() => 'bone'),
      new ModelSpacePose(skeleton),
      () => true,
    );
    expect(only(found, /Arm|Hand|Leg|Foot/)).toEqual(
      isHumanoid ? only(skeleton.roles, /Arm|Hand|Leg|Foot/) : {},
    );
  });
});
