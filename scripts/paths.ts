import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT: string = fileURLToPath(new URL('..', import.meta.url));
/** Third-party test data and the contract scenes, kept beside the checkout. */
export const SHARED: string = join(ROOT, '..', 'shared');

/** Each import path of the package, such as `astir/flock`, with its source file. */
export function entryPoints(): [name: string, source: string][] {
  const manifest = readFileSync(join(ROOT, 'package.json'), 'utf8');
  const { exports } = JSON.parse(manifest) as { exports: Record<string, string> };
  return Object.entries(exports)
    .filter(([, file]) => file.endsWith('index.js'))
    .map(([path, file]) => [
      `astir${path.slice(1)}`,
      join(ROOT, file.replace('dist', 'src').replace(/js$/, 'ts')),
    ]);
}
