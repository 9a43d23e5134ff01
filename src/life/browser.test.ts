/** @module-tag slow */
import { expect, test } from 'vitest';
import { useBrowser } from '../../test/support/browser.js';
import { describeWith } from '../../test/support/needs.js';
import { createLife } from './index.js';

describeWith(['chromium'], 'Life in a browser', () => {
  const { run } = useBrowser();

  test('matches Node, even with more fields than there can be WebAssembly memories', async () => {
    const { page, errors } = await run(
      '',
      `import { createLife } from 'astir/life';
      const fields = Array.from({ length: 160 }, () => createLife({ soup: { width: 40, height: 40 } }));
      const ends = [fields[0], fields[159]];
      for (const life of ends) life.run(1e6);
      document.body.textContent = [fields[0].kernel, ...ends.map((life) => life.hash())].join();`,
    );
    const life = createLife({ soup: { width: 40, height: 40 } });
    life.run(1e6);
    expect(await page.textContent('body')).toBe(`simd,${life.hash()},${life.hash()}`);
    expect(errors).toEqual([]);
  });
});
