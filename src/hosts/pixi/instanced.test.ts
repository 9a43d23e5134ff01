import { expect, test } from 'vitest';
import { useBrowser } from '../../../test/support/browser.js';
import { describeWith } from '../../../test/support/needs.js';

describeWith(['chromium'], 'a flock in Pixi', () => {
  const browser = useBrowser();

  test('is drawn at its boids, nose first, as they come and go', async () => {
    const { page, errors } = await browser.run(
      '',
      `import { createFlock } from 'astir/flock';
      import { instanced } from 'astir/pixi';
      import { Application, Graphics } from 'pixi.js';
      const app = new Application();
      await app.init({ width: 200, height: 200, background: 0, autoStart: false });
      const picture = new Graphics().rect(0, 0, 20, 20).fill('blue').rect(20, 0, 20, 20).fill('red');
      const flock = createFlock({ place: { points: [[50, 50]] }, heading: [0, 1], speed: 60 });
      const mesh = instanced(flock, app.renderer.generateTexture(picture), { stroke: 'tail' });
      app.stage.addChild(mesh);
      const look = (...points) => {
        app.render();
        const context = new OffscreenCanvas(200, 200).getContext('2d');
        context.drawImage(app.canvas, 0, 0);
        return points.map(([x, y]) => context.getImageData(x, y, 1, 1).data.slice(0, 3).join());
      };
      const seen = look([50, 60], [50, 40]);
      flock.seek(1);
      flock.add({ count: 30, place: { at: [150, 50] }, heading: [-1, 0] });
      seen.push(...look([50, 60], [50, 120], [140, 50]));
      flock.remove(0);
      seen.push(...look([50, 120], [140, 50]));
      mesh.destroy();
      window.seen = [...seen, ...look([140, 50])];`,
    );
    const [red, blue, none] = ['255,0,0', '0,0,255', '0,0,0'];
    expect(await page.evaluate('seen')).toEqual([red, blue, none, red, red, none, red, none]);
    expect(errors).toEqual([]);
  });

  test('a trimmed or turned frame of an atlas shows none of its neighbours', async () => {
    const { page, errors } = await browser.run(
      '',
      `import { createFlock } from 'astir/flock';
      import { instanced } from 'astir/pixi';
      import { Application, Graphics, Rectangle, Texture } from 'pixi.js';
      const app = new Application();
      await app.init({ width: 100, height: 100, background: 0, autoStart: false });
      const { source } = app.renderer.generateTexture(
        new Graphics().rect(0, 0, 100, 100).fill('lime')
          .rect(30, 10, 10, 20).rect(30, 60, 20, 10).fill('blue')
          .rect(40, 10, 10, 20).rect(30, 70, 20, 10).fill('red'),
      );
      const trimmed = { orig: new Rectangle(0, 0, 60, 40), trim: new Rectangle(30, 20, 20, 20) };
      const textures = [
        { frame: new Rectangle(30, 10, 20, 20), ...trimmed },
        { frame: new Rectangle(30, 10, 20, 20) },
        { frame: new Rectangle(30, 60, 20, 20), rotate: 2, ...trimmed },
      ].map((frame) => new Texture({ source, ...frame }));
      const flock = createFlock({ place: { points: [[50, 50]] }, heading: [1, 0] });
      const mesh = app.stage.addChild(instanced(flock, textures[0], { stroke: 'none' }));
      window.seen = textures.map((texture) => {
        mesh.texture = texture;
        app.render();
        const context = new OffscreenCanvas(100, 100).getContext('2d');
        context.drawImage(app.canvas, 0, 0);
        const colour = (x, y) => 'rgb'[context.getImageData(x, y, 1, 1).data.indexOf(255)] ?? '.';
        return [45, 55, 65].map((y) => [35, 45, 55, 65, 75].map((x) => colour(x, y)).join(''));
      });`,
    );
    const offCentre = ['.....', '..br.', '..br.'];
    expect(await page.evaluate('seen')).toEqual([
      offCentre,
      ['.br..', '.br..', '.....'],
      offCentre,
    ]);
    expect(errors).toEqual([]);
  });
});
