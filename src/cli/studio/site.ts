import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { AstirError } from '../../core/error.js';
import { extensionOf } from '../../core/files.js';

const TYPES: ReadonlyMap<string, string> = new Map([
  ['html', 'text/html; charset=utf-8'],
  ['css', 'text/css; charset=utf-8'],
  ['js', 'text/javascript; charset=utf-8'],
  ['json', 'application/json'],
  ['svg', 'image/svg+xml'],
  ['png', 'image/png'],
]);

export const BYTES = 'application/octet-stream';

export function typeOf(path: string): string {
  return TYPES.get(extensionOf(path)) ?? BYTES;
}

/** The built studio's files by address. Requests are looked up here, and never become paths. */
export function listSite(folder: string): Map<string, string> {
  const front = join(folder, 'index.html');
  if (!existsSync(front)) {
    throw new AstirError('missing-file', 'the studio is not built: run "npm run build" first');
  }
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const site = new Map([['', front]]);
  for (const name of names) {
    const path = join(folder, name);
    if (statSync(path).isFile()) site.set(name.replaceAll(sep, '/'), path);
  }
  return site;
}
