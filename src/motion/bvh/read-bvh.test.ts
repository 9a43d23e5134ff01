import { readFileSync } from 'node:fs';
import { AnimationMixer, Vector3 } from 'three';
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js';
import { expect, test } from 'vitest';
import { errorOf } from '../../../test/support/errors.js';
import { survivesMutation } from '../../../test/support/mutate.js';
import { describeWith, sharedPath } from '../../../test/support/needs.js';
import { distance } from '../../core/math/vec3.js';
import { poseAt } from '../pose-at.js';
import { Rig } from '../rig.js';
import { looksLikeBvh, readBvh } from './read-bvh.js';

const capture = (
  frames = '1 2 3 90 0 0 0 2 0 90 90 0\n1 2 3 0 0 0 0 2 0 0 0 0',
  order = 'Zrotation Xrotation Yrotation',
) => `HIERARCHY
ROOT rig:Hips
{
  OFFSET 0 0 0
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT upper arm.L
  {
    OFFSET 0 2 0
    CHANNELS 6 Xposition Yposition Zposition ${order}
    End Site
    {
      OFFSET 0 1.5 0
    }
  }
}
MOTION
Frames: 2
Frame Time: 0.5
${frames}
`;
const tip = (...args: Parameters<typeof readBvh>) =>
  poseAt(readBvh(...args)).joints['upper arm.L_end'];

test('comments above the hierarchy are passed over, and count as lines', () => {
  const text = `# Take 1 { retimed }\r\n\n  // HIERARCHY follows\n${capture()}`;
  expect(tip(text)).toEqual(tip(capture()));
  expect(looksLikeBvh(new TextEncoder().encode(text))).toBe(true);
  expect(errorOf(() => readBvh(text.replace('ROOT', 'BOOT'))).place.line).toBe(5);
});

test('each joint turns in the order of its own channels, under its own name', () => {
  expect(readBvh(capture(), { file: 'in/Take 1.BVH' }).clips).toMatchObject([
    { name: 'Take 1', seconds: 0.5 },
  ]);
  expect(distance(tip(capture()), [-1, 2, 4.5])).toBeLessThan(1e-12);
  expect(
    distance(tip(capture(undefined, 'Xrotation Zrotation Yrotation')), [-1, 0.5, 3]),
  ).toBeLessThan(1e-12);
});

test('position channels replace offsets or add to them, as the file shows, or as told', () => {
  const adding = capture('1 2 3 0 0 0 0 0.1 0 0 0 0\n1 2 3 0 0 0 0 0 0 0 0 0');
  expect(tip(adding)[1]).toBeCloseTo(5.6);
  expect(tip(adding, { positions: 'replace' })[1]).toBeCloseTo(3.6);
  expect(
    poseAt(readBvh(capture(), { positions: 'add' }), { time: 9 }).joints['upper arm.L'][1],
  ).toBeCloseTo(6);
});

