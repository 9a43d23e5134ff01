import { expect, test } from 'vitest';
import { useBrowser } from '../../test/support/browser.js';
import { describeWith } from '../../test/support/needs.js';

describeWith(['chromium'], 'the script-tag build', () => {
  const browser = useBrowser();

  test('it runs a page and a scene under a strict content security policy', async () => {
    const { page, errors } = await browser.open('/examples/plain-html/');
    const stage = page.locator('astir-scene');
    const time = () =>
      stage.evaluate((element: HTMLElementTagNameMap['astir-scene']) => element.scene?.time ?? 0);
    await expect.poll(time, { timeout: 60_000 }).toBeGreaterThan(0.2);
    expect(await page.locator('.sign').evaluate((sign) => getComputedStyle(sign).rotate)).toMatch(
      'deg',
    );

    await stage.evaluate((element: HTMLElementTagNameMap['astir-scene']) => {
      element.scene!.on('start', ({ name }) => element.classList.add(name));
    });
    const { width, height } = (await stage.boundingBox())!;
    await stage.click({ position: { x: 0.73 * width, y: 0.76 * height } });
    await page.waitForSelector('astir-scene.startle');
    // The policy turns down WebAssembly and blob addresses, which the console notes. Both have a fallback.
    expect(errors.filter((error) => !/WebAssembly|blob:/.test(error))).toEqual([]);
  });
});
