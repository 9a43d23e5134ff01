import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { serveSource, type SourceServer } from '../../scripts/serve.js';
import { describeWith } from '../../test/support/needs.js';
import { launchChromium } from '../hosts/node/chromium.js';
import { createAmbient } from './index.js';

const DAY = 86_400;

describeWith(['chromium'], 'the shader functions', () => {
  let browser: Browser;
  let server: SourceServer;
  let page: Page;
  beforeAll(async () => {
    // WebGPU in software, for machines with no graphics card.
    const flags = ['--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader'];
    [browser, server] = await Promise.all([launchChromium(flags), serveSource()]);
    const script = "import * as gpu from '/src/ambient/testing/gpu.ts'; window.gpu = gpu;";
    server.pages.set('/gpu.html', `<script type="module">${script}</script>`);
    page = await browser.newPage();
    await page.goto(`${server.origin}/gpu.html`);
  });
  afterAll(async () => {
    server?.close();
    await browser?.close();
  });

  describe.each(['runGlsl', 'runWgsl'])('%s', (runner) => {
    test.each([
      [0, 1],
      [12.345, 0.5],
      [30 * DAY + 0.0123, 1],
      [2000 * DAY + 7.77, 0.02],
    ])('matches TypeScript at %d s and intensity %d', async (time, intensity) => {
      const ambient = createAmbient({
        count: 200,
        intensity,
        sway: { degrees: 1 },
        breathe: { range: [0.2, 0.9], period: [0.2, 5], wander: 0.6 },
        drift: { distance: [1, 0], travel: [0, 1], period: [0.2, 300] },
      });
      const waves = (['sway', 'breathe', 'driftX', 'travel'] as const).map((name) => [
        ...ambient.attribute(name),
      ]);
      const found = await page.evaluate<number[]>(
        `gpu.${runner}(${JSON.stringify(waves)}, ${JSON.stringify(ambient.uniform(time))})`,
      );
      const channels = ['sway', 'breathe', 'driftX', 'travelY', 'fade'];
      const errors = found.map((value, at) =>
        Math.abs(value - ambient.value(channels[at % 5], Math.floor(at / 5), time)),
      );
      expect(errors).toHaveLength(1000);
      expect(Math.max(...errors)).toBeLessThan(1e-3);
    });
  });
});
