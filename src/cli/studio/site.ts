import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { lookup } from 'mrmime';
import { AstirError } from '../../core/error.js';

export const BYTES = 'application/octet-stream';

export function typeOf(path: string): string {
  const type = lookup(path) ?? BYTES;
  return type.startsWith('text/') ? `${type}; charset=utf-8` : type;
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
