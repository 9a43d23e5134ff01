import type { Browser } from 'playwright-core';
import { serveSource } from '../../scripts/serve.js';
import { createAmbient } from '../../src/ambient/index.js';
import { launchChromium } from '../../src/hosts/node/chromium.js';
import { race, type Result, type Suite } from '../measure.js';

/** Seconds. The watch is as long as a stretch, so every lamp's keyframes are renewed once in it. */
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

async function onAPage(): Promise<Result[]> {
  const [browser, server] = await Promise.all([launchChromium(), serveSource()]);
  try {
    const script = '<script type="module" src="/bench/ambient/page.ts"></script>';
    server.pages.set('/lamps.html', `<!doctype html><body>${script}`);
    const ours = await mainThreadCost(browser, `${server.origin}/lamps.html?Astir`);
    const theirs = await mainThreadCost(browser, `${server.origin}/lamps.html?GSAP`);
    const compare = (name: string, clock: keyof Cost): Result => ({
      name,
      measured: { Astir: ours[clock], GSAP: theirs[clock] },
      unit: 'ms a second',
      figure: theirs[clock] / ours[clock],
    });
    return [
      { ...compare('50 lamps in a page, main-thread tasks', 'tasks'), must: 10 },
      compare('50 lamps in a page, main thread with its wakes', 'thread'),
    ];
  } finally {
    server.close();
    await browser.close();
  }
}

function inBulk(): Result {
  const ambient = createAmbient({ count: 100_000, sway: true });
  const out = new Float32Array(ambient.count);
  const measured = race({ Astir: () => ambient.values('sway', out, 30 * 86_400) }, 30, 10);
  const name = '100,000 sways into a typed array';
  return {
    name,
    measured,
    unit: 'ms',
    figure: measured.Astir,
    figureUnit: 'ms',
    lowerIsBetter: true,
  };
}

export const run: Suite = async () => [...(await onAPage()), inBulk()];
