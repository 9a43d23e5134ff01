/** @module-tag slow */
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { serveSource, type SourceServer } from '../../scripts/serve.js';
import { describeWith } from '../../test/support/needs.js';
import { launchChromium } from '../hosts/node/chromium.js';
import { createAmbient, createWind } from './index.js';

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

    test.each([3, 2000 * DAY])(
      'bends as TypeScript does at %d s, turning and pushed',
      async (time) => {
        const places = Array.from({ length: 200 }, (_, at) => [at % 20, 0, Math.floor(at / 20), 0]);
        const positions = places.flatMap(([x, , z]) => [x - 10, 0, z - 5]);
        const wind = createWind({ direction: [-1, 0, 2], size: 3 });
        const bend = { degrees: 50, stiffness: [1, 2], push: 40, reach: 4, length: 2 } as const;
        const ambient = createAmbient({ positions, dimensions: 3, intensity: 0.8, bend, wind });
        ambient.seek(time);
        wind.set({ direction: [1, 0, 1], speed: 9 });
        for (let step = 0; step < 25; step++) {
          ambient.push([step / 4 - 3, 2.5, 0.3]);
          ambient.step();
        }
        const list = (numbers: ArrayLike<number>) =>
          Array.from(numbers, (each) => each.toExponential()).join();
        const place = 'vec3(breathe.xyz) - vec3(10.0, 0.0, 5.0)';
        const touches = ambient.touches();
        const pushes = Array.from({ length: touches.length / 8 }, (_, at) => {
          const [began, ended] = [0, 4].map((from) =>
            list(touches.subarray(8 * at + from).slice(0, 4)),
          );
          return `astirPush(sway, vec4(${began}), vec4(${ended}), ${place} + vec3(0.0, 1.0, 0.0), 1.0, 4.0)`;
        });
        const lean = `astirLean(sway, now, mat4(${list(ambient.windUniform())}), ${place}, vec2(1.0, 2.0))`;
        const angles = `astirBend(50.0 * ${lean} + 40.0 * (${pushes.join(' + ')}).xz, now)`;
        const words = [...ambient.attribute('bend')];
        const call = [
          [words, places.flat(), words, words],
          ambient.uniform(),
          `dot(${angles}, vec2(1.0, 2.0))`,
        ];
        const found = await page.evaluate<number[]>(`gpu.${runner}(...${JSON.stringify(call)})`);
        const errors = places.map((_, index) =>
          Math.abs(
            found[5 * index] - ambient.value('bend', index) - 2 * ambient.value('bendZ', index),
          ),
        );
        expect(Math.max(...errors)).toBeLessThan(0.05);
      },
    );
  });
});
