import { expect, test } from 'vitest';
import { useBrowser } from '../../test/support/browser.js';
import { describeWith } from '../../test/support/needs.js';

function perform(browser: ReturnType<typeof useBrowser>, query: string) {
  return async () => {
    const { page, errors } = await browser.open(`/examples/skeleton/${query}`, {
      viewport: { width: 480, height: 400 },
    });
    const says = (pattern: RegExp) => page.locator('output', { hasText: pattern }).waitFor();
    await says(/walks at/);
    await page.locator('[name=hunch]').fill('1');
    await says(/adds hunch/);
    await page.getByRole('button', { name: 'Wave' }).click();
    await says(/plays hello/);
    await page.locator('[name=hunch]').fill('0');
    await page.getByLabel('Hands on hips').check();
    await says(/goal.*goal/);
    await page.getByLabel('A cup to drag').check();
    await says(/looks at/);
    await page.mouse.click(470, 10);
    await says(/ (0\.[3-9]\d*|[1-9][\d.]*) from its goal/);
    expect(errors).toEqual([]);
  };
}

describeWith(['chromium'], 'the skeleton example', () => {
  const browser = useBrowser();
  test('blends, waves, hunches and reaches', perform(browser, ''));
  describeWith(['shared'], 'with another model', () => {
    test('a fox', perform(browser, '?model=/shared/data/gltf/Fox.glb'));
  });
});
