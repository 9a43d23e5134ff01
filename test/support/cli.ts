import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { ROOT } from '../../scripts/paths.js';

/** The built command. `npm test` builds it first. */
export const BIN = join(ROOT, 'dist/cli/bin.js');

export function astir(...args: string[]) {
  const options = { cwd: ROOT, encoding: 'utf8', maxBuffer: 1 << 28 } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], options);
  return { status, stdout, stderr, json: () => JSON.parse(stdout) };
}

/** An empty folder outside the checkout, removed when the test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'astir-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
