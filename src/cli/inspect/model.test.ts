import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { astir, scratchFolder } from '../../../test/support/cli.js';
import { describeWith, sharedPath } from '../../../test/support/needs.js';
import { CHARACTER } from '../../motion/testing/files.js';

test("lists a model's clips, and its pose at a time", () => {
  const { clips, pose } = astir(
    'inspect',
    CHARACTER,
    '--clip',
    'walk',
    '--at',
    '0.4',
    '--json',
  ).json();
  expect(clips[0]).toEqual({ name: 'idle', seconds: 4 });
  expect(pose.root[2]).toBeCloseTo(0.36, 5);
});

test('an unknown clip is bad input', () => {
  const { status, stderr } = astir('inspect', CHARACTER, '--clip', 'wlak', '--at', '0');
  expect([status, stderr]).toEqual([2, expect.stringContaining('Did you mean "walk"?')]);
});

test('a pose has every joint that a capture names, and none of its End Sites', () => {
  const file = join(scratchFolder(), 'TIPS.BVH');
  const tip = 'End Site\n{ OFFSET 0 1 0 }';
  const text = `HIERARCHY ROOT Head { CHANNELS 1 Xposition JOINT Head_end { OFFSET 0 2 0 ${tip} } ${tip} }
MOTION\nFrames: 2\nFrame Time: 1\n0\n3\n`;
  writeFileSync(file, `\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');
  expect(astir('inspect', file, '--at', '9', '--json').json().pose).toEqual({
    Head: [3, 0, 0],
    Head_end: [3, 2, 0],
  });
});

describeWith(['shared'], 'captures', () => {
  const bytes = () => readFileSync(sharedPath('data/bvh/cmu_02_01_walk.bvh'));

  test('are known by their content, and keep their names and units', () => {
    const file = join(scratchFolder(), 'take.txt');
    writeFileSync(file, bytes());
    expect(astir('inspect', file, '--at', '0').stdout).toMatch(
      /BVH capture[^]*Hips +10.4194, 16.7048, -30.1003/,
    );
  });

  test('one that is cut off names its line', () => {
    const file = join(scratchFolder(), 'cut.bvh');
    const cut = bytes().subarray(0, 20_000);
    writeFileSync(file, cut);
    const { status, stderr } = astir('inspect', file);
    expect([status, stderr]).toEqual([
      2,
      expect.stringContaining(`cut.bvh:${cut.toString().split('\n').length}:`),
    ]);
  });
});
