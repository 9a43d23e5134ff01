import { expect, test } from 'vitest';
import { useBrowser } from '../test/support/browser.js';
import { describeWith } from '../test/support/needs.js';

describeWith(['chromium'], 'the flock examples', () => {
  const browser = useBrowser();

  test.each(['three-murmuration', 'pixi-fish', 'p5-sketch', 'react-three-fiber', 'phaser'])(
    '%s keeps moving, and takes a click with no error',
    async (name) => {
      const options = { locale: 'en-US', viewport: { width: 480, height: 270 } };
      const { page, errors } = await browser.open(`/examples/${name}/`, options);
      // Without a graphics card, back-to-back frames would starve the screenshots.
      await page.evaluate(() => {
        const request = requestAnimationFrame;
        window.requestAnimationFrame = (draw) => window.setTimeout(() => request(draw), 300);
      });
      await page.locator('canvas').waitFor();
      await page.mouse.click(240, 135);
      // A page that only loads shows two or three pictures; one that moves never repeats.
      const pictures = new Set<string>();
      const look = async () => pictures.add((await page.screenshot()).toString('base64')).size;
      await expect.poll(look, { timeout: 90_000 }).toBeGreaterThan(3);
      expect(errors).toEqual([]);
    },
  );
});
