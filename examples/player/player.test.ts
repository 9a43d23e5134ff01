import { expect, test } from 'vitest';
import { useBrowser } from '../../test/support/browser.js';
import { describeWith } from '../../test/support/needs.js';

describeWith(['chromium'], 'the player example', () => {
  const browser = useBrowser();

  test.each(['', '?webgpu'])('is steered up the stairs%s', async (query) => {
    const viewport = { width: 320, height: 320 };
    const { page, errors } = await browser.open(`/examples/player/${query}`, { viewport });
    await page.locator('output', { hasText: 'Stair 0' }).waitFor();
    await page.keyboard.down('ArrowUp');
    await page.locator('output', { hasText: /Stair [2-6]/ }).waitFor();
    expect(errors).toEqual([]);
  });
});
