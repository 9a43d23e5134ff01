import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../scripts/paths.js';

export function command(cwd: string, program: string, ...args: string[]) {
  // Settings that `npm test` passes down would tie the inner npm to this checkout.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^npm_(package|lifecycle|config_local_prefix)/.test(name),
    ),
  );
  const shell = process.platform === 'win32';
  return execFileSync(program, args, {
    cwd,
    env,
    shell,
    encoding: 'utf8',
    stdio: 'pipe',
    maxBuffer: 1 << 26,
  });
}

/** Makes a folder an empty project, and installs packages there as a user would. */
export function install(folder: string, ...packages: string[]) {
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  command(folder, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', ...packages);
}

/** Packs what `npm test` has just built. Building again would pull `dist` from under other tests. */
export function pack(folder: string) {
  const staged = join(folder, 'staged');
  const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  for (const path of [...manifest.files, 'README.md', 'LICENSE'])
    cpSync(join(ROOT, path), join(staged, path), { recursive: true });
  writeFileSync(join(staged, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
  return join(
    folder,
    command(staged, 'npm', 'pack', '--silent', '--pack-destination', folder).trim(),
  );
}
