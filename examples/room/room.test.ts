import { expect, test } from 'vitest';
import { useBrowser } from '../../test/support/browser.js';
import { describeWith } from '../../test/support/needs.js';

describeWith(['chromium'], 'the room', () => {
  const browser = useBrowser();

  test('its left half moves as one, its right half does not, and the dial stills both', async () => {
    const { page, errors } = await browser.open('/examples/room/');
    const anglesIn = (half: string) =>
      page.$$eval(`${half} .lamp`, (lamps) =>
        lamps.map((lamp) => parseFloat(getComputedStyle(lamp).rotate)),
      );
    const spread = (angles: number[]) => Math.max(...angles) - Math.min(...angles);
    await expect
      .poll(async () => spread(await anglesIn('#free')), { timeout: 30_000 })
      .toBeGreaterThan(5);
    await expect
      .poll(async () => Math.abs((await anglesIn('#lockstep'))[0]), { timeout: 30_000 })
      .toBeGreaterThan(4);
    expect(spread(await anglesIn('#lockstep'))).toBeLessThan(0.1);
    await page.getByLabel('Intensity').fill('0');
    await page.waitForFunction(() => !document.getAnimations().length);
    expect(errors).toEqual([]);
  });
});
