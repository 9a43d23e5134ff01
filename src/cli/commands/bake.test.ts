import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { astir, scratchFolder } from '../../../test/support/cli.js';

test('the extension picks GLB, which takes its length and rate from the flags', () => {
  const out = join(scratchFolder(), 'lamps.glb');
  const flags = ['--actor', 'lamps', '--seconds', '2', '--rate', '10', '--json'];
  const baked = astir('bake', 'examples/lamps.yaml', '--out', out, ...flags);
  expect(baked.json()).toEqual({ format: 'glb', seconds: 2, rate: 10 });
  expect(readFileSync(out, 'latin1')).toMatch(/^glTF/);
});
