import type { Browser } from 'playwright-core';
import { importPeer, requireProgram } from './programs.js';

/** Starts the machine's own Chromium, headless, with its background traffic off. */
export async function launchChromium(flags: readonly string[] = []): Promise<Browser> {
  const { chromium } = await importPeer('playwright-core', () => import('playwright-core'));
  return chromium.launch({
    executablePath: requireProgram('chromium'),
    args: [
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      ...flags,
    ],
  });
}
