import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../../scripts/paths.js';
import { astir, scratchFolder } from '../../../test/support/cli.js';

const DUCK = join(ROOT, 'examples/assets/duck');

test('inspect reads an animation, and a folder as one sprite', () => {
  const clipsOf = (path) => JSON.parse(astir('inspect', path, '--json').stdout).clips;
  expect(clipsOf(join(DUCK, 'idle.gif'))).toMatchObject([
    { name: 'idle', durations: [0.9, 0.7, 0.6, 0.12] },
  ]);
  expect(clipsOf(DUCK).map(({ name }) => name)).toEqual(['happy', 'held', 'idle', 'sleep', 'walk']);
});

test('inspect names a format that is not read', () => {
  const path = join(scratchFolder(), 'rig.fbx');
  writeFileSync(path, 'Kaydara FBX Binary  \0');
  expect(astir('inspect', path).stderr).toContain('found an FBX file');
});
