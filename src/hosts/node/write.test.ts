import { chmodSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../test/support/cli.js';
import { errorOf } from '../../../test/support/errors.js';
import { writeWhole } from './write.js';

/** Root may write any file. */
function asOrdinaryUser(action) {
  if (process.geteuid?.() !== 0) return action();
  process.seteuid(65534);
  try {
    return action();
  } finally {
    process.seteuid(0);
  }
}

test('a read-only file is not replaced, though its folder would allow it', () => {
  const folder = scratchFolder();
  const path = join(folder, 'scene.yaml');
  writeFileSync(path, 'old', { mode: 0o444 });
  chmodSync(folder, 0o777);
  expect(asOrdinaryUser(() => errorOf(() => writeWhole(path, 'new'))).code).toBe('write-failed');
  expect([readFileSync(path, 'utf8'), readdirSync(folder)]).toEqual(['old', ['scene.yaml']]);
  chmodSync(path, 0o666);
  asOrdinaryUser(() => writeWhole(path, 'new'));
  expect(readFileSync(path, 'utf8')).toBe('new');
});
