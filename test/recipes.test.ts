import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compile } from 'svelte/compiler';
import { expect, test } from 'vitest';
import { compileScript, parse } from 'vue/compiler-sfc';
import { ROOT } from '../scripts/paths.js';
import { useBrowser } from './support/browser.js';
import { describeWith } from './support/needs.js';

const manual = readFileSync(join(ROOT, 'docs/pages.md'), 'utf8');
const recipe = (language) => new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 's').exec(manual)[1];

/** Each defines `show()`, which mounts the manual's component and returns what unmounts it. */
const SCRIPTS = {
  vue: () => `${compileScript(parse(recipe('vue')).descriptor, { id: 'a', inlineTemplate: true, genDefaultAs: 'Home' }).content}
    import { createApp } from 'vue';
    window.show = () => {
      const app = createApp(Home);
      app.mount('main');
      return () => app.unmount();
    };`,
  svelte: () => `${compile(recipe('svelte'), { name: 'Home' }).js.code}
    import { flushSync, mount, unmount } from 'svelte';
    window.show = () => {
      const app = mount(Home, { target: document.querySelector('main') });
      flushSync();
      return () => unmount(app);
    };`,
};

describeWith(['chromium'], "the manual's recipes", () => {
  const browser = useBrowser();

  test.each(['vue', 'svelte'])('%s shows one pet, and takes it away', async (framework) => {
    const body = '<base href="/examples/assets/duck/"><main style="margin-top: 200px"></main>';
    const { page, errors } = await browser.run(body, SCRIPTS[framework]());
    // The first is unmounted while its artwork is still loading.
    await page.evaluate('show()(); void (window.hide = show())');
    const feet = () =>
      page
        .locator('.astir-pet')
        .evaluateAll((pets) => pets.map((pet) => pet.getBoundingClientRect().bottom));
    await expect.poll(feet, { timeout: 60_000 }).toEqual([200]);
    await page.evaluate('hide()');
    await expect.poll(feet, { timeout: 60_000 }).toEqual([]);
    expect(errors).toEqual([]);
  });

  test('with no bundler, a pet fetches a small part of the engine', async () => {
    const policy = `<meta http-equiv="Content-Security-Policy" content="default-src 'self'">`;
    const { pages } = browser.server();
    pages.set(
      '/bare.html',
      `<!doctype html>${policy}<body><script type="module" src="bare.js"></script>`,
    );
    pages.set(
      '/bare.js',
      `import { pet } from '/dist/browser/dom.js'; pet('body', '/examples/assets/duck/idle.gif');`,
    );
    const { page, errors } = await browser.open('/bare.html');
    await page.waitForSelector('.astir-pet canvas');
    const fetched = await page.evaluate(() =>
      performance
        .getEntriesByType('resource')
        .filter(({ name }) => name.includes('/dist/'))
        .reduce((sum, entry) => sum + entry.decodedBodySize, 0),
    );
    expect(fetched).toBeGreaterThan(50_000);
    expect(fetched).toBeLessThan(readFileSync(join(ROOT, 'dist/astir.global.js')).length / 5);
    expect(errors).toEqual([]);
  });
});
