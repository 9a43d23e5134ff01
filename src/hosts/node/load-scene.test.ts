import { execFileSync } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { ROOT } from '../../../scripts/paths.js';
import { scratchFolder } from '../../../test/support/cli.js';
import { loadScene } from './index.js';

test.each(['cjs', 'esm'])('runs when bundled for Node as %s', async (format) => {
  const folder = scratchFolder();
  const [path, outfile] = ['s.yaml', `main.${format[0] === 'c' ? 'cjs' : 'mjs'}`].map((name) =>
    join(folder, name),
  );
  writeFileSync(path, 'version: 1\nactors: { lamps: { count: 2, ambient: {} } }');
  const contents = `import { loadScene } from './index.js';
    loadScene(process.argv[2]).then((scene) => process.stdout.write(scene.hash()));`;
  const stdin = { contents, resolveDir: import.meta.dirname };
  const external = format === 'esm' ? ['yaml'] : [];
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
  await build({
    stdin,
    outfile,
    external,
    format,
    bundle: true,
    platform: 'node',
    logLevel: 'error',
  });
  const printed = execFileSync(process.execPath, [outfile, path], { encoding: 'utf8' });
  expect(printed).toBe((await loadScene(path)).hash());
});
