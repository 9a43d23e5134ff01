import { cpSync, existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { entryPoints, ROOT } from '../scripts/paths.js';
import { astir, scratchFolder } from './support/cli.js';
import { command, install, pack } from './support/install.js';
import { describeWith } from './support/needs.js';

const NEEDS_A_PEER = /three|pixi|phaser|react|mesh/;

function expectWorkingInstall(folder) {
  const run = (...args) => command(folder, 'npx', '--no', 'astir', ...args);
  run('init');
  const { hash } = JSON.parse(
    run('run', 'scene.yaml', '--seconds', '2', '--kernel', 'simd', '--json'),
  );
  expect(hash).toBe(
    astir('run', join(folder, 'scene.yaml'), '--seconds', '2', '--json').json().hash,
  );

  const imports = entryPoints()
    .filter(([name]) => !NEEDS_A_PEER.test(name))
    .map(([name]) => `import '${name}';`);
  const program = `import { loadScene } from 'astir/node'; const scene = await loadScene('scene.yaml'); scene.seek(2); console.log(scene.hash());`;
  writeFileSync(join(folder, 'main.js'), [...imports, program].join('\n'));
  expect(command(folder, 'node', 'main.js').trim()).toBe(hash);
  expect(() => run('render', 'scene.yaml', '--out', 'a.png')).toThrow(
    /npm install @napi-rs\/canvas/,
  );
}

describeWith(['network'], 'a packed tarball', () => {
  test('installs outside the checkout and runs a scene', () => {
    const folder = scratchFolder();
    install(folder, pack(scratchFolder()));
    expectWorkingInstall(folder);
  }, 600_000);
});

describeWith(['network', 'git'], 'a git URL', () => {
  test('installs outside the checkout and runs a scene', () => {
    // A repository of the files as they are now, so that uncommitted work is what is tested.
    const [clone, folder] = [scratchFolder(), scratchFolder()];
    const files = command(
      ROOT,
      'git',
      'ls-files',
      '-z',
      '--cached',
      '--others',
      '--exclude-standard',
    ).split('\0');
    for (const file of files.filter((file) => file && existsSync(join(ROOT, file))))
      cpSync(join(ROOT, file), join(clone, file));
    command(clone, 'git', 'init', '--quiet');
    command(clone, 'git', 'add', '.');
    const author = [
      'user.name=test',
      'user.email=test@example.com',
      'commit.gpgsign=false',
    ].flatMap((setting) => ['-c', setting]);
    command(clone, 'git', ...author, 'commit', '--quiet', '--message=copy');
    install(folder, `git+${pathToFileURL(clone)}`);
    expectWorkingInstall(folder);
  }, 900_000);
});
