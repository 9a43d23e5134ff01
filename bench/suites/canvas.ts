/** The canvas player on 10,000 boids, beside a page that only fills as many squares. */
import { serveSource } from '../../scripts/serve.js';
import { launchChromium } from '../../src/hosts/node/chromium.js';
import { median, type Suite } from '../measure.js';

const SCRIPTS = {
  Astir: `
    import { playScene } from 'astir/canvas';
    const box = [[-6.4, -6.4, -6.4], [6.4, 6.4, 6.4]];
    const flock = { sight: { radius: 1, degrees: 270 }, speed: [2, 4], acceleration: 12, bounds: { box } };
    await playScene('canvas', { version: 1, actors: { birds: { count: 10000, place: { box }, flock } } });`,
  'bare squares': `
    const context = document.querySelector('canvas').getContext('2d');
    (function paint() {
      context.clearRect(0, 0, 960, 540);
      for (let left = 10000; left--; ) context.fillRect(Math.random() * 960, Math.random() * 540, 2, 2);
      requestAnimationFrame(paint);
    })();`,
};

const WATCH = `(async () => {
  const times = [];
  while (times.length < 360) times.push(await new Promise(requestAnimationFrame));
  return times.slice(120);
})()`;
/** Frames averaged for each reading, since single ones snap to the display's rate. */
const RUN = 20;

export const run: Suite = async () => {
  const [browser, server] = await Promise.all([launchChromium(), serveSource()]);
  const measured: Record<string, number> = {};
  try {
    server.pages.set(
      '/page.html',
      '<canvas width="960" height="540"></canvas><script type="module" src="page.ts"></script>',
    );
    for (const [name, script] of Object.entries(SCRIPTS)) {
      server.pages.set('/page.ts', script);
      const page = await browser.newPage();
      await page.goto(`${server.origin}/page.html`);
      const times = await page.evaluate<number[]>(WATCH);
      measured[name] = median(
        times.slice(RUN).map((time, at) => (1000 * RUN) / (time - times[at])),
      );
      await page.close();
    }
  } finally {
    server.close();
    await browser.close();
  }
  const figure = measured.Astir / measured['bare squares'];
  return [
    { name: 'The canvas player, 10,000 boids', measured, unit: 'frames a second', figure, aim: 1 },
  ];
};
