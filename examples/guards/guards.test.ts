import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { useBrowser } from '../../test/support/browser.js';
import { describeWith } from '../../test/support/needs.js';

test('the guards take at most 30 lines of Astir', () => {
  const lines = readFileSync(new URL('guards.ts', import.meta.url), 'utf8').split('\n');
  expect(lines.filter((line) => line && !line.includes("from './")).length).toBeLessThanOrEqual(30);
});

describeWith(['chromium'], 'the guards', () => {
  const browser = useBrowser();

  test('patrol both floors, sit, open the door and chase the player', async () => {
    const { pages } = browser.server();
    // Beside the example, so that it finds its model.
    pages.set(
      '/examples/guards/test.html',
      '<canvas></canvas><script type="module" src="test.ts"></script>',
    );
    pages.set(
      '/examples/guards/test.ts',
      `import { keep, update } from './examples/guards/guards.ts';
      import { player } from './examples/guards/stage.ts';
      const seen = new Set();
      keep.on('door', () => seen.add('door'));
      window.watch = (seconds) => {
        for (let frame = 0; frame < 4 * seconds; frame++) {
          update(0.25);
          for (const { at, action, pose, clip } of keep.agents) {
            if (action === 'patrol') seen.add(at[1] === 3 ? 'upstairs' : 'downstairs');
            seen.add(pose).add(clip);
          }
        }
        return [...seen];
      };
      window.stepOut = () => player.position.set(9, 0, 10.5);
      window.nearest = () => Math.min(...keep.agents.map(({ at }) => Math.hypot(at[0] - 9, at[1], at[2] - 10.5)));`,
    );
    const { page, errors } = await browser.open('/examples/guards/test.html');
    await page.waitForFunction('window.nearest');
    const calm = await page.evaluate('watch(70)');
    expect(calm).toEqual(expect.arrayContaining(['upstairs', 'downstairs', 'door', 'sit']));
    expect(calm).not.toContain('run');
    expect(await page.evaluate('stepOut(), watch(20)')).toContain('run');
    expect(await page.evaluate('nearest()')).toBeLessThan(1.2);
    expect(errors).toEqual([]);
  });
});
