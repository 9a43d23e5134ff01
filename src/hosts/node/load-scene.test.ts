import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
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
  // As for any CommonJS package that is bundled into a module: here, the YAML parser.
  const js = `import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);`;
  const banner = format === 'esm' ? { js } : {};
  await build({
    stdin,
    outfile,
    banner,
    format,
    bundle: true,
    platform: 'node',
    logLevel: 'error',
  });
  const printed = execFileSync(process.execPath, [outfile, path], { encoding: 'utf8' });
  expect(printed).toBe((await loadScene(path)).hash());
});
