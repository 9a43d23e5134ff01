import { expect, test } from 'vitest';
import { useBrowser } from '../../../test/support/browser.js';
import { describeWith } from '../../../test/support/needs.js';

describeWith(['chromium'], 'agents in Pixi', () => {
  const browser = useBrowser();

  test('show the side of a tagged sheet that suits, in order of depth, as they come and go', async () => {
    const { page, errors } = await browser.run(
      '',
      `import { createAgents } from 'astir/agents';
      import { bindAgents } from 'astir/pixi';
      import { Application, Graphics, Spritesheet } from 'pixi.js';
      const app = new Application();
      await app.init({ width: 100, height: 100, background: 0, autoStart: false });
      const art = new Graphics().rect(0, 0, 10, 10).fill('red').rect(10, 0, 10, 10).fill('lime')
        .rect(20, 0, 5, 10).fill('blue').rect(25, 0, 5, 10).fill('white');
      const tags = ['walk_down', 'walk_up', 'walk_right'];
      const sheet = new Spritesheet(app.renderer.generateTexture(art), {
        frames: tags.map((_, at) => ({ filename: 'f' + at, frame: { x: 10 * at, y: 0, w: 10, h: 10 }, duration: 100 })),
        meta: { scale: 1, frameTags: tags.map((name, at) => ({ name, from: at, to: at })) },
      });
      await sheet.parse();
      const still = (at, facing) => ({ place: { at }, facing, radius: 1, behaviour: { wait: 99 } });
      const world = createAgents({ cellSize: 20, agents: { near: still([50, 54], 90), far: still([50, 50], -90) } });
      const { objects } = bindAgents(world, app.stage, sheet);
      const look = (x, y) => {
        app.render();
        const context = new OffscreenCanvas(100, 100).getContext('2d');
        context.drawImage(app.canvas, 0, 0);
        return context.getImageData(x, y, 1, 1).data.slice(0, 3).join();
      };
      const seen = [look(50, 47), look(50, 42)];
      world.remove(0);
      world.order(1, { go: [20, 50], within: 0.1 });
      world.seek(4);
      window.seen = [...seen, look(50, 47), look(17, 45), look(22, 45), objects.size];`,
    );
    const [red, green, blue, white] = ['255,0,0', '0,255,0', '0,0,255', '255,255,255'];
    expect(await page.evaluate('seen')).toEqual([red, green, '0,0,0', white, blue, 1]);
    expect(errors).toEqual([]);
  });
});
