import { expect, test } from 'vitest';
import { useBrowser } from '../../test/support/browser.js';
import { describeWith } from '../../test/support/needs.js';

describeWith(['chromium'], 'the cat example', () => {
  const browser = useBrowser();

  test('logs what the cat chooses, and a click', async () => {
    const { page, errors } = await browser.open('/examples/cat/');
    await page.locator('#cat canvas').click();
    await page.locator('#log li', { hasText: 'startle' }).waitFor();
    await page.locator('#log li', { hasText: 'loop on the body' }).first().waitFor();
    expect(await page.textContent('#why')).toMatch(/yawn in \d turn/);
    expect(errors).toEqual([]);
  });
});
