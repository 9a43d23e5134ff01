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
    // The clip is too short to poll for.
    await page.$eval('.cat', (cat) => {
      const note = () => (document.title += ` ${cat.dataset.doing}`);
      new MutationObserver(note).observe(cat, { attributeFilter: ['data-doing'] });
    });
    await page.click('.cat');
    await expect.poll(() => page.title(), { timeout: 30_000 }).toContain('startle');
    expect(errors).toEqual([]);
  });
});