test.each<[string, (text: string) => string | Uint8Array]>([
  ['UTF-16 and CRLF', (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
  [
    'CR, tabs and trailing blanks',
    (text) => text.replaceAll('\n', ' \t\r\r').replace(/(\d) /g, '$1\t'),
  ],
  ['decimal commas', (text) => text.replace(/(\d)\.(\d)/g, '$1,$2')],
  [
    'other letter cases',
    (text) =>
      text.replace(/HIERARCHY|MOTION|OFFSET|Frame Time|[XYZ]rotation/g, (word) =>
        word.toLowerCase(),
      ),
  ],
  [
    'braces and colons that touch',
    (text) =>
      text
        .replace(/\n\s*\{/g, '{')
        .replace('Frames: ', 'Frames:')
        .replace('Time:', 'Time :'),
  ],
  ['wrapped frames', (text) => text.replaceAll(' 0 2 0 ', '\n0 2 0 ')],
])('%s read the same', (_, save) => expect(readBvh(save(capture()))).toEqual(readBvh(capture())));

test.each([
  [capture().slice(0, -9), 20, 'cut off after 8'],
  [capture('1 2 3 0 0 0 0 2 0 0 0 0'), 19, 'cut off: expected 12 numbers for frame 2 of 2'],
  [capture().slice(0, 130), 6, 'cut off'],
  [capture().replace('OFFSET 0 2 0', 'OFFSET 0 two 0'), 8, 'found "two"'],
  [capture().replace('Yrotation', 'Wrotation'), 5, 'a channel such as'],
  [capture().replace('Frames: 2', 'Frames: 99999999999'), 20, 'frame 3 of 99999999999'],
  [capture().replace('0.5', '0'), 18, 'above 0'],
])('%#: a cut-off or broken capture names its line', (text, line, words) => {
  const { message } = errorOf(() => readBvh(text, { file: 'x.bvh' }));
  expect(message).toContain(`x.bvh:${line}: `);
  expect(message).toContain(words);
});

test('frames past the stated count are a warning, and too many joints are refused', () => {
  expect(readBvh(`${capture()}1 2 3`).warnings).toHaveLength(1);
  expect(errorOf(() => readBvh(`HIERARCHY ROOT a {${' JOINT b {'.repeat(1e5)}`)).code).toBe(
    'limit-exceeded',
  );
});

test('mutated text gives a model or our error', () =>
  survivesMutation(capture(), (text) => poseAt(readBvh(text), { time: 0.2 })));

describeWith(['shared'], 'real captures', () => {
  const read = (name: string) => readFileSync(sharedPath('data/bvh', `${name}.bvh`), 'utf8');

  test.each([
    'cmu_02_01_walk',
    'cmu_05_20_dance_daz',
    'cmu_05_20_dance_mb',
    'cmu_141_16_wave',
    'cmu_16_11_walk_veer_left',
    'makehuman_tpose',
  ])('%s poses within 0.1 mm per metre of three.js', (name) => {
    // three.js always adds position channels to offsets.
    const model = readBvh(read(name), name.startsWith('cmu') ? {} : { positions: 'add' });
    const { skeleton, clip } = new BVHLoader().parse(read(name));
    const mixer = new AnimationMixer(skeleton.bones[0]);
    clip.tracks.forEach((track, at) => {
      const bones = skeleton.bones.filter((bone) => bone.name !== 'ENDSITE');
      track.name = `${bones[at >> 1].uuid}.${track.name.split('.').at(-1)}`;
    });
    mixer.clipAction(clip).play();
    for (const time of [0.01, 0.37, 0.93].map((share) => share * clip.duration)) {
      mixer.setTime(time);
      const places = Object.values(poseAt(model, { time }).joints);
      const errors = skeleton.bones.map((bone, at) =>
        distance(bone.getWorldPosition(new Vector3()).toArray(), places[at]),
      );
      expect(Math.max(...errors) / Rig.of(model).anatomy.size).toBeLessThan(1e-4);
    }
  });

  test("MakeHuman's position channels do not double its bones", () => {
    const model = readBvh(read('makehuman_tpose'));
    const [posed, rest] = [poseAt(model).joints, poseAt({ ...model, clips: [] }).joints];
    const thigh = (joints: typeof posed) => distance(joints['pelvis.R'], joints['lowerleg01.R']);
    expect(thigh(posed) / thigh(rest)).toBeCloseTo(1, 1);
  });
});

test('lines that do not fit the channels are refused, but frames may ignore lines', () => {
  const line = (count: number) => '1 '.repeat(count);
  for (const [first, second] of [
    [13, 13],
    [11, 12],
    [13, 12],
    [11, 11],
  ]) {
    expect(
      errorOf(() => readBvh(capture(`${line(first)}\n${line(second)}`), { file: 'a.bvh' })).message,
    ).toContain(`a.bvh:19: the line has ${first} numbers, expected 12`);
  }
  for (const widths of [[24], [10, 10, 4], [6, 6, 6, 6]]) {
    expect(readBvh(capture(widths.map(line).join('\n'))).warnings).toEqual([]);
  }
});
