import type { Browser } from 'playwright-core';
import { serveSource } from '../../scripts/serve.js';
import { createAmbient } from '../../src/ambient/index.js';
import { Random } from '../../src/core/math/random.js';
import { launchChromium } from '../../src/hosts/node/chromium.js';
import { race, type Result, type Suite } from '../measure.js';

/** Seconds. The watch is as long as a stretch, so every element's keyframes are renewed once in it. */
const SETTLE = 3;
const WATCH = 30;

/** CPU milliseconds of the page's main thread for each second. */
interface Cost {
  /** In tasks: script, style, layout and paint. */
  readonly tasks: number;
  /** Also what the system charges for each wake, which plain CSS animations pay too. */
  readonly thread: number;
}

async function mainThreadCost(browser: Browser, address: string): Promise<Cost> {
  const page = await browser.newPage();
  const session = await page.context().newCDPSession(page);
  const readClocks = async (): Promise<number[]> => {
    const { metrics } = await session.send('Performance.getMetrics');
    const read = (clock: string): number =>
      metrics.find(({ name }) => name === clock)?.value ?? NaN;
    return ['TaskDuration', 'ThreadTime'].map(read);
  };
  const readPose = (): Promise<number | undefined> =>
    page.evaluate(() => document.querySelector('div')?.getBoundingClientRect().width);
  await page.goto(address);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  await page.waitForTimeout(SETTLE * 1000);
  const [pose, before] = [await readPose(), await readClocks()];
  await page.waitForTimeout(WATCH * 1000);
  const [tasks, thread] = (await readClocks()).map(
    (now, at) => (1000 * (now - before[at])) / WATCH,
  );
  if ((await readPose()) === pose) throw new Error(`nothing moved at ${address}`);
  await page.close();
  return { tasks, thread };
}

async function againstGsap(
  browser: Browser,
  address: string,
  name: string,
  targets: Partial<Result>,
): Promise<Result[]> {
  const ours = await mainThreadCost(browser, `${address}?Astir`);
  const theirs = await mainThreadCost(browser, `${address}?GSAP`);
  const compare = (what: string, clock: keyof Cost): Result => ({
    name: `${name}, ${what}`,
    measured: { Astir: ours[clock], GSAP: theirs[clock] },
    unit: 'ms a second',
    figure: theirs[clock] / ours[clock],
  });
  return [
    { ...compare('main-thread tasks', 'tasks'), ...targets },
    compare('main thread with its wakes', 'thread'),
  ];
}

async function inAShader(browser: Browser, address: string): Promise<Result> {
  const page = await browser.newPage();
  await page.goto(address, { timeout: 0 });
  const measured = await page.evaluate<Record<string, number>>('costs');
  await page.close();
  return {
    name: 'Script a frame for 100,000 blades over 1,000, in a shader',
    ...{ measured, unit: 'ms a frame', figure: measured['100,000'] / measured['1,000'] },
    ...{ must: 2, aim: 1, lowerIsBetter: true },
  };
}

async function onPages(): Promise<Result[]> {
  const [browser, server] = await Promise.all([launchChromium(), serveSource()]);
  const serve = (name: string): string => {
    const script = `<script type="module" src="/bench/ambient/${name}.ts"></script>`;
    server.pages.set(`/${name}.html`, `<!doctype html><body>${script}`);
    return `${server.origin}/${name}.html`;
  };
  try {
    return [
      ...(await againstGsap(browser, serve('lamps'), '50 lamps in a page', { must: 10 })),
      ...(await againstGsap(browser, serve('trees'), '50 trees bending in a page', {
        must: 10,
        aim: 30,
      })),
      await inAShader(browser, serve('blades')),
    ];
  } finally {
    server.close();
    await browser.close();
  }
}

function inBulk(): Result[] {
  const count = 100_000;
  // In no order, so that no element finds its neighbour's gust in a cache.
  const random = new Random('bends');
  const positions = Array.from({ length: 3 * count }, (_, at) =>
    at % 3 < 2 ? random.between(0, 4000) : 0,
  );
  const ambient = createAmbient({ positions, sway: true, bend: true });
  const out = new Float32Array(count);
  const fill = (channel: string) => (): unknown => ambient.values(channel, out, 30 * 86_400);
  const { sways } = race({ sways: fill('sway') }, 30, 10);
  const measured = race({ bends: fill('bend'), sways: fill('sway') }, 30, 10);
  return [
    {
      name: '100,000 sways into a typed array',
      ...{
        measured: { Astir: sways },
        unit: 'ms',
        figure: sways,
        figureUnit: 'ms',
        lowerIsBetter: true,
      },
    },
    {
      name: '100,000 bends into a typed array, over as many sways',
      ...{ measured, unit: 'ms', figure: measured.bends / Math.min(sways, measured.sways) },
      ...{ must: 4, aim: 2, lowerIsBetter: true },
    },
  ];
}

export const run: Suite = async () => [...(await onPages()), ...inBulk()];
