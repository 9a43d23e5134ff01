import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../../scripts/paths.js';
import { scratchFolder } from '../../../test/support/cli.js';
import { SceneFile } from './scene-file.js';

test("a sprite's folder is listed and read, but for what is no artwork", async () => {
  const folder = scratchFolder();
  cpSync(join(ROOT, 'examples/assets/duck'), join(folder, 'duck'), { recursive: true });
  writeFileSync(join(folder, 'duck/notes.txt'), 'private');
  writeFileSync(join(folder, 'a.yaml'), 'version: 1\nactors: { duck: { sprite: duck } }');
  const file = await SceneFile.open(join(folder, 'a.yaml'));
  const [listing, walk, notes] = await Promise.all(
    ['duck/', 'duck/walk.gif', 'duck/notes.txt'].map((path) => file.readNamed(path)),
  );
  file.close();
  expect([JSON.parse(String(listing)).length, walk.length > 0, notes]).toEqual([
    5,
    true,
    undefined,
  ]);
});
