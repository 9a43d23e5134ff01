import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { useBrowser } from '../../test/support/browser.js';
import { describeWith } from '../../test/support/needs.js';

test('the town takes at most 25 lines of Astir', () => {
  const lines = readFileSync(new URL('town.ts', import.meta.url), 'utf8').split('\n');
  expect(lines.filter((line) => line && !line.includes("from './")).length).toBeLessThanOrEqual(25);
});

describeWith(['chromium'], 'the Phaser town', () => {
  const browser = useBrowser();

  test('works by day, sleeps by night, and goes back to a save', async () => {
    const { page, errors } = await browser.run(
      '<p id="time"></p>',
      `import { game } from './examples/phaser-town/main.ts';
      await new Promise((resolve) => game.events.once('poststep', resolve));
      game.loop.stop();
      const [scene] = game.scene.scenes;
      const folk = scene.children.list.filter((child) => child.input);
      window.press = (key) => scene.input.keyboard.emit('keydown-' + key);
      window.look = (hours) => {
        for (let frame = 0; frame < 50 * hours; frame++) scene.onFrame(0.25);
        if (!hours) scene.onFrame(0);
        const shown = folk.filter(({ visible }) => visible);
        return [document.getElementById('time').textContent.trim(), shown.map(({ frame }) => frame.name.split('_')[0])];
      };`,
    );
    const look = (hours) => page.evaluate(`look(${hours})`);
    const morning = await look(3);
    await page.evaluate('press("S")');
    expect(morning[0]).toBe('Day 1, 11:00.');
    expect(morning[1].filter((clip) => clip === 'work').length).toBeGreaterThan(6);
    expect((await look(9.5))[1].filter((clip) => clip === 'sit').length).toBeGreaterThan(5);
    expect((await look(5))[1].length).toBeLessThan(3);
    await page.evaluate('press("L")');
    expect(await look(0)).toEqual(morning);
    expect(errors).toEqual([]);
  });
});
