import { spawnSync } from 'node:child_process';

export function registryAnswers() {
  const args = ['view', 'valibot', 'name', '--fetch-retries=0', '--fetch-timeout=20000'];
  return (
    spawnSync('npm', [...args, '--prefer-online'], { shell: process.platform === 'win32' })
      .status === 0
  );
}
