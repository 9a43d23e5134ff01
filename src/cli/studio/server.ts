import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import getPort, { portNumbers } from 'get-port';
import { AstirError } from '../../core/error.js';
import type { Limits } from '../../core/options/limits.js';
import { causeOf, systemCode } from '../../hosts/node/read.js';
import { Access } from './access.js';
import { TOKEN } from './protocol.js';
import { answer, ENTRY_ADDRESS } from './routes.js';
import { SceneFile } from './scene-file.js';
import { listSite } from './site.js';

/** A browser keeps unsaved work by address, so the studio comes back to the same one if it can. */
export const USUAL_PORT = 4780;
/** How many ports from the usual one are tried in turn, before any free one is taken. */
const USUAL_PORTS = 20;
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
  /** The page, with the token if there is a scene. */
  readonly url: string;
  /** Leads to `url` once, so that it is safe on a command line. */
  readonly entry: string;
  close(): void;
}

async function listen(server: Server, chosen: number | undefined): Promise<void> {
  const usual = portNumbers(USUAL_PORT, USUAL_PORT + USUAL_PORTS - 1);
  const port = chosen ?? (await getPort({ port: usual, host: LOOPBACK }));
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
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
  const access = new Access();
  const server = createServer((request, response) => {
    void answer(request, response, { site, file, access, limits });
  });
  await listen(server, options.port).catch((error: unknown) => {
    file?.close();
    throw error;
  });
  const front = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
  return {
    url: file ? `${front}?${TOKEN}=${access.token}` : front,
    entry: file ? `${front}${ENTRY_ADDRESS}?ticket=${access.ticket}` : front,
    close(): void {
      file?.close();
      server.close().closeAllConnections();
    },
  };
}
