import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join, normalize } from 'node:path';
import { build } from 'esbuild';
import { typeOf } from '../src/cli/studio/site.js';
import { ROOT, SHARED } from './paths.js';

export interface SourceServer {
  /** Such as `http://127.0.0.1:40123`. */
  readonly origin: string;
  /** Extra pages and scripts by path. A `.ts` or `.tsx` one is bundled like those on disk. */
  readonly pages: Map<string, string>;
  /** Sent with every response. */
  readonly headers: Record<string, string>;
  close(): void;
}

async function bundle(file: string, contents: string | undefined): Promise<Uint8Array> {
  const { outputFiles } = await build({
    ...(contents === undefined
      ? { entryPoints: [file] }
      : { stdin: { contents, loader: 'tsx', resolveDir: ROOT } }),
    tsconfig: join(ROOT, 'tsconfig.json'),
    bundle: true,
    format: 'esm',
    write: false,
    logLevel: 'error',
  });
  return outputFiles[0].contents;
}

/**
 * Serves a folder, by default the checkout, on loopback for tests and benchmarks, with `../shared` at `/shared`.
 * TypeScript is bundled on request, and `astir/…` imports come from source.
 */
export async function serveSource(root: string = ROOT): Promise<SourceServer> {
  const pages = new Map<string, string>();
  const headers: Record<string, string> = {};
  const contentOf = async (path: string): Promise<string | Uint8Array> => {
    const safe = normalize(decodeURIComponent(path));
    const file = path.startsWith('/shared/') ? join(SHARED, safe.slice(8)) : join(root, safe);
    if (/\.tsx?$/.test(path)) return bundle(file, pages.get(path));
    return pages.get(path) ?? (path === '/favicon.ico' ? '' : readFile(file));
  };
  const server = createServer((request, response) => {
    const path = new URL(request.url ?? '/', 'http://localhost').pathname.replace(
      /\/$/,
      '/index.html',
    );
    const type = typeOf(path.replace(/\.tsx?$/, '.js'));
    contentOf(path).then(
      (content) => response.writeHead(200, { 'content-type': type, ...headers }).end(content),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { origin, pages, headers, close: () => void server.close().closeAllConnections() };
}
