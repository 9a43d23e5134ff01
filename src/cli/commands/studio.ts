import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';
import open from 'open';
import { whole } from '../../core/options/schema.js';
import { numberFlag, withCommonFlags, type CommonFlags } from '../flags.js';
import { printResult } from '../output.js';
import { serveStudio, USUAL_PORT } from '../studio/server.js';

interface StudioFlags extends CommonFlags {
  readonly port?: number;
  readonly open: boolean;
}

const SITE = fileURLToPath(new URL('../../studio', import.meta.url));

/** The address is already printed, so a machine with no browser loses nothing. */
async function openBrowser(address: string): Promise<void> {
  const browser = await open(address).catch(() => undefined);
  browser?.on('error', () => undefined);
}

async function run(scene: string | undefined, flags: StudioFlags): Promise<void> {
  const { url, entry } = await serveStudio({
    site: SITE,
    scene,
    port: flags.port,
    limits: flags.limit,
  });
  printResult(flags, { url }, `The studio is at ${url}`);
  process.stderr.write('Press Ctrl+C to stop it.\n');
  if (flags.open) await openBrowser(entry);
}

export function define(command: Command): void {
  withCommonFlags(command)
    .description('see a scene in the browser, tune it and check it')
    .argument('[scene]', 'a YAML or JSON file; without one, the gallery opens')
    .option(
      '--port <N>',
      `by default ${USUAL_PORT}, or the next free one if that is taken`,
      numberFlag('--port', whole(0, 65535)),
    )
    .option('--no-open', 'print the address, and open no browser')
    .action(run);
}
