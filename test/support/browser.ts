import type { Browser, BrowserContextOptions } from 'playwright-core';
import { afterAll, afterEach, beforeAll } from 'vitest';
import { serveSource, type SourceServer } from '../../scripts/serve.js';
import { launchChromium } from '../../src/hosts/node/chromium.js';

/** One Chromium and one source server for the suite that calls this. */
export function useBrowser(flags: string[] = []) {
  let browser: Browser;
  let server: SourceServer;
  let pagesMade = 0;
  beforeAll(async () => {
    [browser, server] = await Promise.all([launchChromium(flags), serveSource()]);
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  afterAll(async () => {
    server?.close();
    await browser?.close();
  });

  /** Opens a path of the checkout, or any address. `errors` gathers what the console reports. */
  async function open(path: string, options: BrowserContextOptions = {}) {
    const page = await (await browser.newContext(options)).newPage();
    page.setDefaultTimeout(120_000);
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (line) => line.type() === 'error' && errors.push(line.text()));
    await page.goto(new URL(path, server.origin).href);
    return { page, errors };
  }

  /** Opens a page with this body, and waits until its TypeScript module has run to the end. */
  async function run(body: string, script: string, options: BrowserContextOptions = {}) {
    const name = `/page-${pagesMade++}`;
    server.pages.set(`${name}.tsx`, `${script}\n;document.documentElement.dataset.ready = 'yes';`);
    server.pages.set(
      `${name}.html`,
      `<!doctype html><body>${body}<script type="module" src="${name}.tsx"></script>`,
    );
    const opened = await open(`${name}.html`, options);
    while (!(await opened.page.locator('html[data-ready]').count())) {
      if (opened.errors.length) throw new Error(opened.errors.join('\n'));
      await opened.page.waitForTimeout(20);
    }
    return opened;
  }

  return { open, run, server: () => server };
}
