import { pathToFileURL } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { AstirError, messageOf } from '../../../core/error.js';
import { readBytes } from '../../../hosts/node/read.js';
import { warn } from '../../output.js';

/** Milliseconds of real time. */
const LOAD_PATIENCE = 60_000;
const QUIET_PATIENCE = 5000;
const MOST_WARNINGS = 3;

export function isAddress(input: string): boolean {
  return /^(https?|file):\/\//i.test(input);
}

/** Playwright's messages open with the call's name and go on for many lines. */
export function briefly(error: unknown): string {
  return messageOf(error)
    .split('\n')[0]
    .replace(/^\w+\.\w+: /, '');
}

/** Opens a file or an address with `script` in place and the browser's own animation clock held. */
export async function openPage(browser: Browser, input: string, script: string): Promise<Page> {
  if (!isAddress(input)) await readBytes(input);
  const page = await browser.newPage({
    viewport: { width: 960, height: 540 },
    acceptDownloads: false,
  });
  const warned = new Set<string>();
  const complain = (message: string): void => {
    if (warned.size < MOST_WARNINGS && !warned.has(message)) warn(message);
    warned.add(message);
  };
  page.on('pageerror', (error) => complain(`the page's script failed: ${briefly(error)}`));
  page.on('requestfailed', (request) =>
    complain(`the page could not load ${request.url().slice(0, 200)}`),
  );
  await page.addInitScript(script);
  const session = await page.context().newCDPSession(page);
  const holdClock = (): Promise<unknown> =>
    session.send('Animation.setPlaybackRate', { playbackRate: 0 });
  try {
    const address = isAddress(input) ? input : pathToFileURL(input).href;
    const response = await page.goto(address, { waitUntil: 'commit', timeout: LOAD_PATIENCE });
    if (response && response.status() >= 400)
      throw new Error(`the server answered ${response.status()}`);
    await Promise.all([holdClock(), page.waitForLoadState('load', { timeout: LOAD_PATIENCE })]);
    // A page that never stops fetching is watched all the same.
    await page.waitForLoadState('networkidle', { timeout: QUIET_PATIENCE }).catch(() => undefined);
    await holdClock();
  } catch (error) {
    throw new AstirError('unreadable-file', `cannot open "${input}": ${briefly(error)}`);
  }
  return page;
}
