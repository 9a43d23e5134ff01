import { expect, test } from 'vitest';
import { useBrowser } from '../../test/support/browser.js';
import { describeWith } from '../../test/support/needs.js';

describeWith(['chromium'], 'the React page', () => {
  const browser = useBrowser();

  test('fifty lamps sway apart, more can be hung, and the cat can be startled', async () => {
    const { page, errors } = await browser.open('/examples/react/');
    const differentAngles = () =>
      page.$$eval(
        '.lamp',
        (lamps) => new Set(lamps.map((lamp) => getComputedStyle(lamp).rotate)).size,
      );
    await expect.poll(differentAngles, { timeout: 30_000 }).toBe(50);
    await page.getByRole('slider', { name: 'Lamps' }).fill('60');
    await expect.poll(differentAngles, { timeout: 30_000 }).toBe(60);
    await page.waitForSelector('.cat canvas');
    await Promise.all([page.waitForSelector('.cat[data-doing=startle]'), page.click('.cat')]);
    expect(errors).toEqual([]);
  });
});
