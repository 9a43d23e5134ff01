import { expect, test } from 'vitest';
import { useBrowser } from '../../test/support/browser.js';
import { describeWith } from '../../test/support/needs.js';

describeWith(['chromium'], 'the meadow', () => {
  const browser = useBrowser();

  test('its plants move, and take the pointer with no error', async () => {
    const viewport = { width: 240, height: 135 };
    const { page, errors } = await browser.open('/examples/meadow/?blades=500', { viewport });
    // Without a graphics card, back-to-back frames would starve the screenshots.
    await page.evaluate(() => {
      const request = requestAnimationFrame;
      window.requestAnimationFrame = (draw) => window.setTimeout(() => request(draw), 300);
    });
    await page.locator('canvas').waitFor();
    await page.mouse.move(120, 100);
    // A corner that the walker never enters.
    const clip = { x: 0, y: 25, width: 40, height: 70 };
    const pictures = new Set<string>();
    const look = async () =>
      pictures.add((await page.screenshot({ clip })).toString('base64')).size;
    await expect.poll(look, { timeout: 90_000 }).toBeGreaterThan(3);
    expect(errors).toEqual([]);
  });
});
