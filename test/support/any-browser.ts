import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { afterAll, beforeAll } from 'vitest';
import { serveSource, type SourceServer } from '../../scripts/serve.js';
import { launchChromium } from '../../src/hosts/node/chromium.js';
import { openWindow, type Window } from './other-browsers.js';

export const BROWSERS = ['chromium', 'firefox', 'webkit'] as const;

type Reply = { value?: unknown; error?: string };

async function openChromium(address: string): Promise<Window> {
  const browser = await launchChromium();
  const page = await browser.newPage();
  await page.goto(address, { waitUntil: 'commit' });
  return {
    async pixels() {
      const image = await loadImage(await page.screenshot());
      const context = createCanvas(image.width, image.height).getContext('2d');
      context.drawImage(image, 0, 0);
      return context.getImageData(0, 0, image.width, image.height).data;
    },
    close: () => browser.close(),
  };
}

/**
 * One cross-origin isolated page for the suite that calls this, with `prelude` as its module. It
 * needs no driver: the page posts each result to loopback, and is answered with its next script.
 */
export function usePage(browser: (typeof BROWSERS)[number], prelude: string) {
  let source: SourceServer;
  let window: Window;
  let waiting: ServerResponse;
  let hear: (reply: Reply) => void;
  const nextReply = () => new Promise<Reply>((resolve) => (hear = resolve));
  const desk = createServer(async (request, response) => {
    const reply = (await json(request)) as Reply;
    waiting = response.setHeader('access-control-allow-origin', source.origin);
    hear(reply);
  });

  beforeAll(async () => {
    source = await serveSource();
    await new Promise<void>((resolve) => desk.listen(0, '127.0.0.1', resolve));
    source.headers['cross-origin-opener-policy'] = 'same-origin';
    source.headers['cross-origin-embedder-policy'] = 'require-corp';
    source.pages.set('/any.html', '<!doctype html><body><script type=module src=any.ts></script>');
    source.pages.set(
      '/any.ts',
      `${prelude}
      for (let reply = {}; ; ) {
        const asked = await fetch('http://127.0.0.1:${(desk.address() as AddressInfo).port}', {
          method: 'POST',
          body: JSON.stringify(reply),
        });
        reply = await (0, eval)('(async () => {' + (await asked.text()) + '})()').then(
          (value) => ({ value }),
          (error) => ({ error: error + '\\n' + error.stack }),
        );
      }`,
    );
    const ready = nextReply();
    const address = `${source.origin}/any.html`;
    window = browser === 'chromium' ? await openChromium(address) : openWindow(browser, address);
    await ready;
  });
  afterAll(async () => {
    await window?.close();
    source?.close();
    desk.close().closeAllConnections();
  });

  /** Runs the body of an async function in the page, and gives what it returns. */
  async function run<Result = unknown>(script: string): Promise<Result> {
    const reply = nextReply();
    waiting.end(script);
    const { value, error } = await reply;
    if (error) throw new Error(error);
    return value as Result;
  }

  return { run, pixels: () => window.pixels() };
}
