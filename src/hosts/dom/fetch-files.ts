import { AstirError, messageOf } from '../../core/error.js';
import type { Files } from '../../core/io/files.js';
import { checkLimit, type Limits } from '../../core/options/limits.js';

function addressOf(path: string): string {
  return path.replaceAll('#', '%23');
}

async function fetchBytes(path: string, limits?: Partial<Limits>): Promise<Uint8Array> {
  const response = await fetch(addressOf(path)).catch((error: unknown) => {
    throw new AstirError('unreadable-file', `cannot fetch "${path}": ${messageOf(error)}`);
  });
  // Development servers answer with their front page for any path that they do not know.
  const isPage = response.headers.get('content-type')?.startsWith('text/html');
  if (response.status === 404 || (response.ok && isPage)) {
    throw new AstirError('missing-file', `there is no file "${path}"`);
  }
  if (!response.ok) {
    throw new AstirError('unreadable-file', `cannot fetch "${path}": status ${response.status}`);
  }
  checkLimit('fileBytes', Number(response.headers.get('content-length')), 'bytes', limits, {
    file: path,
  });
  return new Uint8Array(await response.arrayBuffer());
}

/** Files by URL. Relative ones start from the page. */
export function fetchFiles(limits?: Partial<Limits>): Files {
  return { read: (path) => fetchBytes(path, limits), addressOf };
}
