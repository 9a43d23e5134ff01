import { AstirError, quote } from '../error.js';

/** Where files come from. Hosts supply one for the disk or the network. */
export interface Files {
  /** Rejects with an `AstirError` whose code is `missing-file` if there is no such file. */
  read(path: string): Promise<Uint8Array>;
  /**
   * The files within a folder, at any depth, by their paths from it. Nothing if there is no such
   * folder. `folder` ends with `/`.
   */
  list?(folder: string): Promise<readonly string[] | undefined>;
  /** The URL of a file, where a browser can load it by itself. */
  addressOf?(path: string): string | undefined;
}

/** A scheme or drive, then a host: `https://example.com`, `//server`, `C:` or nothing. */
const ORIGIN = /^([a-z][a-z\d+.-]*:)?(\/\/[^/]*)?/i;

/** The path of a file that another file names. Paths use `/`; a `\` is read as one. */
export function resolvePath(namedIn: string, path: string): string {
  const [base, target] = [namedIn, path].map((each) => each.replaceAll('\\', '/'));
  const [origin, scheme = '', host] = ORIGIN.exec(base) as string[];
  if (/^[a-z][a-z\d+.-]*:/i.test(target)) return target;
  if (target.startsWith('//')) return host ? scheme + target : target;
  if (target.startsWith('/')) return host ? origin + target : target;
  const folder = base.slice(origin.length);
  const root = origin + (host || folder.startsWith('/') ? '/' : '');
  const parts: string[] = [];
  for (const part of [...folder.split('/').slice(0, -1), ...target.split('/')]) {
    if (part === '..' && parts.length && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return root + parts.join('/');
}

/** A path's extension in lower case, without the dot. */
export function extensionOf(path: string): string {
  return /\.([^./\\]+)$/.exec(path)?.[1].toLowerCase() ?? '';
}

/** What `list` gives for a folder, where these are the paths of all the files. */
export function pathsWithin(folder: string, paths: Iterable<string>): string[] | undefined {
  const within = [...paths].filter((path) => path.startsWith(folder));
  return within.length ? within.map((path) => path.slice(folder.length)) : undefined;
}

/** Files held in memory, by path. */
export function memoryFiles(contents: Readonly<Record<string, string | Uint8Array>>): Files {
  return {
    list: (folder) => Promise.resolve(pathsWithin(folder, Object.keys(contents))),
    read(path: string): Promise<Uint8Array> {
      if (!Object.hasOwn(contents, path)) {
        return Promise.reject(new AstirError('missing-file', `there is no file ${quote(path)}`));
      }
      const content = contents[path];
      return Promise.resolve(
        typeof content === 'string' ? new TextEncoder().encode(content) : content,
      );
    },
  };
}
