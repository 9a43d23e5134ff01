import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { AstirError } from '../../core/error.js';
import type { Limits } from '../../core/limits.js';
import { causeOf, systemCode } from '../../hosts/node/read.js';
import { answer } from './routes.js';
import { SceneFile } from './scene-file.js';
import { listSite } from './site.js';

/** A browser keeps unsaved work by address, so the studio comes back to the same one if it can. */
export const USUAL_PORT = 4780;
const LOOPBACK = '127.0.0.1';

export interface StudioOptions {
  /** The folder of the built studio. */
  readonly site: string;
  /** The path of a scene to open. */
  readonly scene?: string | undefined;
  readonly port?: number | undefined;
  readonly limits?: Partial<Limits> | undefined;
}

export interface StudioServer {
  readonly url: string;
  close(): void;
}

async function listen(server: Server, port: number | undefined): Promise<void> {
  try {
    await once(server.listen(port ?? USUAL_PORT, LOOPBACK), 'listening');
  } catch (error) {
    if (port === undefined) return listen(server, 0);
    const cause = systemCode(error) === 'EADDRINUSE' ? 'it is in use' : causeOf(error);
    const reason = `cannot listen on port ${port}: ${cause}`;
    throw new AstirError('invalid-option', reason, { path: ['--port'] });
  }
}

/** Serves the studio, and a scene if one is given, to this machine alone. */
export async function serveStudio(options: StudioOptions): Promise<StudioServer> {
  const { scene, limits } = options;
  const site = listSite(options.site);
  const file = scene === undefined ? undefined : await SceneFile.open(scene, limits);
  const server = createServer((request, response) => {
    void answer(request, response, { site, file, limits });
  });
  await listen(server, options.port).catch((error: unknown) => {
    file?.close();
    throw error;
  });
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`,
    close(): void {
      file?.close();
      server.close().closeAllConnections();
    },
  };
}
